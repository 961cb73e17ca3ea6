// Whatever goes into Roll20's chat box runs as a macro.

const BREAK = "\u200b"; // Invisible. An HTML entity would not do: some of Roll20's passes decode them.

/**
 * The text on one line, with nothing in it that Roll20 would run, roll, look up or format.
 * It must not start a line, where `/` and `!` are commands.
 * @param {string} text
 */
export function inert(text) {
  return text
    .trim()
    .replace(/\s*[\n\v\f\r\u0085\u2028\u2029]\s*/g, " | ")
    .replace(/[{}]/g, `${BREAK}$&${BREAK}`)
    .replace(/[[\]#<&%]/g, `$&${BREAK}`)
    .replaceAll("*", "∗")
    .replaceAll("`", "'");
}

/**
 * The start of a line that only this person sees, or null if the name cannot safely be written there.
 * @param {string} name
 */
export function whisperTo(name) {
  return name && !name.includes('"') && inert(name) === name ? `/w "${name}" ` : null;
}

/**
 * A chat button that sends a command for whoever clicks it.
 * @param {Offer} offer
 * @param {boolean} hasFeed  without the feed, only a whisper reaches the GM's page
 */
export function chatButton({ label, line }, hasFeed) {
  // The line is run as a macro once more when it is clicked, so it keeps only what cannot be syntax.
  const words = line.replace(/[^\p{L}\p{M}\p{N}'’.,-]+/gu, " ").trim();
  return `[${inert(label)}](!${hasFeed ? "" : "&#13;/w gm !"}momentum ${words})`;
}
