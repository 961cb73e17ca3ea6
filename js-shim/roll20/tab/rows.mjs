/** @import {Viewer} from "../../widgets/viewer.mjs" */
import { MessageCards, drawCard, redraw } from "../../widgets/index.mjs";
import { shadowHost } from "./shadow.mjs";

/** The GM's row under each roll in the chat. */
export class Rows {
  /** @type {Map<string, {node: HTMLElement, row?: ReturnType<typeof shadowHost>}>} By message. */
  #shown = new Map();
  #viewer;

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
    this.cards = new MessageCards(viewer, "roll20", (ids) => this.#drawAll(ids));
  }

  /**
   * Gives a row to a roll that Roll20 has drawn.
   * @param {HTMLElement} node
   * @param {string} id
   */
  add(node, id) {
    if (this.#shown.get(id)?.node !== node) {
      // Firefox has no selector for the hover of a shadow host's parent.
      for (const type of ["pointerenter", "pointerleave"]) node.addEventListener(type, () => this.#markPointed(id));
    }
    this.#shown.set(id, { ...this.#shown.get(id), node });
    this.#draw(id);
  }

  /** @param {string} entry */
  reveal(entry) {
    this.cards.reveal(entry, (id) => this.#shown.get(id)?.node);
  }

  /** Asks again for every card on show. */
  refresh() {
    for (const [id, { node }] of this.#shown) if (!node.isConnected) this.#shown.delete(id);
    this.cards.reload([...this.#shown.keys()]);
  }

  clear() {
    for (const { row } of this.#shown.values()) row?.host.remove();
    this.cards.reload([]);
  }

  /** @param {string} id */
  #markPointed(id) {
    const shown = this.#shown.get(id);
    shown?.row?.host.classList.toggle("momentum-pointed", shown.node.matches(":hover"));
  }

  /** @param {Set<string>} ids */
  #drawAll(ids) {
    const log = document.getElementById("textchat");
    const atEnd = log && log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    for (const id of ids) this.#draw(id);
    if (atEnd) log.scrollTop = log.scrollHeight;
  }

  /** @param {string} id */
  #draw(id) {
    const shown = this.#shown.get(id);
    const cards = shown ? this.cards.of(id) : [];
    if (!shown || !(cards.length || shown.row)) return;
    const { host, body } = (shown.row ??= shadowHost("momentum-row"));
    if (host.parentNode !== shown.node) shown.node.append(host);
    this.#markPointed(id);
    redraw(body, ...cards.map((card) => drawCard(card, this.#viewer)));
  }
}
