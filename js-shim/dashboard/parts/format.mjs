import { language } from "../../link/catalogue.mjs";

/** English pages keep the browser's own way with dates. */
const locale = () => (language() === "en" ? [] : language());

/** @param {Date} moment */
export function clock(moment) {
  return moment.toLocaleTimeString(locale(), { hour: "numeric", minute: "2-digit" });
}

/**
 * The time if it was today, and otherwise the day.
 * @param {number} at  milliseconds since 1970
 */
export function when(at) {
  const [moment, today] = [new Date(at), new Date()];
  if (moment.toDateString() === today.toDateString()) return clock(moment);
  const year = moment.getFullYear() === today.getFullYear() ? undefined : "numeric";
  return moment.toLocaleDateString(locale(), { day: "numeric", month: "short", year });
}

/** @param {number} at */
export function day(at) {
  return new Date(at).toLocaleDateString(locale(), { dateStyle: "medium" });
}

/** @param {number} at */
export function inFull(at) {
  return new Date(at).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} code  such as `strong_hit` */
export const inWords = (code) => capitalized(code.replaceAll("_", " "));

/**
 * Keeps a short bracket, such as a die, on one line.
 * @param {string} text
 */
export function unbroken(text) {
  return text.replace(/\([^()]{1,12}\)/g, (bracket) => bracket.replaceAll(" ", "\u00a0"));
}
