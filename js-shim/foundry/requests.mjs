// Players' requests for a GM's click. Only GMs' browsers keep them, so a reload loses none and no player reads one.
/** @import {Card} from "../link/frames.mjs" */
import { REQUEST_MS } from "../link/index.mjs";
import { gmIds } from "./election.mjs";
import { save, setting } from "./settings.mjs";
import { sendPrivately, listen, send } from "./socket.mjs";

/** @typedef {{card: Card, until: number, closed?: boolean}} Request  A closed one is kept for a GM who was away. */

export class Requests {
  /** @type {Map<string, Request>} By entry. */
  #all = new Map();
  #draw;

  /** @param {(waiting: Card[]) => void} draw */
  constructor(draw) {
    this.#draw = draw;
    listen("back", (_, sender) => sender.isGM && sendPrivately("requests", { requests: this.#recent }, [sender.id]));
    listen("requests", ({ requests }, sender) => sender.isGM && this.#take(requests));
  }

  /** Takes up what this browser kept, and asks the other GMs what has happened since. */
  resume() {
    if (!game.user.isGM) return;
    this.#take((setting("requests").kept ?? []).filter(isRecent));
    send("back", {}, gmIds());
  }

  /** @param {Card} card */
  add(card) {
    // A player who presses twice has asked once.
    const isEarlier = (/** @type {Card} */ { entry, gm_line }) => gm_line === card.gm_line && entry !== card.entry;
    const earlier = [...this.#all.values()].filter((other) => isEarlier(other.card));
    this.#take([...earlier.map(closed), { card, until: Date.now() + REQUEST_MS }]);
  }

  /** @param {string} entry  of a request that this window has answered or dismissed */
  close(entry) {
    const requests = [...this.#all.values()].filter(({ card }) => card.entry === entry).map(closed);
    this.#take(requests);
    sendPrivately("requests", { requests }, gmIds());
  }

  get #recent() {
    return [...this.#all.values()].filter(isRecent);
  }

  /** @param {Request[]} requests */
  #take(requests) {
    for (const request of requests) {
      if (!this.#all.get(request.card.entry)?.closed) this.#all.set(request.card.entry, request);
    }
    save("requests", { kept: this.#recent });
    this.#draw([...this.#all.values()].filter((request) => !request.closed).map(({ card }) => card));
  }
}

const isRecent = (/** @type {Request} */ { until }) => until > Date.now();
const closed = (/** @type {Request} */ request) => ({ ...request, closed: true });
