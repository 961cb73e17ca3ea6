/** @import {Storage} from "./storage.mjs" */
import { offline, newId } from "./frames.mjs";

/**
 * @typedef {object} Pending
 * @property {Frame} frame
 * @property {number} at  its place in the order
 * @property {string} [key]  set when it is kept in storage
 * @property {string} [campaign]  the identity of the one that it is for; with none, the next to be claimed gets it
 * @property {boolean} [isCatchUp]  dropped when its connection ends, since the next one makes its own
 * @property {(reply: Reply) => void} [resolve]
 */

/** Frames that have had no reply yet, in order. It gives out one campaign's, and knows no socket and no timer. */
export class Outbox {
  /** @type {Pending[]} */
  #waiting = [];
  /** @type {Pending[]} */
  #inFlight = [];
  /** @type {Pending[]} Other campaigns'. */
  #elsewhere = [];
  /** @type {string | undefined} */
  #campaign;
  #latest = 0;
  #count = 0;
  #storage;

  /** @param {Storage} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /** How many of this campaign's frames are in storage, waiting for a reply. */
  storedCount = 0;

  /**
   * How many rolls are stored for this campaign.
   * @param {Pending[]} taken  items that were answered, and will be requeued
   */
  countRolls(taken) {
    return rollsIn([...taken, ...this.#inFlight, ...this.#waiting]);
  }

  /** How many are stored for others. */
  get elsewhere() {
    return rollsIn(this.#elsewhere);
  }

  get inFlight() {
    return this.#inFlight.length;
  }

  get waiting() {
    return this.#waiting.map((item) => item.frame);
  }

  /** Adds the frames that an earlier page, or another window, left in storage. */
  async load() {
    const keys = () => [...this.#waiting, ...this.#inFlight, ...this.#elsewhere].map((item) => item.key);
    const before = keys();
    const stored = (await this.#storage.load().catch(report)) ?? [];
    const inMemory = new Set([...before, ...keys()]);
    const found = stored.filter(({ key }) => !inMemory.has(key)).sort((a, b) => (a.key < b.key ? -1 : 1));
    this.#elsewhere.unshift(...found);
    this.select(this.#campaign);
  }

  /**
   * Sets aside what is for any other campaign. Nothing may be in flight.
   * @param {string | undefined} campaign  for new frames too; undefined until a campaign has accepted the pairing
   */
  select(campaign) {
    this.#campaign = campaign;
    const all = [...this.#elsewhere, ...this.#waiting].sort((a, b) => a.at - b.at);
    const isOurs = (/** @type {Pending} */ item) => !item.campaign || item.campaign === campaign;
    const others = all.filter((item) => !isOurs(item));
    for (const item of others) if (!item.key) item.resolve?.(offline());
    this.#elsewhere = others.filter((item) => item.key);
    this.#waiting = all.filter(isOurs);
    this.storedCount = this.#waiting.filter((item) => item.key).length;
    this.#latest = Math.max(this.#latest, this.#waiting.at(-1)?.at ?? 0);
  }

  /**
   * Selects a campaign, and makes the frames that had none its own for good.
   * @param {string | undefined} campaign
   */
  claim(campaign) {
    this.select(campaign);
    for (const item of this.#waiting.filter((each) => each.campaign !== campaign)) {
      item.campaign = campaign;
      this.#store(item);
    }
  }

  /** Deletes the other campaigns' frames. */
  discardElsewhere() {
    for (const { key = "" } of this.#elsewhere.splice(0)) this.#storage.remove(key).catch(report);
  }

  /**
   * Puts an item after every other whose `at` is not later; with no `at`, after them all.
   * A catch-up frame goes before a stored frame of the same `at`, which was made after that message.
   * @param {Omit<Pending, "at"> & {at?: number}} draft
   * @param {boolean} [keep]  store it until it is answered
   */
  add(draft, keep = false) {
    const item = { ...draft, at: draft.at ?? this.#latest, campaign: this.#campaign };
    this.#latest = Math.max(this.#latest, item.at);
    if (keep) {
      item.key = `${Date.now()}-${String(this.#count++).padStart(9, "0")}-${newId()}`;
      this.storedCount += 1;
      this.#store(item);
    }
    const precedes = (/** @type {Pending} */ other) =>
      other.at < item.at || (other.at === item.at && (!item.isCatchUp || other.isCatchUp));
    this.#waiting.splice(this.#waiting.findLastIndex(precedes) + 1, 0, item);
  }

  /** @param {Pending} item */
  #store({ key, at, frame, campaign }) {
    if (key) this.#storage.put({ key, at, frame, campaign }).catch(report);
  }

  /** The next item to send, which is now in flight. */
  next() {
    // A sheet that says nothing new leaves no entry. Sent again after later rolls, it would pull their score back.
    if (this.#inFlight.at(-1)?.frame.type === "actor") return undefined;
    const item = this.#waiting.shift();
    if (item) this.#inFlight.push(item);
    return item;
  }

  /** Takes the oldest item in flight, which is the one that the latest reply answers. */
  answered() {
    return this.#inFlight.shift();
  }

  /** Takes the longest item in flight. */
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
    this.storedCount = Math.max(0, this.storedCount - 1);
    this.#storage.remove(item.key).catch(report);
  }

  /**
   * Puts items back in front, to be sent again.
   * @param {Pending[]} items
   */
  requeue(items) {
    this.#waiting.unshift(...items);
  }

  /** For when the connection has ended: what was in flight waits again, and catch-up frames are dropped. */
  rewind() {
    this.#waiting = [...this.#inFlight.splice(0), ...this.#waiting].filter((item) => !item.isCatchUp);
  }

  /** Empties it, but not its storage, and returns what it held. */
  clear() {
    this.storedCount = 0;
    return [...this.#inFlight.splice(0), ...this.#waiting.splice(0), ...this.#elsewhere.splice(0)];
  }
}

/**
 * A roll may be several frames: its roller's sheet, and each version of its message.
 * @param {Pending[]} items
 */
function rollsIn(items) {
  const kept = items.filter(({ key, frame }) => key && frame.type !== "actor");
  return new Set(kept.map(({ key, frame }) => frame.message?._id ?? frame.message?.id ?? key)).size;
}

/**
 * A storage that fails must not stop play: the frame is still in memory.
 * @param {unknown} error
 */
function report(error) {
  console.warn("Momentum Bridge could not use its outbox storage.", error);
  return undefined;
}
