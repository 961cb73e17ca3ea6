// The Burn beside a roll that is about to be made: in its dialog, on its request, or on the GM's call.
/** @import {Viewer} from "../../widgets/viewer.mjs" */
/** @import {Place} from "./roll-dialogs.mjs" */
import { say } from "../../link/catalogue.mjs";
import { MARK, element, plainButton } from "../../widgets/index.mjs";
import { madeAt, newestTime } from "../chat/messages.mjs";
import { inRequest } from "./roll-dialogs.mjs";
import { ID } from "../words.mjs";

export const BURN_ROW = `${ID}-burn`;
const CARD_OFFERS_FOR_MS = 10 * 60 * 1000;

/**
 * @typedef {{character?: string, state: Notice["request"], offers?: Offer[]}} Asked  What has become of a request.
 *
 * @typedef {object} Row
 * @property {string} character
 * @property {HTMLElement} root
 * @property {HTMLElement} button
 * @property {() => unknown} onGranted
 * @property {Promise<unknown>} [sending]
 * @property {number} until
 */

export class BurnButtons {
  /** For the panel: each of this player's requests that waits, with its Withdraw. */
  waiting = element("div", `${ID}-waiting`);
  /** @type {Set<WeakRef<Row>>} A row lives as long as its button does. */
  #rows = new Set();
  /** @type {WeakMap<object, Row>} */
  #inDialog = new WeakMap();
  /** @type {Map<string, Row>} By character: the row whose press has no answer yet. */
  #pressed = new Map();
  /** @type {Map<string, HTMLElement>} By character. */
  #waits = new Map();
  /** @type {Party | undefined} */
  #party;
  #viewer;

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
  }

  /** @param {Party} party */
  showParty(party) {
    this.#party = party;
    this.#draw();
  }

  /** @param {Asked} asked */
  showRequest({ character = "", state, offers = [] }) {
    const row = this.#pressed.get(character);
    this.#waits.delete(character);
    if (state === "waiting") this.#waits.set(character, this.#drawWait(character, offers));
    else this.#pressed.delete(character);
    if (state === "granted") row?.onGranted();
    this.waiting.replaceChildren(...this.#waits.values());
    this.#draw();
  }

  /**
   * Call it each time that a dialog is drawn.
   * @param {{close(): unknown}} dialog
   * @param {Place | null} place
   */
  dialogDrawn(dialog, place) {
    if (!place) return;
    const row = this.#inDialog.get(dialog) ?? this.#add(place.character, pressAt(place), () => dialog.close());
    this.#inDialog.set(dialog, row);
    place.after.after(row.root);
  }

  /**
   * Whoever rolls after all, or gives up, no longer asks.
   * @param {object} dialog
   */
  async dialogClosed(dialog) {
    const row = this.#inDialog.get(dialog);
    await row?.sending;
    if (row && this.#pressed.get(row.character) === row) await this.#withdraw(row.character);
  }

  /**
   * @param {ChatMessage} message
   * @param {HTMLElement} html
   */
  messageDrawn(message, html) {
    if (game.user.isGM || !message.author?.isGM || !message.isContentVisible) return;
    const characters = this.#viewer.characters?.() ?? [];
    /** @type {(character: string, frame: Frame) => void} */
    const offer = (character, frame) => {
      // A card's age goes by the server's clock, which this computer's may not match.
      const until = Date.now() + CARD_OFFERS_FOR_MS - (newestTime() - madeAt(message));
      const row = this.#add(character, frame, () => row.root.remove(), until);
      if (characters.length > 1) row.root.prepend(element("b", "", game.actors.get(character)?.name ?? ""));
      html.append(row.root);
    };
    for (const place of inRequest(message, html, characters)) offer(place.character, pressAt(place));
    for (const { line } of message.flags?.[ID]?.offers ?? []) {
      for (const speaker of characters) offer(speaker, { type: "chat", text: line, speaker });
    }
  }

  /**
   * @param {string} character
   * @param {Frame} frame
   * @param {Row["onGranted"]} onGranted
   */
  #add(character, frame, onGranted, until = Infinity) {
    const button = plainButton("", () => (row.sending ??= this.#press(row, frame).finally(() => delete row.sending)));
    button.dataset.command = "burn";
    /** @type {Row} */
    const row = { character, button, onGranted, until, root: element("div", `mo ${BURN_ROW}`, button) };
    row.root.dataset.burner = character;
    this.#rows.add(new WeakRef(row));
    this.#drawRow(row);
    return row;
  }

  /**
   * @param {Row} row
   * @param {Frame} frame
   */
  async #press(row, frame) {
    if (this.#isWaiting(row)) return this.#withdraw(row.character);
    this.#pressed.set(row.character, row);
    const reply = await this.#viewer.ask(frame);
    if (reply.type !== "refused") return;
    this.#pressed.delete(row.character);
    this.#viewer.notify(reply.message ?? "", "error");
  }

  /** @param {string} character */
  async #withdraw(character) {
    const { type, code, message = "" } = await this.#viewer.ask({ type: "press", command: { type: "withdraw", character } });
    if (code === "offline") this.#viewer.notify(message, "error");
    else if (type === "refused") this.showRequest({ character, state: "closed" }); // it had run out
  }

  /** @param {Row} row */
  #isWaiting(row) {
    return this.#pressed.get(row.character) === row && this.#waits.has(row.character);
  }

  /**
   * @param {string} character
   * @param {Offer[]} offers
   */
  #drawWait(character, offers) {
    const line = say("{name} is waiting for the GM.", { name: game.actors.get(character)?.name ?? "" });
    const buttons = offers.map(({ label }) => plainButton(label, () => this.#withdraw(character)));
    return element("div", `mo ${BURN_ROW}`, element("span", "", line), ...buttons);
  }

  #draw() {
    for (const kept of this.#rows) {
      const row = kept.deref();
      if (row) this.#drawRow(row);
      else this.#rows.delete(kept);
    }
  }

  /** @param {Row} row */
  #drawRow(row) {
    const { game: played, seats = [], scores_hidden: hidden } = this.#party ?? {};
    const burn = seats.find((seat) => seat.character === row.character)?.buttons?.find(({ command }) => command?.type === "burn");
    // With hidden scores, a missing button would give one away. "Check this game" has a character with no seat.
    const mayBurn = !!burn || row.character === MARK || (played === "d20" && !!hidden && !!game.actors.get(row.character)?.hasPlayerOwner);
    const isWaiting = this.#isWaiting(row);
    row.root.hidden = !isWaiting && !(mayBurn && Date.now() < row.until);
    row.button.textContent = isWaiting ? say("Waiting for the GM. Withdraw") : say("Burn momentum");
    row.button.title = isWaiting ? "" : (burn?.title ?? "");
  }
}

/**
 * @param {Place} place
 * @returns {Frame}
 */
function pressAt({ character, roll, card, target }) {
  return { type: "press", command: { type: "burn", character }, coming: { roll, card, target } };
}
