// The words that a shim or a viewer's page owns. English is the source, and `make generated` extracts it.
// A message is a whole sentence or label, written as one literal, with a named place for each value.
import { TRANSLATIONS } from "./translations.mjs";

/** @typedef {Record<string, unknown>} Places */

let spoken = "en";
/** @type {(() => void)[]} */
const listeners = [];

/** The code of the language that `say` gives. */
export const language = () => spoken;

/**
 * The nearest language that we have, or else English.
 * @param {string | undefined} code  such as a browser's `pt-PT`
 */
export function nearestLanguage(code = "") {
  const stem = (/** @type {string} */ each) => each.split("-")[0].toLowerCase();
  return code in TRANSLATIONS ? code : (Object.keys(TRANSLATIONS).find((each) => stem(each) === stem(code)) ?? "en");
}

/** @param {string | undefined} code  the language to speak from now on */
export function speak(code) {
  if (spoken === nearestLanguage(code)) return;
  spoken = nearestLanguage(code);
  for (const listener of listeners) listener();
}

/** @param {() => void} label  sets words that stay on screen. It runs now, and whenever the language changes. */
export function inEachLanguage(label) {
  listeners.push(label);
  label();
}

/**
 * The message in the present language, with its places filled.
 * @param {string} message
 * @param {Places} [places]
 */
export function say(message, places = {}) {
  return fill(TRANSLATIONS[spoken]?.messages[message]?.[0] ?? message, places);
}

/**
 * As `say`, in the plural form for this number, which also fills the place `{count}`.
 * @param {string} one
 * @param {string} many
 * @param {number} count
 * @param {Places} [places]
 */
export function sayCount(one, many, count, places = {}) {
  const { messages, plural } = TRANSLATIONS[spoken] ?? {};
  const form = messages?.[one]?.[Number(plural(count))] ?? (count === 1 ? one : many);
  return fill(form, { ...places, count: count.toLocaleString(spoken) });
}

/** @param {string} message  in a constant. This marks it for extraction; give it to `say` when it is shown. */
export function toSay(message) {
  return message;
}

/**
 * @param {string} message
 * @param {Places} places
 */
function fill(message, places) {
  return message.replace(/\{(\w+)\}/g, (place, name) => (name in places ? String(places[name] ?? "") : place));
}
