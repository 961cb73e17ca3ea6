/** @import {Button, Card} from "../../link/frames.mjs" */
/** @import {Connection} from "../connection.mjs" */
/** @import {Row} from "../parts/row.mjs" */
/** @typedef {{label: string, rows: Row[], buttons: Button[], cards: Card[]}} Group */
import { drawButtons } from "../../widgets/index.mjs";
import { aside, button, drawList, element, kbd, make, panel } from "../parts/dom.mjs";
import { openEntry } from "../parts/entry.mjs";
import { refresher } from "../parts/throttle.mjs";
import { counted, unbroken, when } from "../parts/format.mjs";
import { linkTo } from "../route.mjs";

const GROUPS = 12;
const MOST_CARDS = 200; // in one query

/** @param {Connection} table */
export function openRollsPage(table) {
  const [list, more] = [element("ol", "stack groups"), aside()];
  const rules = make("a", "", { href: linkTo({ page: "rules" }) }, "usual DC");
  const none = panel(
    "Nothing is waiting",
    aside("Rolls that have no DC gather here. With a ", rules, ", they never have to wait."),
  );
  const fields = () => [...list.querySelectorAll("input")];
  /** @type {number | undefined} The place of the field that gets the keyboard after the next drawing. */
  let next = matchMedia("(hover: hover)").matches ? 0 : undefined;

  const refresh = refresher(async () => {
    const open = await table.query("open_rolls", { limit: GROUPS });
    if (!open) return;
    /** @type {Group[]} */
    const groups = open.groups;
    const entries = groups.flatMap(({ rows }) => rows.map(({ id }) => id)).slice(0, MOST_CARDS);
    /** @type {Card[]} */
    const cards = (await table.query("cards", { entries }))?.cards ?? [];
    for (const group of groups) group.cards = cards.filter(({ entry }) => group.rows.some(({ id }) => id === entry));
    const at = [...list.children].findIndex((group) => group.contains(document.activeElement));
    drawList(
      list,
      groups,
      ({ rows }) => rows[rows.length - 1].id,
      (group) => drawGroup(table, group),
    );
    if (at >= 0 && !list.contains(document.activeElement)) next = at;
    if (next !== undefined) (fields()[next] ?? fields().at(-1))?.focus();
    next = undefined;
    none.hidden = groups.length > 0;
    more.textContent = open.more ? `${counted(open.total, "roll")} in all. Older ones appear as you settle these.` : "";
  });

  list.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    fields()[fields().indexOf(event.target) + step]?.focus();
  });
  none.hidden = true;
  void refresh();
  const keys = element(
    "p",
    "aside keys",
    "Type a DC and press ",
    kbd("Enter"),
    ". ",
    kbd("↑"),
    " ",
    kbd("↓"),
    " move between groups.",
  );
  const lead = aside("One DC settles a whole group. A roll that you leave just stays open.");
  return {
    root: element(
      "div",
      "narrow stack",
      element("div", "", element("h1", "", "Needs a DC"), lead, keys),
      none,
      list,
      more,
    ),
    refresh,
  };
}

/**
 * A DC goes to the whole group, and a verdict to one roll.
 * @param {Connection} table
 * @param {Group} group
 */
function drawGroup(table, { label, rows, buttons, cards }) {
  const shown = (/** @type {Button[]} */ some) =>
    drawButtons(
      some.map((each) => ({ ...each, quiet: false })),
      table.viewer,
    );
  const forAll = buttons
    .filter(({ field, command }) => field || command?.dc)
    .map((each) => (each.field ? { ...each, title: `${each.label} for ${label}` } : each));
  const rolls = rows.toReversed().map((row) => {
    const verdicts = cards.find(({ entry }) => entry === row.id)?.buttons?.filter(({ command }) => command?.verdict);
    const what = button("", () => openEntry(table, row.id), "bare");
    what.append(element("b", "", row.name), ` ${unbroken(row.text)}`);
    return element("li", "", what, shown(verdicts ?? []));
  });
  const about = element(
    "div",
    "",
    element("h2", "", label),
    aside(`${counted(rows.length, "roll")} · ${when(rows[0].at)}`),
  );
  return element("li", "panel group", element("div", "heading", about, shown(forAll)), element("ul", "", ...rolls));
}
