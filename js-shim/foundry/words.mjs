import { WORDS, replaceWords } from "../widgets/index.mjs";

export const ID = "momentum-bridge";

/** @param {string} key  under `MOMENTUM` in lang/en.json */
export function localize(key) {
  return game.i18n.localize(`MOMENTUM.${key}`);
}

/** Replaces those of the widgets' words that the user's language translates. */
export function translateWidgets() {
  const keys = Object.keys(WORDS).filter((key) => game.i18n.has(`MOMENTUM.Widgets.${key}`));
  replaceWords(Object.fromEntries(keys.map((key) => [key, localize(`Widgets.${key}`)])));
}

/**
 * Text for a place where Foundry expects HTML. It would also roll `[[1d20]]` and follow `@UUID[…]`,
 * so each bracket gets an invisible joiner before it.
 * @param {string} text
 */
export function asHtml(text) {
  return text
    .replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`)
    .replaceAll("[", "\u2060[")
    .replaceAll("\n", "<br>");
}

/** @type {import("../widgets/viewer.mjs").Notify} */
export function notify(text, tone) {
  ui.notifications.notify(asHtml(text), tone === "error" ? "warning" : "info", { console: false });
}
