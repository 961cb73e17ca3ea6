/** @import {Message} from "./messages.mjs" */
import { say, toSay } from "../../link/catalogue.mjs";
import { chatButton, inert, whisperTo } from "./macro.mjs";
import { OURS } from "./messages.mjs";
import { players, sendChat, source } from "./roll20.mjs";

const GATHER_MS = 250;
const MOST_AT_ONCE = 6;
const THROW_MS = 20_000;
const NOT_TOLD = {
  talking_to_self: toSay("Roll20's /talktomyself is on, so the players were not told: {text}"),
  no_box: toSay("Roll20's chat box was not found, so the players were not told: {text}"),
};
const NOT_THROWN = {
  talking_to_self: toSay("Roll20's /talktomyself is on. Try again."),
  no_box: toSay("Roll20's chat box was not found. Try again."),
  silence: toSay("Roll20 did not throw the dice. Try again."),
};

/**
 * @typedef {object} Line
 * @property {string} text  plain
 * @property {Who} [to]  whisper it to this player
 * @property {Offer[]} [offers]
 * @property {{about: string, scores: string}} [brief]  whom a change is about, and their scores after it
 */

/** Says our lines in the chat, as the GM. */
export class ChatWriter {
  /** @type {Line[]} */
  #queue = [];
  /** @type {((totals: number[]) => void)[]} */
  #throws = [];
  #on;

  /** @param {{catchingUp: () => boolean, failed: (why: string) => void}} on */
  constructor(on) {
    this.#on = on;
  }

  /**
   * @param {string} text  plain
   * @param {Omit<Line, "text">} [how]
   */
  write(text, how) {
    if (this.#queue.push({ text, ...how }) === 1) this.#gather();
  }

  /**
   * Throws Roll20's own dice for all to see.
   * @param {Reply} request
   * @returns {Promise<number[]>}
   */
  throwDice({ dice = [], label = "" }) {
    this.#flush();
    return new Promise((resolve, reject) => {
      const rolls = dice.map((sides) => `[[1d${sides}]]`).join(" ");
      this.#throws.push(resolve);
      const obstacle = post(`${OURS} ${inert(label)} ${rolls}`);
      setTimeout(
        () => {
          this.#throws = this.#throws.filter((waiting) => waiting !== resolve);
          const why = NOT_THROWN[obstacle ?? "silence"];
          reject(new Error(say(why)));
        },
        obstacle ? 0 : THROW_MS,
      );
    });
  }

  /** @param {Message} message  one of our own lines, which only a throw puts dice in */
  receivedOwn({ totals }) {
    if (totals.length) this.#throws.shift()?.(totals);
  }

  #gather() {
    setTimeout(() => (this.#on.catchingUp() ? this.#gather() : this.#flush()), GATHER_MS);
  }

  #flush() {
    const lines = this.#queue.splice(0);
    // Rolls that waited for the service come back all at once.
    const isFlood = lines.filter(({ brief }) => brief).length > MOST_AT_ONCE;
    for (const { text, to, offers = [] } of isFlood ? summedUp(lines) : lines) {
      const name = to && (players()[to.id ?? ""] ?? to.name);
      const start = name === undefined ? "" : whisperTo(name);
      if (!text) continue;
      if (start === null) this.#on.failed(say("Roll20 cannot whisper to {name}, so tell them: {text}", { name, text }));
      const buttons = offers.map((offer) => ` ${chatButton(offer, source() === "feed")}`).join("");
      const obstacle = start !== null && post(`${start}${OURS} ${inert(text)}${buttons}`);
      if (obstacle) this.#on.failed(say(NOT_TOLD[obstacle], { text }));
    }
  }
}

/**
 * Keeps only the last change of each character, as their score. Nothing is reordered, so what is heard last holds.
 * @param {Line[]} lines
 */
function summedUp(lines) {
  const latest = new Map(lines.map((line) => [line.brief?.about, line]));
  /** @type {Line[]} */
  const said = [];
  for (const line of lines) {
    const [{ brief }, before] = [line, said.at(-1)];
    if (!brief) said.push(line);
    else if (latest.get(brief.about) !== line || !brief.scores) continue;
    else if (before?.brief) before.text = [before.text, brief.scores].join(", ");
    else said.push({ text: brief.scores, brief });
  }
  return said;
}

/**
 * @param {string} line
 * @returns {keyof typeof NOT_TOLD | undefined} what kept it from being sent
 */
function post(line) {
  const outcome = sendChat(line);
  if (outcome === "talking_to_self") return outcome;
  return outcome === "said" || typeInBox(line) ? undefined : "no_box";
}

/**
 * Sends a line through the GM's own chat box, and leaves their draft, speaker and focus as they were.
 * @param {string} line
 */
export function typeInBox(line) {
  const box = document.querySelector("#textchat-input textarea");
  const send = document.getElementById("chatSendBtn");
  const speaker = document.getElementById("speakingas");
  if (!(box instanceof HTMLTextAreaElement && send && speaker instanceof HTMLSelectElement)) return false;
  const { value, selectionStart, selectionEnd } = box;
  const { selectedIndex } = speaker;
  const focused = document.activeElement?.shadowRoot?.activeElement ?? document.activeElement;
  speaker.selectedIndex = 0;
  box.value = line;
  send.click();
  box.value = value;
  box.setSelectionRange(selectionStart, selectionEnd);
  speaker.selectedIndex = selectedIndex;
  if (focused !== box) box.blur();
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  return true;
}
