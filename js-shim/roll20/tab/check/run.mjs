/** @import {Message} from "../messages.mjs" */
import { MARK, eventually, runProbes } from "../../../widgets/index.mjs";
import { typeInBox } from "../chat-writer.mjs";
import { sendChat } from "../roll20.mjs";
import { PROBES } from "./probes.mjs";

/** @typedef {{outcome: ReturnType<typeof sendChat>, message?: Message}} Sent */

/** Runs "Check this game" in the GM's tab, for the popup. */
export class GameCheck {
  /** @type {Map<string, Promise<Sent>>} By line. */
  #sent = new Map();
  /** @type {Message | undefined} The latest of ours that came back. */
  #echo;
  /** @type {Promise<Reply> | undefined} A popup that is opened again joins the check that is under way. */
  #running;
  #ask;

  /**
   * @param {Ask} ask
   * @param {() => Frame[]} rolls  the chat's latest
   */
  constructor(ask, rolls) {
    this.#ask = ask;
    this.rolls = rolls;
  }

  run() {
    return (this.#running ??= this.#run().finally(() => (this.#running = undefined)));
  }

  /** @param {Message} message  each one that the chat brings */
  heard(message) {
    if (this.#running && !message.replaying && JSON.stringify(message.form).includes(MARK)) this.#echo = message;
  }

  /**
   * Sends a line that has the mark, once in each check, and waits for it to come back.
   * @param {string} line
   */
  send(line) {
    const sent = this.#sent.get(line) ?? this.#send(line);
    this.#sent.set(line, sent);
    return sent;
  }

  /**
   * @param {string} line
   * @returns {Promise<Sent>}
   */
  async #send(line) {
    this.#echo = undefined;
    const said = sendChat(line);
    const outcome = said === "unable" && typeInBox(line) ? "said" : said;
    // What looks like talk may still get its dice.
    if (outcome === "said") await eventually(() => this.#echo && this.#echo.kind !== "other");
    return { outcome, message: this.#echo };
  }

  async #run() {
    // Nothing is whispered unless the service is there to read it.
    const reached = await this.#ask({ type: "query", ask: "party" });
    if (!reached.result) return reached;
    this.#sent.clear();
    const observations = await runProbes(PROBES, this);
    const versions = { extension: chrome.runtime.getManifest().version, browser: navigator.userAgent };
    return this.#ask({ type: "query", ask: "check", source: "roll20", versions, observations });
  }
}
