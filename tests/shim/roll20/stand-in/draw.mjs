// Messages as Roll20's chat draws them.
/** @import {Message} from "./macro.mjs" */
import { BUTTON } from "./macro.mjs";

const escaped = (/** @type {string} */ text) => text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);
const div = (/** @type {string} */ name, /** @type {string} */ inside = "") => `<div class="${name}">${inside}</div>`;

/** @type {Record<string, (fields: Record<string, string>) => string>} */
const TEMPLATES = {
  simple: d20Card,
  atk: d20Card,
  npcaction: ({ description }) => div("sheet-desc", description),
  npc: ({ rname, name, r1 }) =>
    div("sheet-row sheet-header", rname) + div("sheet-row sheet-subheader", name) + div("sheet-row", r1),
  ironsworn_moves: ({ header, name, action, challenge1, challenge2 }) =>
    div("sheet-subheader", header) + div("sheet-roll-name", name) + div("sheet-result", action + challenge1 + challenge2),
};

/** @param {Record<string, string>} fields */
function d20Card({ r1, r2, always, rname, charname }) {
  const result = always ? div("sheet-adv", r1) + div("sheet-adv", r2) : div("sheet-solo", r1);
  const name = charname ? div("sheet-charname", `<span>${charname}</span>`) : "";
  return div("sheet-container", div("sheet-result", result) + div("sheet-label", `<span>${rname}</span>`) + name);
}

/** @param {Message} message */
function typedRoll({ origRoll, content }) {
  const { rolls, total } = JSON.parse(content);
  const terms = rolls.map((/** @type {Message} */ { sides, results, expr }) =>
    sides ? div("dicegrouping", `(${div(`diceroll d${sides}`, div("didroll", results[0].v))})`) : expr,
  );
  return div("formula", `rolling ${origRoll}`) + div("formula formattedformula", terms.join("")) + div("rolled", total);
}

/** @param {Message} message */
function text({ type, content, inlinerolls, rolltemplate }) {
  if (type === "advancedroll") return div("sheetroll", content);
  const linked = content.split(BUTTON).map((/** @type {string} */ part, /** @type {number} */ index, /** @type {string[]} */ all) =>
    [escaped(part), `<a href="#" data-sends="${escaped(all[index + 1] ?? "")}">${escaped(part)}</a>`, ""][index % 3],
  );
  const html = linked.join("").replace(/\$\[\[(\d+)\]\]/g, (/** @type {string} */ _, /** @type {number} */ index) => {
    const { expression, results } = inlinerolls[index];
    const terms = results.rolls.map((/** @type {Message} */ { results, expr }) =>
      results ? `(<span class="basicdiceroll">${results[0].v}</span>)` : expr,
    );
    const title = escaped(`Rolling ${expression} = ${terms.join("")}`);
    return `<span class="inlinerollresult showtip" title="${title}">${results.total}</span>`;
  });
  if (!rolltemplate) return html;
  const fields = Object.fromEntries([...html.matchAll(/\{\{(\w+)=(.*?)\}\}/g)].map(([, key, value]) => [key, value]));
  return div(`sheet-rolltemplate-${rolltemplate}`, TEMPLATES[rolltemplate](fields));
}

let lastBy = "";

/**
 * The message's markup for this user, or nothing if it is not theirs to see.
 * @param {Message} message
 * @param {{id: string, gm: boolean}} user
 */
export function draw(message, user) {
  const { id, type, who, playerid, target, target_name: targetName } = message;
  const [mine, typed, blind] = [playerid === user.id, type.endsWith("rollresult"), type.includes("secret")];
  const to = typed && type !== "rollresult" ? "gm" : (target ?? message.whisper);
  const received = to === user.id || (to === "gm" && user.gm);
  if (type === "api" || (to && !received && (!mine || blind))) return "";

  const by = type === "whisper" ? (mine ? `(To ${targetName})` : `(From ${who})`) : who;
  const head = by === lastBy && !to ? "" : `${div("spacer") + div("avatar")}<span class="tstamp">8:00PM</span><span class="by">${escaped(by)}:</span>`;
  lastBy = by;
  const classes = ["message", typed ? "rollresult" : type, to && "private", blind && "secret", mine && "you"];
  return `<div class="${classes.filter(Boolean).join(" ")}" data-messageid="${id}"${typed ? ` data-playerid="${playerid}"` : ""}>${head}${typed ? typedRoll(message) : text(message)}</div>`;
}
