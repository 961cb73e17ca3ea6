// What `tap.js` can see of Roll20's own objects.

/**
 * @typedef {object} Session
 * @property {string} [game]
 * @property {boolean} [gm]
 * @property {string} [me]  this user's player id
 * @property {boolean} [feed]
 * @property {boolean} [replaying]  unknown where there is no feed
 */

/**
 * @param {string} detail
 * @param {"ask" | "say"} [event]
 */
function ask(detail, event = "ask") {
  let answer = "null";
  const receive = (/** @type {Event} */ reply) => (answer = /** @type {CustomEvent} */ (reply).detail);
  document.addEventListener("momentum-bridge:answer", receive);
  document.dispatchEvent(new CustomEvent(`momentum-bridge:${event}`, { detail }));
  document.removeEventListener("momentum-bridge:answer", receive);
  return JSON.parse(answer);
}

/** @returns {Session} */
export const session = () => ask("table") ?? {};

/** @returns {{name: string, controlledby?: string}[]} */
export const characters = () => ask("characters") ?? [];

/**
 * The journal's pictures of these characters. Of two with one name, that of a player's character is taken.
 * @param {string[]} ids  In Roll20 a character's id is its name, whatever the case and spacing.
 * @returns {Record<string, string | undefined>}
 */
export function portraits(ids) {
  const plain = (/** @type {unknown} */ name) => String(name).normalize("NFKC").trim().replace(/\s+/g, " ").toUpperCase();
  /** @type {{name: string, avatar?: string, controlledby?: string}[]} */
  const journal = ask("portraits") ?? [];
  const playedLast = journal.sort((a, b) => Number(!!a.controlledby) - Number(!!b.controlledby));
  const byName = new Map(playedLast.map(({ name, avatar }) => [plain(name), avatar]));
  return Object.fromEntries(ids.map((id) => [id, byName.get(plain(id))]));
}

/** @returns {Record<string, string>} display names, by player id */
export const players = () => ask("players") ?? {};

/**
 * Sends a line as the GM through Roll20's own function, which needs no chat box.
 * @param {string} line
 * @returns {"said" | "talking_to_self" | "unable"}  with /talktomyself on, it is not sent
 */
export const sendChat = (line) => ask(line, "say") ?? "unable";

/** The element that holds the chat's messages. */
export const chatLog = () => document.querySelector("#textchat .content");

/** @returns {"feed" | "page" | "none"} */
export const source = () => (session().feed ? "feed" : chatLog() ? "page" : "none");

/**
 * Calls `listener` with each message of the feed from now on, and returns those that came earlier.
 * @typedef {{message: Record<string, any>, replaying?: boolean}} FeedItem
 * @param {(item: FeedItem) => void} listener
 * @param {AbortSignal} signal
 * @returns {FeedItem[]}
 */
export function listenToFeed(listener, signal) {
  const pass = (/** @type {Event} */ event) => listener(JSON.parse(/** @type {CustomEvent} */ (event).detail));
  document.addEventListener("momentum-bridge:feed", pass, { signal });
  return (ask("early") ?? []).map((/** @type {string} */ copy) => JSON.parse(copy));
}
