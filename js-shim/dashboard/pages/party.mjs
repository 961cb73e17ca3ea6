/** @import {Card} from "../../link/frames.mjs" */
/** @import {Connection} from "../connection.mjs" */
/** @import {Forms} from "../parts/form.mjs" */
/** @import {Row} from "../parts/row.mjs" */
import { drawButtons, drawParty, redraw } from "../../widgets/index.mjs";
import { button, drawList, element, panel } from "../parts/dom.mjs";
import { openEntry } from "../parts/entry.mjs";
import { BRIEF_REST, refresher } from "../parts/throttle.mjs";
import { recapButton } from "../parts/recap.mjs";
import { drawRow } from "../parts/row.mjs";
import { openWhy } from "../parts/why.mjs";
import { newCharacterForm, rollForm } from "./roll-form.mjs";

const LATEST = 8;

/**
 * @param {Connection} table
 * @param {Forms} [forms]  the GM's alone
 */
export function partyPage(table, forms) {
  const [party, latest] = [element("div", "party"), element("ol", "rows")];
  const roll = forms && rollForm(table, forms);
  const lately = panel("Latest", latest);
  const key = element(
    "p",
    "aside key",
    ...[
      ["low", "low zone"],
      ["reset", "reset"],
      ["lost", "above the maximum"],
    ].map(([mark, name]) => element("span", "", element("span", `swatch ${mark}`), name)),
  );

  const drawLatest = refresher(async () => {
    const page = await table.query("log", { limit: LATEST });
    /** @type {Row[]} */
    const rows = page?.rows ?? [];
    /** @type {Card[]} */
    const cards = (await table.query("cards", { entries: rows.map(({ id }) => id) }))?.cards ?? [];
    if (table.status.state !== "connected") return;
    lately.hidden = !rows.length;
    const items = rows.map((row) => ({ row, card: cards.find(({ entry }) => entry === row.id) }));
    drawList(
      latest,
      items,
      ({ row }) => row.id,
      ({ row, card }) => drawLately(table, row, card),
    );
  }, BRIEF_REST);

  function refresh() {
    const noSeats = table.gm
      ? "Nobody is here yet. Characters join with their first roll, or add them below."
      : "No scores to show yet.";
    const drawn = drawParty(table.party, { ...table.viewer, words: { noSeats } });
    drawn.querySelectorAll(".mo-heading").forEach((heading, index) => {
      const { character, name } = table.party.seats[index];
      const why = button("Why?", () => openWhy(table, character), "bare why");
      why.ariaLabel = `Why ${name} has this score`;
      heading.append(why);
    });
    redraw(party, drawn);
    key.hidden = !table.party.seats.length;
    roll?.refresh();
    void drawLatest();
  }
  lately.hidden = true;
  refresh();
  const root = element(
    "div",
    "columns",
    element("h1", "unseen", "Party"),
    element("div", "stack", party, element("div", "heading", key, forms && newCharacterForm(table))),
    element("div", "stack", roll?.root, lately),
  );
  return { root, refresh };
}

/**
 * With the buttons that are waiting for someone, such as a choice. The rest are in the entry.
 * @param {Connection} table
 * @param {Row} row
 * @param {Card} [card]
 */
function drawLately(table, row, card) {
  // A contest has a row of its own, so its rolls do not repeat its buttons.
  const contested = row.rolled && card?.buttons?.some(({ shows }) => shows);
  const waiting = card?.buttons?.filter(
    ({ quiet, shows, command }) =>
      !quiet && !shows && !row.undone && !(contested && ["undo", "replay"].includes(command?.type)),
  );
  return element(
    "li",
    card?.loud ? "loud" : "",
    drawRow(row, () => openEntry(table, row.id), card?.matters ? card.line : ""),
    drawButtons(waiting, table.viewer),
    table.gm && row.type === "end_session" && !row.undone && recapButton(table, row.id),
  );
}
