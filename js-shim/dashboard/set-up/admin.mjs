/** @import {Frame} from "../../link/frames.mjs" */
/** @import {Viewer} from "../../widgets/viewer.mjs" */
/** @import {Connection} from "../connection.mjs" */
/**
 * @typedef {{id: string, campaign: string, role: string, made_at: number, connected: number, mine: boolean}} Token
 * @typedef {{name: string, state: "active" | "archived" | "deleted", former_names: string[]}} Listing
 * @typedef {{name: string, made_at: number, kind: string, size: number}} Backup
 * @typedef {object} State  As the service reports it.
 * @property {string[]} campaigns  those that can be opened, the archived ones last
 * @property {Listing[]} listings  the deleted ones too
 * @property {{folder: string, automatic: boolean, kept: Backup[]}} backups
 * @property {Token[]} tokens
 * @property {Record<string, {on: boolean, path: string}>} shortcuts
 * @property {{can_switch: boolean, urls: string[]}} phones
 * @property {boolean} demo
 */

/** What only the machine's owner may do. */
export class Admin {
  onState = () => {};

  /**
   * @param {Connection} connection
   * @param {() => void} onCampaigns  called when one was made, renamed, archived or deleted
   */
  constructor(connection, onCampaigns) {
    this.onCampaigns = onCampaigns;
    this.connection = connection;
    /** @type {State} */
    this.state = connection.welcome.state;
    /** @type {{game: string, title: string, questions: import("../parts/form.mjs").Input[]}[]} */
    this.games = connection.welcome.games;
  }

  get campaigns() {
    return this.state.campaigns;
  }

  /**
   * The campaign that has or once had this name.
   * @param {string | null | undefined} name
   */
  find(name) {
    return this.state.listings.find((each) => [each.name, ...each.former_names].includes(name ?? ""));
  }

  refresh() {
    return this.change({ type: "get_state" }, () => {});
  }

  /**
   * Sends a request that is answered with the new state. False if it was refused.
   * @param {Frame} frame
   * @param {Viewer["notify"]} [say]
   */
  async change(frame, say) {
    const state = await this.connection.result(frame, say);
    const before = JSON.stringify(this.state.listings);
    this.state = state ?? this.state;
    this.onState();
    if (JSON.stringify(this.state.listings) !== before) this.onCampaigns();
    return !!state;
  }
}
