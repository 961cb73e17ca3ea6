/** @import {Frame} from "../../link/frames.mjs" */
/** @import {Viewer} from "../../widgets/viewer.mjs" */
/** @import {Connection} from "../connection.mjs" */
/**
 * @typedef {{id: string, campaign: string, role: string, made_at: number, connected: number, mine: boolean}} Token
 * @typedef {object} State  As the service reports it.
 * @property {string[]} campaigns
 * @property {Token[]} tokens
 * @property {Record<string, {on: boolean, path: string}>} shortcuts
 * @property {{can_switch: boolean, urls: string[]}} phones
 * @property {boolean} demo
 */

/** What only the machine's owner may do. */
export class Admin {
  onState = () => {};

  /** @param {Connection} connection */
  constructor(connection) {
    this.connection = connection;
    /** @type {State} */
    this.state = connection.welcome.state;
    /** @type {{game: string, title: string, questions: import("../parts/form.mjs").Input[]}[]} */
    this.games = connection.welcome.games;
  }

  get campaigns() {
    return this.state.campaigns;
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
    this.state = state ?? this.state;
    this.onState();
    return !!state;
  }
}
