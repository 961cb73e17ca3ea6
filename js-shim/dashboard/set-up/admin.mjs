/** @import {Notify} from "../../widgets/viewer.mjs" */
/** @import {Connection} from "../connection.mjs" */
import { notify } from "../parts/toast.mjs";

/** What only the machine's owner may do, and the state that Set-up shows. */
export class Admin {
  /** @type {(() => void)[]} */
  #watchers = [];
  #connection;
  #onCampaigns;

  /**
   * @param {Connection} connection
   * @param {() => void} onCampaigns  called when one was made, renamed, archived or deleted
   */
  constructor(connection, onCampaigns) {
    this.#connection = connection;
    this.#onCampaigns = onCampaigns;
    this.state = /** @type {SetUpState} */ (connection.welcome.state);
    this.games = connection.welcome.games ?? [];
  }

  get campaigns() {
    return this.state.campaigns;
  }

  /** The campaign that has or once had this name. */
  find(/** @type {string | null | undefined} */ name) {
    return this.state.listings.find((each) => [each.name, ...each.former_names].includes(name ?? ""));
  }

  /** @param {() => void} draw  called now, and after each `change` until `clearWatchers` */
  watch(draw) {
    this.#watchers.push(draw);
    draw();
  }

  clearWatchers() {
    this.#watchers = [];
  }

  refresh() {
    return this.change({ type: "get_state" }, () => {});
  }

  /**
   * Resolves with a request's result, or with undefined once its refusal has been shown.
   * @template {keyof SetUpAnswers} Name
   * @param {Frame & {type: Name}} frame
   * @param {Notify} [say]
   * @returns {Promise<SetUpAnswers[Name] | undefined>}
   */
  async request(frame, say = notify) {
    return (await this.#connection.send(frame, say))?.result;
  }

  /**
   * Sends a request that is answered with the new state, and resolves with whether it was accepted.
   * @param {StateChange} frame
   * @param {Notify} [say]
   */
  async change(frame, say) {
    const state = await this.request(frame, say);
    const before = JSON.stringify(this.state.listings);
    this.state = state ?? this.state;
    for (const draw of this.#watchers) draw();
    if (JSON.stringify(this.state.listings) !== before) this.#onCampaigns();
    return !!state;
  }
}
