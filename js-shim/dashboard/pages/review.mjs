/** @import {Button, Card} from "../../link/frames.mjs" */
/** @import {Connection} from "../connection.mjs" */
/** @import {Row} from "../parts/row.mjs" */
/** @typedef {{kind: string, label: string, entries: string[], rows: Row[], buttons: Button[], dismiss: Button, cards: Card[]}} Group */
import { TAKEN, drawButtons } from "../../widgets/index.mjs";
import { aside, button, drawList, element, kbd, make, panel } from "../parts/dom.mjs";
import { openEntry } from "../parts/entry.mjs";
import { refresher } from "../parts/throttle.mjs";
import { counted, unbroken, when } from "../parts/format.mjs";
import { notify } from "../parts/toast.mjs";
import { linkTo } from "../route.mjs";

const GROUPS = 12;
const MOST_CARDS = 200; // in one query

/** @param {Connection} table */
export function reviewPage(table) {
  const [list, more] = [element("ol", "stack groups"), aside()];
  const rules = make("a", "", { href: linkTo({ page: "rules" }) }, "usual DC");
  const none = panel(
    "Nothing is waiting",
    aside("Likely re-rolls and contests gather here, and rolls that have no DC, unless you set a ", rules, "."),
  );
  const fields = () => [...list.querySelectorAll("input")];
  /** @type {Set<string | undefined>} The keys of the groups whose DC has been sent. */
  const sent = new Set();
  const keyOf = (/** @type {Element} */ part) => part.closest("[data-key]")?.getAttribute("data-key") ?? undefined;
  const isWaiting = (/** @type {HTMLInputElement} */ field) => !!field.value || !sent.has(keyOf(field));
  /** @type {number | undefined} The place of the field that gets the keyboard after the next drawing. */
  let next = matchMedia("(hover: hover)").matches ? 0 : undefined;

  const refresh = refresher(async () => {
    const open = await table.query("review", { limit: GROUPS });
    if (!open) return;
    /** @type {Group[]} */
    const groups = open.items;
    const entries = groups.flatMap(({ rows }) => rows.map(({ id }) => id)).slice(0, MOST_CARDS);
    /** @type {Card[]} */
    const cards = (await table.query("cards", { entries }))?.cards ?? [];
    for (const group of groups) group.cards = cards.filter(({ entry }) => group.rows.some(({ id }) => id === entry));
    const focused = document.activeElement;
    const at = [...list.children].findIndex((group) => group.contains(focused));
    const typing = focused instanceof HTMLInputElement && isWaiting(focused);
    drawList(
      list,
      groups,
      ({ kind, entries }) => `${kind}:${entries[0]}`,
      (group) => drawGroup(table, group),
    );
    if (at >= 0 && !list.contains(document.activeElement)) {
      // What is left of a DC for a group that has gone must not land in another.
      if (!typing) next = at;
      else if (focused.value) notify(`That group has been settled, so your “${focused.value}” was not used.`, "error");
    }
    for (const key of sent) if (![...list.children].some((group) => keyOf(group) === key)) sent.delete(key);
    if (next !== undefined) (fields()[next] ?? fields().at(-1))?.focus();
    next = undefined;
    none.hidden = groups.length > 0;
    more.textContent =
      open.total > groups.length ? `${counted(open.total, "item")} in all. Older ones appear as these go.` : "";
  });

  // The keyboard moves on with Enter, and not when the reply comes.
  list.addEventListener(TAKEN, ({ target }) => {
    const field = /** @type {HTMLInputElement} */ (target);
    sent.add(keyOf(field));
    if (!field.matches(":focus")) return;
    const [all, at] = [fields(), fields().indexOf(field)];
    (all.slice(at).find(isWaiting) ?? all.findLast(isWaiting))?.focus();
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
    "One DC settles a whole group: type it and press ",
    kbd("Enter"),
    ". ",
    kbd("↑"),
    " ",
    kbd("↓"),
    " move between groups.",
  );
  const lead = aside("Nothing here changes a score until you say so, and what you leave does no harm.");
  return {
    root: element(
      "div",
      "narrow stack",
      element("div", "", element("h1", "", "Review"), lead, keys),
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
function drawGroup(table, { kind, label, entries, rows, buttons, dismiss, cards }) {
  const shown = (/** @type {Button[]} */ some) =>
    drawButtons(
      some.map((each) => ({ ...each, quiet: false })),
      table.viewer,
    );
  const forAll = buttons
    .filter(({ field, command }) => kind !== "dc" || field || command?.dc)
    .map((each) => (each.field ? { ...each, title: `${each.label} for ${label}` } : each));
  const rolls = rows.toReversed().map((row) => {
    const verdicts = cards.find(({ entry }) => entry === row.id)?.buttons?.filter(({ command }) => command?.verdict);
    const what = button("", () => openEntry(table, row.id), "bare");
    what.append(element("b", "", row.name), ` ${unbroken(row.text)}`);
    return element("li", "", what, kind === "dc" && shown(verdicts ?? []));
  });
  const about = element(
    "div",
    "",
    element("h2", "", label),
    aside(`${counted(entries.length, "roll")} · ${when(rows[0].at)}`),
  );
  const heading = element("div", "heading", about, shown([...forAll, dismiss]));
  return element("li", "panel group", heading, element("ul", "", ...rolls));
}
