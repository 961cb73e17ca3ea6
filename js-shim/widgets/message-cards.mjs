/** @import {Viewer} from "./viewer.mjs" */
import { say } from "../link/catalogue.mjs";
import { messageIdOf } from "../link/frames.mjs";

const MOST_ENTRIES = 200; // in one query

/** Holds the cards of a VTT's chat messages, and asks the service for those that it lacks. */
export class MessageCards {
  /** @type {Map<string, Map<string, Card>>} By message, then by entry. */
  #cards = new Map();
  /** @type {Set<string>} */
  #wanted = new Set();
  #viewer;
  #source;
  #draw;

  /**
   * @param {Viewer} viewer
   * @param {"foundry" | "roll20"} source
   * @param {(ids: Set<string>) => void} draw  called with the messages whose cards changed
   */
  constructor(viewer, source, draw) {
    this.#viewer = viewer;
    this.#source = source;
    this.#draw = draw;
  }

  /** @param {string} id  of a message that was just made, so its cards will come unasked */
  expect(id) {
    if (!this.#cards.has(id)) this.#cards.set(id, new Map());
  }

  /** @param {string} id  of a message. If its cards are not here they are asked for, and drawn when they come. */
  of(id) {
    if (!this.#cards.has(id)) this.#want(id);
    return [...(this.#cards.get(id)?.values() ?? [])];
  }

  /**
   * @param {Card[]} cards
   * @param {string[]} [replaced]  messages that have no other cards than these
   */
  show(cards, replaced = []) {
    const changed = new Set(replaced);
    for (const id of replaced) this.#cards.set(id, new Map());
    for (const card of cards) {
      const id = messageIdOf(card.entry, this.#source);
      if (!id) continue;
      this.#cards.set(id, (this.#cards.get(id) ?? new Map()).set(card.entry, card));
      changed.add(id);
    }
    if (changed.size) this.#draw(changed);
  }

  /** @param {string[]} shown  the messages to ask about again; the rest are forgotten */
  reload(shown) {
    const kept = new Set(shown);
    for (const id of this.#cards.keys()) if (!kept.has(id)) this.#cards.delete(id);
    for (const id of shown) this.#want(id);
  }

  /**
   * Scrolls the chat to an entry's message and puts the focus there, or says that the chat lacks it.
   * @param {string} entry
   * @param {(id: string) => HTMLElement | null | undefined} find  gives a message's element
   */
  reveal(entry, find) {
    const message = find(messageIdOf(entry, this.#source) ?? "");
    if (!message?.isConnected) return this.#viewer.notify(say("That roll is not in this part of the chat. It is on the dashboard's History page."), "info");
    message.scrollIntoView({ block: "center" });
    message.tabIndex = -1;
    message.focus({ preventScroll: true });
    if (!matchMedia("(prefers-reduced-motion)").matches) message.animate({ opacity: [1, 0.3, 1] }, 700);
  }

  /** @param {string} id */
  #want(id) {
    if (!this.#wanted.size) setTimeout(() => this.#ask());
    this.#wanted.add(id);
  }

  async #ask() {
    const wanted = [...this.#wanted];
    this.#wanted.clear();
    while (wanted.length) {
      const ids = wanted.splice(-MOST_ENTRIES);
      const entries = ids.map((id) => `${this.#source}:${id}`);
      const { result } = await this.#viewer.ask({ type: "query", ask: "cards", entries });
      if (!result) return; // The next connection asks again.
      this.show(result.cards, ids);
    }
  }
}
