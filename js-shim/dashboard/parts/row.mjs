import { say } from "../../link/catalogue.mjs";
import { signed } from "../../widgets/index.mjs";
import { button, element } from "./dom.mjs";
import { capitalized, unbroken, when } from "./format.mjs";

/** @param {Row} row */
export function headline({ name, text }) {
  return name ? `${name}: ${text}` : text;
}

/**
 * One line of a log. Pressing it opens the entry.
 * @param {Row} row
 * @param {(entry: string) => unknown} open
 * @param {string} [cardLine]  its card's line, in place of the ruling
 */
export function drawRow(row, open, cardLine) {
  const { now } = row;
  const outcome = now?.outcome && now.outcome !== "unknown" && capitalized(now.outcome_name ?? "");
  const details = [cardLine || outcome, row.target, !cardLine && now?.why, row.reason && `“${row.reason}”`]
    .filter(Boolean)
    .join(" · ");
  const tags = [row.npc && say("NPC"), row.needs_dc && say("needs a DC"), row.undone && say("undone")]
    .map((tag) => tag && element("span", "tag", tag));
  if (row.corrected && !row.undone) tags.push(element("span", "tag corrected", say("corrected")));
  const position = !!row.position && element("span", "", `#${row.position} `);
  const text = element("span", "text", row.name && element("b", "", `${row.name} `), unbroken(row.text));
  const line = element(
    "button",
    { className: "row", type: "button", onclick: () => open(row.id) },
    element("span", "place", position, element("span", "", when(row.at))),
    element("span", "what", text, element("span", "aside", details, ...tags)),
    now && !row.follow_up && drawMove(now),
  );
  line.classList.toggle("undone", !!row.undone);
  line.classList.toggle("correction", !!row.correction);
  return line;
}

/**
 * Links from a correction to the entries that it corrects.
 * @param {Row} row
 * @param {(entry: string) => unknown} open
 */
export function drawLinks({ about }, open) {
  return about && element("div", "links", ...about.map(({ id, text }) => button(text, () => open(id), "bare")));
}

/** @param {Said} ruling */
function drawMove({ before, after }) {
  if (before === after) return element("span", "move", signed(after));
  return element("span", `move ${after > before ? "up" : "down"}`, `${signed(before)} → ${signed(after)}`);
}
