// The line and the buttons on a roll's own chat card. Nothing is written to the message itself.
/** @import {Card} from "../link/frames.mjs" */
/** @import {Viewer} from "../widgets/viewer.mjs" */
import { messageIdOf } from "../link/index.mjs";
import { drawCard, element, redraw } from "../widgets/index.mjs";
import { mayHoldDice } from "./messages.mjs";

const MOST_ENTRIES = 200; // in one query

export class ChatCards {
  /** @type {Map<string, Map<string, Card>>} By message, then by entry. Empty once asked for. */
  #cards = new Map();
  /** @type {Map<string, WeakRef<HTMLElement>[]>} A message may be in the log, a pop-out and a toast. */
  #slots = new Map();
  /** @type {Set<string>} */
  #wanted = new Set();
  #viewer;

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
  }

  /** @param {ChatMessage} message  just made, so its cards will come unasked */
  expect({ id }) {
    if (!this.#cards.has(id)) this.#cards.set(id, new Map());
  }

  /**
   * @param {ChatMessage} message
   * @param {HTMLElement} html
   */
  rendered(message, html) {
    if (!message.isContentVisible || !mayHoldDice(message)) return;
    // Beside `.message-content`, which systems rewrite after this hook.
    const slot = html.appendChild(element("div", "momentum-bridge-cards"));
    html.classList.add("mo-hover");
    this.#slots.set(message.id, [...this.#slotsOf(message.id), slot].map((each) => new WeakRef(each)));
    this.#drawIn(slot, message.id);
    if (!this.#cards.has(message.id)) this.#want(message.id);
  }

  /** @param {Card[]} cards */
  show(cards) {
    const changed = new Set();
    for (const card of cards) {
      const id = messageIdOf(card.entry, "foundry");
      if (!id) continue;
      this.#cards.set(id, (this.#cards.get(id) ?? new Map()).set(card.entry, card));
      changed.add(id);
    }
    this.#draw(changed);
  }

  /** Asks again for every card on show, and forgets the rest. */
  refresh() {
    for (const id of this.#cards.keys()) if (!this.#slotsOf(id).length) this.#cards.delete(id);
    for (const id of this.#slots.keys()) {
      if (this.#slotsOf(id).length) this.#want(id);
      else this.#slots.delete(id);
    }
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
      const entries = ids.map((id) => `foundry:${id}`);
      const { result } = await this.#viewer.ask({ type: "query", ask: "cards", entries });
      if (!result) return; // The next connection asks again.
      for (const id of ids) this.#cards.set(id, new Map());
      this.show(result.cards);
      this.#draw(ids.filter((id) => !this.#cards.get(id)?.size));
    }
  }

  /** @param {Iterable<string>} ids */
  #draw(ids) {
    const atBottom = ui.chat?.isAtBottom;
    for (const id of ids) for (const slot of this.#slotsOf(id)) this.#drawIn(slot, id);
    if (atBottom) ui.chat?.scrollBottom();
  }

  /**
   * @param {HTMLElement} slot
   * @param {string} id
   */
  #drawIn(slot, id) {
    redraw(slot, ...[...(this.#cards.get(id)?.values() ?? [])].map((card) => drawCard(card, this.#viewer)));
  }

  /** @param {string} id */
  #slotsOf(id) {
    return (this.#slots.get(id) ?? []).flatMap((slot) => slot.deref() ?? []);
  }
}
