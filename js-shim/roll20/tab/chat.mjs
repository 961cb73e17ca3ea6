/** @import {Message} from "./messages.mjs" */
import { fromFeed, fromPage } from "./messages.mjs";
import { chatLog, listenToFeed, session } from "./roll20.mjs";

/**
 * Passes on each chat message once: from the feed, or from the page if the feed did not bring it.
 * A card that its sheet overwrites is passed on again.
 */
export class Chat {
  /** @type {Map<string, import("../types.mjs").MessageInfo>} Of each message so far, by its id. */
  infos = new Map();
  /** @type {Map<string, Message["content"]>} */
  #contents = new Map();
  /** The time of the latest message. */
  newest = 0;
  /** @type {Element | null} */
  #log = null;
  #observer = new MutationObserver((changes) => {
    const nodes = changes.flatMap(({ target, addedNodes }) => {
      if (target === this.#log) return [...addedNodes];
      const filledIn = /** @type {Element} */ (target).closest("#textchat .content > .message");
      return filledIn ? [filledIn] : [];
    });
    for (const message of this.#drawn(nodes)) this.#receive(message);
  });
  #on;

  /** @param {{message: (message: Message, version?: number) => void, drawn: (node: HTMLElement, id: string) => void}} on */
  constructor(on) {
    this.#on = on;
  }

  /** @param {AbortSignal} signal  ends it */
  start(signal) {
    signal.addEventListener("abort", () => this.#observer.disconnect());
    const early = listenToFeed((item) => this.#receive(fromFeed(item, session().me)), signal);
    const { me } = session();
    this.follow(early.map((item) => fromFeed(item, me)));
  }

  /**
   * Finds the chat's element, which Roll20 may make late or anew, and reads what is in it.
   * @param {Message[]} [fed]  what the feed has brought meanwhile
   */
  follow(fed = []) {
    const log = chatLog();
    const found = log && log !== this.#log ? this.#drawn([...log.children]) : [];
    if (log) this.#observer.observe(log, { childList: true, subtree: true });
    this.#log = log;
    const old = found.map((message) => ({ ...message, replaying: true }));
    const byId = new Map([...old, ...fed].map((message) => [message.id, message]));
    for (const message of [...byId.values()].sort((a, b) => a.at - b.at)) this.#receive(message);
  }

  /**
   * The new messages among `nodes`.
   * @param {Node[]} nodes
   */
  #drawn(nodes) {
    const now = session();
    return nodes.flatMap((node) => {
      const id = node instanceof HTMLElement && node.matches(".message") && node.dataset.messageid;
      if (!id) return [];
      const messages = this.#isClassified(id) && this.#contents.get(id)?.source !== "page" ? [] : [fromPage(node, now)];
      queueMicrotask(() => this.#on.drawn(node, id)); // After the message itself has been passed on.
      return messages;
    });
  }

  /** @param {string} id  What looked like talk gets a second look, since its dice may be drawn late. */
  #isClassified(id) {
    return (this.infos.get(id)?.kind ?? "other") !== "other";
  }

  /** @param {Message} message */
  #receive(message) {
    const { id, kind, sender, content } = message;
    const before = this.#contents.get(id);
    const overwritten = !!before && before.source === content?.source && before.hash !== content.hash;
    if (this.#isClassified(id) && !overwritten) return;
    if (content) this.#contents.set(id, content);
    this.infos.set(id, { kind, sender });
    this.newest = Math.max(this.newest, message.at);
    // The page says less than the feed, so a card first seen there must not pass for a new version.
    this.#on.message(message, overwritten || content?.source === "feed" ? content?.hash : undefined);
  }
}
