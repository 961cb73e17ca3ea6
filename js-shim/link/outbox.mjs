/** @import {Frame, Reply} from "./frames.mjs" */
/** @import {Storage} from "./storage.mjs" */
import { newId } from "./frames.mjs";

/**
 * @typedef {object} Pending
 * @property {Frame} frame
 * @property {number} at  its place in the order
 * @property {string} [key]  set when it is kept in storage
 * @property {boolean} [greeting]  made anew for each connection
 * @property {(reply: Reply) => void} [resolve]
 */

/** Frames that have had no reply yet, in order. It knows no socket and no timer. */
export class Outbox {
  /** @type {Pending[]} */
  #waiting = [];
  /** @type {Pending[]} */
  #inFlight = [];
  #latest = 0;
  #count = 0;
  #storage;

  /** @param {Storage} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /** How many frames are kept in storage, waiting for a reply. */
  kept = 0;

  get inFlight() {
    return this.#inFlight.length;
  }

  get waiting() {
    return this.#waiting.map((item) => item.frame);
  }

  /** Takes up what an earlier page, or another window, left in storage. */
  async load() {
    const held = () => [...this.#waiting, ...this.#inFlight].map((item) => item.key);
    const before = held();
    const stored = (await this.#storage.load().catch(report)) ?? [];
    const known = new Set([...before, ...held()]);
    const found = stored.filter(({ key }) => !known.has(key)).sort((a, b) => (a.key < b.key ? -1 : 1));
    this.kept += found.length;
    this.#waiting = [...found, ...this.#waiting].sort((a, b) => a.at - b.at);
    this.#latest = Math.max(this.#latest, this.#waiting.at(-1)?.at ?? 0);
  }

  /**
   * Puts an item after every other whose `at` is not later; with no `at`, after them all.
   * @param {Omit<Pending, "at"> & {at?: number}} draft
   * @param {boolean} [keep]  store it until it is answered
   */
  add(draft, keep = false) {
    const item = { ...draft, at: draft.at ?? this.#latest };
    this.#latest = Math.max(this.#latest, item.at);
    if (keep) {
      item.key = `${Date.now()}-${String(this.#count++).padStart(9, "0")}-${newId()}`;
      this.kept += 1;
      this.#storage.put({ key: item.key, at: item.at, frame: item.frame }).catch(report);
    }
    this.#waiting.splice(this.#waiting.findLastIndex((other) => other.at <= item.at) + 1, 0, item);
  }

  /** The next item to send, which is now in flight. */
  next() {
    const item = this.#waiting.shift();
    if (item) this.#inFlight.push(item);
    return item;
  }

  /** The item that the reply just received belongs to. */
  answered() {
    return this.#inFlight.shift();
  }

  /** The longest item in flight, which no longer is. */
  takeLongest() {
    const lengths = this.#inFlight.map((item) => JSON.stringify(item.frame).length);
    return this.#inFlight.splice(lengths.indexOf(Math.max(...lengths)), 1).at(0);
  }

  /**
   * Forgets an item that has its final reply.
   * @param {Pending} item
   */
  done(item) {
    if (!item.key) return;
    this.kept -= 1;
    this.#storage.remove(item.key).catch(report);
  }

  /**
   * Puts items back in front, to be sent again.
   * @param {Pending[]} items
   */
  requeue(items) {
    this.#waiting.unshift(...items);
  }

  /** The connection ended: what was in flight waits again, and greetings are dropped. */
  rewind() {
    this.#waiting = [...this.#inFlight.splice(0), ...this.#waiting].filter((item) => !item.greeting);
  }

  /** Empties it, but not its storage, and returns what it held. */
  clear() {
    this.kept = 0;
    return [...this.#inFlight.splice(0), ...this.#waiting.splice(0)];
  }
}

/**
 * A storage that fails must not stop play: the frame is still in memory.
 * @param {unknown} error
 */
function report(error) {
  console.warn("Momentum Bridge could not use its outbox storage.", error);
  return undefined;
}
