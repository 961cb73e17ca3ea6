// Sorts chat messages just far enough to know which may leave the page. Python reads them.

/**
 * @typedef {import("../types.mjs").MessageInfo & Details} Message
 *
 * @typedef {object} Details
 * @property {string} id
 * @property {number} at
 * @property {boolean} [replaying]
 * @property {{source: "feed" | "page", hash: number}} [content]  of a Beacon card, which its sheet may overwrite
 * @property {number[]} totals  of its inline rolls
 * @property {Record<string, any>} form  as the service takes it
 */

export const OURS = "Momentum ·";
const COMMAND = /^\s*!momentum(\s|$)/i;
const SAVE_DC = /savedc|DC\W{0,4}\d/; // A card without dice may still give the DC of the next saves.
const PUSH_DIGITS = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz";

/**
 * @param {import("./roll20.mjs").FeedItem} item
 * @param {string | undefined} me
 * @returns {Message}
 */
export function fromFeed({ message, replaying }, me) {
  const { id, type, playerid } = message;
  const gm = !!me && playerid === me;
  const text = String(message.content ?? "");
  const targets = type === "whisper" || message.target ? String(message.target ?? "gm").split(",") : [];
  const toGm = targets.some((target) => target.toLowerCase() === "gm" || target === me);
  const inline = Object.values(message.inlinerolls ?? {});
  const forUs = !targets.length || toGm || gm;
  const drawnByScript = playerid === "API" && text.includes("basicdiceroll");
  const isCard = type === "advancedroll" || (!!message.rolltemplate && SAVE_DC.test(text));
  return {
    id,
    at: Number(message[".priority"]) || timeIn(id),
    kind: kindOf(text, gm, {
      hidden: type === "api" || toGm,
      dice: forUs && type !== "api" && (inline.length > 0 || /rollresult$/.test(type) || isCard || drawnByScript),
    }),
    sender: { id: playerid, name: String(message.who ?? ""), gm },
    content: type === "advancedroll" ? { source: "feed", hash: hashOf(JSON.stringify(message)) } : undefined,
    replaying,
    totals: inline.map((roll) => roll?.results?.total),
    form: message,
  };
}

/**
 * The GM's page never draws a whisper between players.
 * @param {HTMLElement} node
 * @param {import("./roll20.mjs").Session} session
 * @returns {Message}
 */
export function fromPage(node, { me, replaying }) {
  const { messageid: id = "", playerid } = node.dataset;
  const who = speakerOf(node);
  const hidden = node.matches(".private, .whisper");
  const [, direction, other] = (hidden && /^\((To|From) (.*)\)$/.exec(who)) || [];
  const whisper = !node.matches(".rollresult") && direction;
  const gm = node.matches(".you") || (!!me && playerid === me) || whisper === "To";
  const body = [...node.childNodes].filter((part) => !(part instanceof Element && part.matches(".by, .tstamp")));
  const text = body.map((part) => part.textContent).join("");
  const beacon = node.querySelector("rolltemplate, .sheetroll");
  const card = node.querySelector('[class*="sheet-rolltemplate-"]');
  const dice = !!(beacon ?? node.querySelector(".rolled, .inlinerollresult")) || SAVE_DC.test(card?.textContent ?? "");
  return {
    id,
    at: timeIn(id),
    kind: kindOf(text, gm, { hidden, dice }),
    sender: { id: playerid, name: whisper ? other : who, gm },
    content: beacon ? { source: "page", hash: hashOf(beacon.textContent ?? "") } : undefined,
    replaying,
    totals: [...node.querySelectorAll(".inlinerollresult")].map((roll) => Number(roll.textContent)),
    form: { id, html: node.outerHTML, who },
  };
}

/**
 * @param {string} text
 * @param {boolean} gm
 * @param {{hidden: boolean, dice: boolean}} is
 */
function kindOf(text, gm, { hidden, dice }) {
  if (gm && text.trimStart().startsWith(OURS)) return "ours";
  return hidden && COMMAND.test(text) ? "command" : dice ? "roll" : "other";
}

/** @param {Element} node  Only the first of a run of messages by one speaker has the name. */
function speakerOf(node) {
  for (let each = /** @type {Element | null} */ (node); each; each = each.previousElementSibling) {
    const by = each.querySelector(":scope > .by");
    if (by) return (by.textContent ?? "").trim().replace(/:$/, "");
  }
  return "";
}

/** @param {string} text */
function hashOf(text) {
  return [...text].reduce((hash, char) => (Math.imul(hash, 31) + char.charCodeAt(0)) | 0, 0);
}

/** @param {string} id  A Firebase push id starts with its time. */
function timeIn(id) {
  if (!/^-[-\w]{19}$/.test(id)) return Date.now();
  return [...id.slice(0, 8)].reduce((time, digit) => time * 64 + PUSH_DIGITS.indexOf(digit), 0);
}
