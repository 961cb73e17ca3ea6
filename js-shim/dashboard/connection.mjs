/** @import {Notify, Viewer} from "../widgets/viewer.mjs" */
import { speak } from "../link/catalogue.mjs";
import { Link } from "../link/index.mjs";
import { askForFaces } from "./parts/dice.mjs";
import { clearRefusals, notify } from "./parts/toast.mjs";

/** One socket: to a campaign, or with the owner's token and no campaign, to Set-up. */
export class Connection {
  /** @type {Partial<Reply>} */
  welcome = {};
  /** @type {Party} */
  party = { game: "", seats: [] };
  /** Called when the campaign may have changed. */
  onChange = () => {};
  onStatus = () => {};
  onNotice = notify;
  #link;

  /**
   * @param {string} token
   * @param {string} [campaign]
   */
  constructor(token, campaign) {
    this.token = token;
    this.campaign = campaign;
    const pairing = `${new URL("ws", location.href).href.replace("http", "ws")}#${token}`;
    /** @type {(welcomed: boolean) => void} */
    let settle;
    /** @type {Promise<boolean>} Whether the token was accepted. It waits for as long as the service is away. */
    this.ready = new Promise((resolve) => (settle = resolve));
    this.#link = new Link({
      campaign,
      throwDice: askForFaces,
      onStatus: ({ state }) => {
        if (state === "refused" || state === "mispaired") settle(false);
        this.onStatus();
      },
      onFrame: (reply, sent) => {
        this.#received(reply, sent);
        if (reply.type === "welcome") settle(true);
      },
    });
    this.#link.start(pairing);
  }

  get status() {
    return this.#link.status;
  }

  get lastReplyAt() {
    return this.#link.heardAt;
  }

  get gm() {
    return this.welcome.role !== "viewer";
  }

  /** @returns {Viewer} */
  get viewer() {
    /** @type {Ask} A press that has a notice, such as a burn, has had its toast. */
    const ask = async (frame) => {
      const reply = await this.ask(frame);
      return reply.notices?.length && !frame.preview ? { ...reply, summary: "" } : reply;
    };
    return { gm: this.gm, roomy: true, ask, notify };
  }

  /** @param {Frame} frame */
  ask(frame) {
    if (frame.preview) clearRefusals();
    return this.#link.ask(frame);
  }

  /**
   * Resolves with the reply, or with undefined once its refusal has been shown.
   * @param {Frame} frame
   * @param {Notify} show
   */
  async send(frame, show) {
    const reply = await this.ask(frame);
    return reply.type === "refused" ? void show(reply.message ?? "", "error") : reply;
  }

  /**
   * Resolves with the answer to a query, or with undefined if it was refused.
   * @template {keyof Answers} Name
   * @param {Name} ask
   * @param {object} [fields]
   * @param {Notify} [show]  shows a refusal. By default nothing does, since the banner says what is wrong.
   * @returns {Promise<Answers[Name] | undefined>}
   */
  async query(ask, fields = {}, show = () => {}) {
    return (await this.send({ type: "query", ask, ...fields }, show))?.result;
  }

  close() {
    this.onChange = this.onStatus = () => {};
    this.#link.stop();
  }

  /**
   * @param {Reply} reply
   * @param {Frame} [sent]
   */
  #received(reply, sent) {
    if (reply.type === "welcome") this.welcome = reply;
    if (reply.party && !sent?.preview) speak(reply.party.language);
    this.onStatus();
    if (sent?.preview || !["welcome", "update", "accepted"].includes(reply.type)) return;
    this.party = reply.party ?? this.party;
    if (reply.notices?.length) this.onNotice(reply.notices.map(({ text }) => text).join("\n"));
    this.onChange();
  }
}
