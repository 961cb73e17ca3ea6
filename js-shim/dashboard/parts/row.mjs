/**
 * An entry as the service words it, in views/rows.py.
 *
 * @typedef {{outcome: string, before: number, after: number, why: string, line: string}} Ruling
 * @typedef {object} Row
 * @property {string} id
 * @property {string} type
 * @property {number} session
 * @property {number} at
 * @property {string} text
 * @property {number} [position]
 * @property {string} [sent_by]
 * @property {string} [character]
 * @property {string} [name]
 * @property {string} [target]
 * @property {string} [reason]
 * @property {Ruling} [now]
 * @property {Ruling} [then]
 * @property {{line: string, cause: string, position: number}[]} [told]
 * @property {string} [was]
 * @property {string[]} [notes]
 * @property {boolean} [follow_up]
 * @property {{id: string, text: string}[]} [about]
 * @property {boolean} [rolled]
 * @property {boolean} [imported]
 * @property {boolean} [npc]
 * @property {boolean} [needs_dc]
 * @property {boolean} [correction]
 * @property {boolean} [corrected]
 * @property {boolean} [undone]
 * @property {string[]} [undone_by]
 * @property {string} [head]
 * @property {Record<string, any>} [fields]
 */
import { signed } from "../../widgets/index.mjs";
import { button, element, make } from "./dom.mjs";
import { inWords, unbroken, when } from "./format.mjs";

/** @param {Row} row */
export function headline({ name, text }) {
  return name ? `${name}: ${text}` : text;
}

/**
 * One line of a log. Pressing it opens the entry.
 * @param {Row} row
 * @param {(row: Row) => void} open
 * @param {string} [cardLine]  its card's line, in place of the ruling
 */
export function drawRow(row, open, cardLine) {
  const { now } = row;
  const outcome = now?.outcome && now.outcome !== "unknown" && inWords(now.outcome);
  const details = [cardLine || outcome, row.target, !cardLine && now?.why, row.reason && `“${row.reason}”`]
    .filter(Boolean)
    .join(" · ");
  const tags = [row.npc && "NPC", row.needs_dc && "needs a DC", row.undone ? "undone" : row.corrected && "corrected"];
  const line = make(
    "button",
    "row",
    { type: "button", onclick: () => open(row) },
    element(
      "span",
      "place",
      !!row.position && element("span", "", `#${row.position} `),
      element("span", "", when(row.at)),
    ),
    element(
      "span",
      "what",
      element("span", "text", row.name && element("b", "", `${row.name} `), unbroken(row.text)),
      element(
        "span",
        "aside",
        details,
        ...tags.map((tag) => tag && element("span", `tag ${tag === "corrected" ? tag : ""}`, tag)),
      ),
    ),
    now && !row.follow_up && drawMove(now),
  );
  line.classList.toggle("undone", !!row.undone);
  line.classList.toggle("correction", !!row.correction);
  return line;
}

/**
 * The ways from a correction to what it corrects.
 * @param {Row} row
 * @param {(entry: string) => unknown} open
 */
export function drawLinks({ about }, open) {
  return about && element("div", "links", ...about.map(({ id, text }) => button(text, () => open(id), "bare")));
}

/** @param {Ruling} ruling */
function drawMove({ before, after }) {
  if (before === after) return element("span", "move", signed(after));
  return element("span", `move ${after > before ? "up" : "down"}`, `${signed(before)} → ${signed(after)}`);
}
