/** @import {Connection} from "../connection.mjs" */
/** @import {Entered} from "./unsent-rolls.mjs" */
import { aside, element, form, kbd, setText } from "../parts/dom.mjs";
import { refresher } from "../parts/throttle.mjs";

const ID = "roll-line";
const SHORTCUT = "/"; // no letter, which a list or a half-typed name would take for its own

addEventListener(
  "keydown",
  (event) => {
    const line = document.getElementById(ID);
    if (event.key !== SHORTCUT || !(line instanceof HTMLInputElement) || document.querySelector("dialog[open]")) return;
    if (takesText(event.target)) return;
    event.preventDefault();
    line.focus();
    line.select(); // an abandoned line goes with the next key
  },
  { capture: true },
);

/**
 * Whether a slash is text here. It is not the start of a roll or of a name, whose fields keep the keyboard after Enter.
 * @param {EventTarget | null} field
 */
function takesText(field) {
  if (!(field instanceof HTMLInputElement) || field.type !== "text") return false;
  return !field.closest(".roll-line, .new-character") || !!field.selectionStart;
}

/**
 * A roll as one line of text, with the service's reading of it underneath. Enter empties the line at once, so the
 * next roll can be typed while this one is on its way.
 * @param {Connection} connection
 * @param {string} example
 * @param {(roll: Entered) => void} enter
 */
export function rollLine(connection, example, enter) {
  const field = element("input", { id: ID, placeholder: example, autocomplete: "off", spellcheck: false });
  Object.assign(field, { ariaLabel: "A roll in one line", maxLength: 500, autocapitalize: "off", enterKeyHint: "send" });
  const reading = element("p", { className: "reading", id: `${ID}-reading`, ariaLive: "polite" });
  const hint = aside("Press ", kbd(SHORTCUT), ", type a roll, and press ", kbd("Enter"), ".");
  field.setAttribute("aria-describedby", reading.id);
  /** @type {string | undefined} The reading on show, which is always that of the text in the field. */
  let shown;

  /** @param {Reply} [reply]  to a preview of the text in the field */
  function draw(reply) {
    shown = reply?.notices?.[0].text;
    setText(reading, shown ?? reply?.message ?? "…");
    reading.classList.toggle("unread", !shown);
    reading.hidden = !field.value.trim();
    hint.hidden = !reading.hidden;
  }

  const read = refresher(async () => {
    const line = field.value;
    if (!line.trim()) return;
    const reply = await connection.ask({ type: "press", command: { type: "roll_line", line }, preview: true });
    if (line === field.value) draw(reply);
  }, 0);

  /** @param {string} line */
  function set(line) {
    field.value = line;
    draw();
    void read();
  }

  function submit() {
    const line = field.value.trim();
    if (line) enter({ command: { type: "roll_line", line, shown }, text: line });
    set("");
  }

  field.addEventListener("input", () => {
    draw();
    void read();
  });
  field.addEventListener("keydown", ({ key }) => key === "Escape" && set(""));
  draw();
  return {
    root: form("roll-line", submit, field, reading, hint),
    refresh: read,

    /** @param {string} line */
    putBack(line) {
      set(line);
      field.focus();
    },
  };
}
