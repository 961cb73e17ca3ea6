export const ID = "momentum-bridge";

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
