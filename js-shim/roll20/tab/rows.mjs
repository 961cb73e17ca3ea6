/** @import {Card} from "../../link/frames.mjs" */
/** @import {Viewer} from "../../widgets/viewer.mjs" */
import { messageIdOf } from "../../link/index.mjs";
import { drawCard, redraw } from "../../widgets/index.mjs";
import { shadowHost } from "./shadow.mjs";

const MOST_ENTRIES = 200; // in one query

/** The GM's row under each roll in the chat. */
export class Rows {
  /** @type {Map<string, Map<string, Card>>} By message, then by entry. */
  #cards = new Map();
  /** @type {Map<string, HTMLElement>} */
  #nodes = new Map();
  /** @type {Map<string, ReturnType<typeof shadowHost>>} */
  #places = new Map();
  /** @type {string[]} */
  #wanted = [];
  #viewer;

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
  }

  /**
   * Roll20 has drawn a roll.
   * @param {HTMLElement} node
   * @param {string} id
   */
  add(node, id) {
    this.#nodes.set(id, node);
    if (this.#cards.has(id)) this.#draw(id);
    else this.#want(id);
  }

  /** @param {string} entry */
  card(entry) {
    return this.#cards.get(messageIdOf(entry, "roll20") ?? "")?.get(entry);
  }

  /** @param {Card[]} cards */
  show(cards) {
    if (!cards.length) return; // Measuring the chat makes the browser lay it out.
    const log = document.getElementById("textchat");
    const atEnd = log && log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    for (const card of cards) {
      const id = messageIdOf(card.entry, "roll20");
      if (!id) continue;
      this.#cards.set(id, (this.#cards.get(id) ?? new Map()).set(card.entry, card));
      this.#draw(id);
    }
    if (atEnd) log.scrollTop = log.scrollHeight;
  }

  /** Asks again for every card on show. */
  refresh() {
    for (const [id, node] of this.#nodes) {
      if (node.isConnected) this.#want(id);
      else this.#nodes.delete(id);
    }
  }

  clear() {
    for (const { host } of this.#places.values()) host.remove();
    this.#places.clear();
    this.#cards.clear();
  }

  /** @param {string} id */
  #want(id) {
    if (this.#wanted.push(`roll20:${id}`) === 1) setTimeout(() => this.#fetch());
  }

  #fetch() {
    while (this.#wanted.length) {
      const query = { type: "query", ask: "cards", entries: this.#wanted.splice(0, MOST_ENTRIES) };
      void this.#viewer.ask(query).then(({ result }) => this.show(result?.cards ?? []));
    }
  }

  /** @param {string} id */
  #draw(id) {
    const node = this.#nodes.get(id);
    if (!node) return;
    const place = this.#places.get(id) ?? shadowHost("momentum-row");
    this.#places.set(id, place);
    if (place.host.parentNode !== node) node.append(place.host);
    redraw(place.body, ...[...(this.#cards.get(id)?.values() ?? [])].map((card) => drawCard(card, this.#viewer)));
  }
}
