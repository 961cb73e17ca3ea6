/** @import {Ending} from "./connection.mjs" */
/** @import {Pending} from "./outbox.mjs" */
import { say } from "./catalogue.mjs";
import { connect } from "./connection.mjs";
import { offline, refusal, withId } from "./frames.mjs";
import { Outbox } from "./outbox.mjs";
import { parsePairing } from "./pairing.mjs";
import { memoryStorage } from "./storage.mjs";

const PING_MS = 5000; // It also keeps a service worker awake, which is stopped after 30 s without traffic.
const SILENT_AFTER = 2; // pings' worth of time without a word from the service
const GIVE_UP_AFTER = 12;
const PING = { type: "ping" };

/**
 * @typedef {object} Status
 * @property {"unpaired" | "mispaired" | "connecting" | "connected" | "stalled" | Ending["state"]} state
 *   `mispaired`: the text is no pairing string. `stalled`: connected, but the service cannot store.
 * @property {number} waiting  frames given to `send` that have had no reply
 * @property {number} [rolls]  how many rolls those are, while the link is not `connected`
 * @property {number} [elsewhere]  rolls that wait for a campaign which this pairing does not open
 * @property {boolean} [adoptable]  whether `adopt` would end an `other_world`
 * @property {string} [newer]  the service's version, if it is later than the shim's
 * @property {string} [campaign]
 * @property {string} [detail]  the service's own words
 *
 * @typedef {object} Options
 * @property {string} [version]  the shim's own
 * @property {boolean} [relay]  ask for `public` views too
 * @property {string} [campaign]  for an owner's token, which names none
 * @property {import("./storage.mjs").Storage} [storage]  for the outbox; memory by default
 * @property {(status: Status) => void} [onStatus]
 * @property {(reply: Reply, sent?: Frame, at?: number) => void} [onFrame]
 *   called with each `welcome` and `update`, and with each final reply, the frame that it answers and its time
 * @property {{source: string, system?: string, world?: string}} [join]
 *   sent first on each connection. Nothing else is sent or received unless the service accepts it.
 * @property {(welcome: Reply, ask: Ask) => Promise<unknown>} [prepare]
 *   runs once a GM's connection has joined, and before the outbox is sent. It may `ask` one thing at a time.
 * @property {(welcome: Reply, waiting: Frame[]) => {frame: Frame, at?: number}[]} [catchUp]
 *   gives frames for this connection alone, such as a rescan of the chat. They are merged with the outbox by `at`,
 *   and one with no `at` goes ahead of it.
 * @property {(request: Reply, sent: Frame) => Promise<number[]>} [throwDice]
 *   answers a `throw` with the faces thrown; without it, the `throw` is the final reply
 * @property {number} [window]  how many frames may be in flight; 16 by default
 * @property {number} [pingMs]  how often to ask whether the service still answers
 * @property {number[]} [retryMs]  the waits between attempts; the last repeats
 * @property {typeof WebSocket} [WebSocket]  where there is no global one
 */

/** The socket to the service. It reconnects by itself, and sends each frame until it is answered. */
export class Link {
  /** @type {Status} */
  status = { state: "unpaired", waiting: 0 };
  /** @type {string | undefined} The identity of the campaign that the pairing opens, if it is known. */
  campaignId;
  /** When the service last said anything. */
  heardAt = new Date();
  #options;
  #adopting = false;
  #serviceVersion = "";
  #outbox;
  /** @type {ReturnType<typeof parsePairing>} */
  #pairing = null;
  /** @type {ReturnType<typeof connect> | undefined} */
  #connection;
  #open = false;
  #failures = 0;
  /** @type {Pending[]} Answered `unavailable`. Nothing is sent until they go again. */
  #stalled = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #pinger;
  /** Counted in pings and not by the clock, since a browser slows the timers of a tab in the background. */
  #silence = 0;
  #attempt = 0;

  /** @param {Options} [options] */
  constructor(options = {}) {
    this.#options = options;
    this.#outbox = new Outbox(options.storage ?? memoryStorage());
  }

  /**
   * Connects now, and stays connected. Call it again to change the pairing or to skip a wait.
   * @param {string} pairing
   * @param {string} [campaignId]  if this very pairing has joined a campaign before. Without it, new frames go
   *   to the next campaign that takes the `join`.
   */
  start(pairing, campaignId) {
    this.#disconnect();
    this.#adopting = false;
    this.#outbox.select((this.campaignId = campaignId));
    this.#failures = 0;
    this.#pairing = parsePairing(pairing);
    if (!this.#pairing) return this.#report({ state: pairing.trim() ? "mispaired" : "unpaired" });
    this.#report({ state: "connecting" });
    void this.#connect();
  }

  /** After `other_world`: joins again, saying that this world belongs to the campaign too. */
  adopt() {
    this.#disconnect();
    this.#adopting = true;
    this.#report({ state: "connecting" });
    void this.#connect();
  }

  /** Deletes what waits for other campaigns. */
  discard() {
    this.#outbox.discardElsewhere();
    this.#report(this.status);
  }

  /** Disconnects. Whatever is unanswered resolves as `offline`; what `send` stored stays stored. */
  stop() {
    this.#disconnect();
    for (const item of this.#outbox.clear()) item.resolve?.(offline());
    this.#report({ state: "unpaired" });
  }

  /**
   * Sends what happened at the table, such as a roll. It waits in the outbox for as long as it takes.
   * A frame that needs an `id` and has none is given one, here and in `ask`.
   * @param {Frame} frame
   * @param {number} [at]  its place among waiting frames, such as a message's time; last by default
   * @returns {Promise<Reply>} never rejects
   */
  send(frame, at) {
    return new Promise((resolve) => {
      this.#outbox.add({ frame: withId(frame), at, resolve }, true);
      this.#report(this.status);
      this.#sendWaiting();
    });
  }

  /**
   * Sends what a person is waiting on: a press, a typed line or a query. With no connection it is
   * refused at once, with the code `offline`.
   * @param {Frame} frame
   * @returns {Promise<Reply>} never rejects
   */
  ask(frame) {
    return new Promise((resolve) => {
      if (!this.#open || this.#silence > SILENT_AFTER) return resolve(offline());
      this.#outbox.add({ frame: withId(frame), resolve });
      this.#sendWaiting();
    });
  }

  async #connect() {
    const attempt = ++this.#attempt;
    await this.#outbox.load();
    if (attempt !== this.#attempt || !this.#pairing) return;
    this.#report(this.status);
    const { address, token } = this.#pairing;
    const { campaign, relay } = this.#options;
    const hello = { type: "hello", protocol: 1, token, campaign, ...(relay && { relay }) };
    /** @type {string | undefined} */
    let opened;
    this.#connection = connect(address, hello, this.#options.WebSocket ?? WebSocket, {
      welcomed: (welcome, ask) => {
        opened = welcome.campaign;
        return this.#welcomed(welcome, (frame) => ask(withId(frame)));
      },
      received: (frame) => this.#received(frame),
      ended: ({ tooLarge, ...why }) => {
        // Sent again, it would close every connection.
        const item = tooLarge && this.#outbox.takeLongest();
        this.#disconnect();
        this.#retryLater(() => this.#connect());
        this.#report(why.state === "other_world" ? { ...why, campaign: opened } : why);
        if (item) this.#finish(item, refusal("too_large", say("That is too large to send.")));
      },
    });
  }

  /**
   * @param {Reply} welcome
   * @param {Ask} ask
   */
  async #welcomed(welcome, ask) {
    const { join, prepare, catchUp, onFrame, pingMs = PING_MS } = this.#options;
    const attempt = this.#attempt;
    this.#serviceVersion = welcome.version ?? "";
    const isGm = welcome.role !== "viewer";
    const joining = isGm && join && { type: "join", ...join, ...(this.#adopting && { adopt: true }) };
    if (isGm) this.campaignId = welcome.campaign_id;
    const joined = joining && (await ask(joining));
    if (isGm) {
      this.#adopting = false;
      this.#outbox.claim(welcome.campaign_id);
      await prepare?.(welcome, ask);
    }
    if (attempt !== this.#attempt) return;
    for (const { frame, at } of catchUp?.(welcome, this.#outbox.waiting) ?? []) {
      this.#outbox.add({ frame: withId(frame), at: at ?? -1, isCatchUp: true });
    }
    this.#open = true;
    this.#failures = 0;
    this.#heard();
    this.#pinger = setInterval(() => this.#ping(), pingMs);
    this.#sendWaiting();
    this.#report({ state: "connected", campaign: welcome.campaign });
    onFrame?.(welcome);
    if (joining && joined) onFrame?.(joined, joining);
  }

  /** A frozen service, or a phone that slept, leaves a socket that looks open and says nothing. */
  #ping() {
    if (this.#stalled.length) return;
    this.#silence += 1;
    if (this.#silence === 1) {
      this.#outbox.add({ frame: PING });
      this.#sendWaiting();
    }
    if (this.#silence > SILENT_AFTER) this.#report({ state: "offline", campaign: this.status.campaign });
    if (this.#silence <= GIVE_UP_AFTER) return;
    this.#disconnect();
    void this.#connect();
  }

  #heard() {
    this.heardAt = new Date();
    this.#silence = 0;
  }

  /** @param {Reply} reply */
  #received(reply) {
    this.#heard();
    const item = reply.type === "update" ? undefined : this.#outbox.answered();
    if (!item) return this.#options.onFrame?.(reply);
    const { campaign } = this.status;
    if (reply.type === "refused" && reply.code === "unavailable") {
      this.#stalled.push(item);
      this.#report({ state: "stalled", campaign, detail: reply.message });
    } else if (!this.#stalled.length) {
      this.#failures = 0;
      this.#report({ state: "connected", campaign });
    }
    if (this.#stalled.length && !this.#outbox.inFlight) this.#retryLater(() => this.#resume());
    this.#sendWaiting();
    if (this.#stalled.at(-1) === item) return;
    if (reply.type === "throw" && this.#options.throwDice) void this.#throw(item, reply);
    else this.#finish(item, reply);
  }

  /**
   * @param {Pending} item
   * @param {Reply} request
   */
  async #throw(item, request) {
    try {
      const thrown = await this.#options.throwDice?.(request, item.frame);
      this.#outbox.done(item);
      this.#outbox.add({ frame: { ...item.frame, thrown }, resolve: item.resolve }, true);
      this.#sendWaiting();
    } catch (error) {
      this.#finish(item, refusal("not_thrown", error instanceof Error ? error.message : String(error)));
    }
  }

  /**
   * @param {Pending} item
   * @param {Reply} reply
   */
  #finish(item, reply) {
    this.#outbox.done(item);
    item.resolve?.(reply);
    this.#report(this.status);
    if (item.frame !== PING) this.#options.onFrame?.(reply, item.frame, item.at);
  }

  #sendWaiting() {
    // One at a time while storage is failing, so that no roll overtakes another.
    const window = this.#failures ? 1 : (this.#options.window ?? 16);
    while (this.#open && !this.#stalled.length && this.#outbox.inFlight < window) {
      const item = this.#outbox.next();
      if (!item) return;
      this.#connection?.send(item.frame);
    }
  }

  #resume() {
    this.#outbox.requeue(this.#stalled.splice(0));
    this.#sendWaiting();
  }

  /** @param {() => unknown} retry */
  #retryLater(retry) {
    const waits = this.#options.retryMs ?? [250, 500, 1000, 2000, 4000];
    this.#timer = setTimeout(retry, waits[Math.min(this.#failures++, waits.length - 1)]);
  }

  #disconnect() {
    this.#attempt += 1;
    this.#open = false;
    this.#connection?.close();
    clearTimeout(this.#timer);
    clearInterval(this.#pinger);
    this.#outbox.rewind();
    this.#outbox.requeue(this.#stalled.splice(0).filter((item) => !item.isCatchUp));
  }

  /** @param {Omit<Status, "waiting">} now */
  #report({ state, campaign, detail, adoptable }) {
    const { storedCount: waiting, elsewhere } = this.#outbox;
    /** @type {Status} */
    const status = { state, waiting, campaign, detail };
    if (waiting && state !== "connected") status.rolls = this.#outbox.countRolls(this.#stalled);
    if (elsewhere) status.elsewhere = elsewhere;
    if (adoptable) status.adoptable = adoptable;
    const older = (this.#options.version?.localeCompare(this.#serviceVersion, "en", { numeric: true }) ?? 0) < 0;
    if (older && state === "connected") status.newer = this.#serviceVersion;
    if (JSON.stringify(status) === JSON.stringify(this.status)) return;
    this.status = status;
    this.#options.onStatus?.(status);
  }
}
