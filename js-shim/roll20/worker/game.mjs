/** @import {Received, Forwarded, State} from "../types.mjs" */
/** @import {GameRecord} from "./record.mjs" */
import { say, speak } from "../../link/catalogue.mjs";
import { Link, offline, browserStorage } from "../../link/index.mjs";
import { afterJoining, afterPairing, afterReply, countsInCampaign, wasRestored } from "../../link/index.mjs";
import { Calls } from "../calls.mjs";
import { Announcements } from "./announcements.mjs";
import { keyOf, newRecord, saveRecord } from "./record.mjs";

const REMEMBERED = 1000; // Roll20 replays about a hundred messages.
const TAB_MS = 5000; // Chrome freezes a tab that is long out of sight.

/** One Roll20 game: its link to the service, shared by its tabs and the popup. */
export class Game {
  /** @type {Map<chrome.runtime.Port, {calls: Calls, isPopup: boolean}>} Oldest first. */
  #ports = new Map();
  #announcements = new Announcements();
  /** @type {Promise<unknown>} The outbox's latest write. */
  #stored = Promise.resolve();
  /** @type {Party | undefined} */
  #party;
  /** @type {Map<string, Forwarded["info"]>} Of the messages that await a reply. */
  #infos = new Map();
  #onlyWatches = false;
  #id;
  #record;
  #outbox;
  #link;

  /**
   * @param {string} id
   * @param {GameRecord} record
   */
  constructor(id, record) {
    this.#id = id;
    this.#record = record;
    this.#outbox = browserStorage(keyOf(id));
    this.#link = new Link({
      version: chrome.runtime.getManifest().version,
      relay: true,
      storage: { ...this.#outbox, put: (stored) => (this.#stored = this.#outbox.put(stored)) },
      join: { source: "roll20", world: id },
      prepare: (welcome, ask) => this.#joined(welcome, ask),
      onStatus: ({ state }) => {
        this.#announcements.connection(state === "connected" || state === "stalled");
        this.#publish();
      },
      onFrame: (reply, sent) => this.#received(reply, sent),
      throwDice: async (request) => (await this.#writingTab?.call("throwDice", request)) ?? [],
    });
  }

  /**
   * @param {chrome.runtime.Port} port
   * @param {boolean} isPopup
   */
  enter(port, isPopup) {
    const forLight = {
      retry: () => this.#start(),
      adopt: () => this.#link.adopt(),
      discard: () => this.#link.discard(),
    };
    const forTabs = {
      forward: (/** @type {Forwarded} */ forwarded) => this.#forward(forwarded),
      ask: (/** @type {Frame} */ frame) => this.#ask(frame),
    };
    const forPopup = {
      pair: (/** @type {{pairing: string, since: number}} */ wanted) => this.#pair(wanted),
      unpair: (/** @type {boolean} */ sure) => this.#unpair(sure),
      setLines: (/** @type {GameRecord["lines"]} */ lines) => this.#change({ lines }),
    };
    const calls = new Calls({ ...forLight, ...(isPopup ? forPopup : forTabs) });
    calls.attach(port);
    this.#ports.set(port, { calls, isPopup });
    if (this.#ports.size === 1) this.#start();
    this.#publish();
  }

  /**
   * @param {chrome.runtime.Port} port
   * @param {Parameters<Calls["receive"]>[0]} message
   */
  receive(port, message) {
    speak(this.#record.language); // The worker serves every game, and may refuse this call in its own words.
    void this.#ports.get(port)?.calls.receive(message);
  }

  /** @param {chrome.runtime.Port} port */
  leave(port) {
    speak(this.#record.language);
    this.#ports.get(port)?.calls.abandon(new Error(say("The Roll20 tab closed before the dice fell.")));
    this.#ports.delete(port);
    if (!this.#ports.size) this.#link.stop();
  }

  get #tabs() {
    return [...this.#ports.values()].filter(({ isPopup }) => !isPopup).map(({ calls }) => calls);
  }

  /** The one tab that writes to the chat. */
  get #writingTab() {
    return this.#tabs.at(0);
  }

  #start() {
    this.#onlyWatches = false;
    this.#link.start(this.#record.pairing, this.#record.marks.campaign);
  }

  /** @param {{pairing: string, since: number}} wanted */
  async #pair({ pairing, since }) {
    const marks = afterPairing(this.#record.pairing ? this.#record.marks : undefined, since);
    const saved = this.#change({ pairing, marks });
    this.#start();
    await saved;
  }

  /**
   * A campaign has accepted this game. It gets the tabs' rolls again if it is new to them, or came from a backup.
   * @param {Reply} welcome
   * @param {Ask} ask
   */
  async #joined(welcome, ask) {
    const isNew = this.#record.marks.campaign !== welcome.campaign_id;
    await this.#change({ marks: afterJoining(this.#record.marks, welcome.campaign_id ?? "") });
    const restored = await wasRestored(this.#record.marks.progress, welcome, ask);
    if (restored) await this.#forgetForwarded();
    if (!isNew && !restored) return;
    const again = this.#tabs.map(async (tab) => {
      /** @type {Forwarded[]} */
      const rolls = await tab.call("rolls");
      await Promise.all(rolls.map((roll) => this.#forward({ ...roll, live: false })));
    });
    await Promise.race([Promise.allSettled(again), new Promise((resolve) => setTimeout(resolve, TAB_MS))]);
    if (restored) await this.#change({ marks: { ...this.#record.marks, progress: undefined } });
  }

  /** Lets every message be sent again. The table has had its lines for all but those that still wait. */
  async #forgetForwarded() {
    const waiting = new Set((await this.#outbox.load()).map(({ frame }) => frame.message?.id));
    const answered = this.#record.heard.filter((id) => !waiting.has(id));
    await this.#change({ heard: [], announced: [...this.#record.announced, ...answered].slice(-REMEMBERED) });
  }

  /**
   * @param {boolean} sure  the GM has agreed to lose the rolls that wait
   * @returns {Promise<number>} how many wait, if it did nothing because of them
   */
  async #unpair(sure) {
    const waiting = (await this.#outbox.load()).length;
    if (waiting && !sure) return waiting;
    this.#link.stop();
    this.#onlyWatches = false;
    this.#party = undefined;
    await this.#change(newRecord());
    for (const { key } of await this.#outbox.load()) await this.#outbox.remove(key);
    return 0;
  }

  /**
   * Returns once the message is safe from the worker's sleep, so the tab may forget it.
   * @param {Forwarded} forwarded
   */
  async #forward({ id, version, at, live, info, frame }) {
    const { pairing, browser, marks, heard: forwardedIds } = this.#record;
    const keys = version === undefined ? [id] : [`${id}@${version}`, id];
    if (!pairing || forwardedIds.includes(keys[0]) || (!live && !countsInCampaign(marks, at))) return;
    forwardedIds.splice(0, forwardedIds.push(...keys) - REMEMBERED);
    this.#infos.set(id, info);
    frame.actor = { ...frame.actor, sender: info.sender, browser };
    // A command that seemed to do nothing is typed again, so it must not wait and then run twice.
    if (info.kind === "command" && !["connected", "connecting"].includes(this.#link.status.state)) {
      this.#received(offline(), frame);
    } else {
      this.#announcements.sent(frame);
      void this.#link.send(frame, at);
    }
    await this.#stored.catch(() => {}); // The outbox has reported it, and still has the frame in memory.
    await saveRecord(this.#id, this.#record);
  }

  /** @param {Frame} frame */
  #ask(frame) {
    this.#announcements.sent(frame);
    return this.#link.ask(frame);
  }

  /**
   * @param {Reply} reply
   * @param {Frame} [sent]
   */
  #received(reply, sent) {
    const message = sent?.message?.id ?? "";
    const { announced } = this.#record;
    const unannounced = this.#announcements.isDue(reply, sent) && !announced.includes(message);
    this.#record.announced = announced.filter((id) => id !== message);
    if (sent && (sent.preview || !["message", "press", "chat"].includes(sent.type))) return;
    if (reply.role === "viewer") {
      this.#onlyWatches = true; // Its rolls would be refused and lost. Stopped, they stay in the outbox.
      return this.#link.stop();
    }
    if (reply.type !== "welcome" && reply.position) {
      const { marks } = this.#record;
      marks.progress = afterReply(marks.progress ?? { position: 0 }, reply);
      void saveRecord(this.#id, this.#record);
    }
    const info = this.#infos.get(message);
    this.#infos.delete(message);
    for (const tab of this.#tabs) {
      /** @type {Received} */
      const received = { reply, message, info, unannounced, writes: tab === this.#writingTab };
      tab.notify("received", received);
    }
    this.#party = reply.party ?? this.#party;
    const language = reply.party && (reply.party.language ?? "en");
    if (language && language !== this.#record.language) void this.#change({ language });
    else if (reply.party) this.#publish();
  }

  /** @param {Partial<GameRecord>} fields */
  #change(fields) {
    Object.assign(this.#record, fields);
    this.#publish();
    return saveRecord(this.#id, this.#record);
  }

  #publish() {
    const { status } = this.#link;
    const starting = this.#record.pairing && status.state === "unpaired";
    /** @type {State} */
    const state = {
      status: this.#onlyWatches ? { state: "watching" } : starting ? { state: "connecting" } : status,
      lines: this.#record.lines,
      language: this.#record.language,
      ...(this.#party && { party: this.#party }),
    };
    for (const { calls } of this.#ports.values()) calls.notify("state", state);
  }
}
