/** @import {Connection} from "../connection.mjs" */
/** @import {Row} from "./row.mjs" */
import { drawnFrom, redraw, signed } from "../../widgets/index.mjs";
import { isWithheld, openDialog } from "./dialog.mjs";
import { aside, element } from "./dom.mjs";
import { openEntry } from "./entry.mjs";
import { drawRow } from "./row.mjs";
import { refresher } from "./throttle.mjs";
import { notify } from "./toast.mjs";
import { counted } from "./format.mjs";

const STEPS = 15;

/**
 * Today's score, step by step.
 * @param {Connection} table
 * @param {string} character
 */
export async function openWhy(table, character) {
  const why = await table.query("why", { character, limit: STEPS }, notify);
  if (!why) return;
  function open(/** @type {Row} */ row) {
    dialog.close();
    void openEntry(table, row.id);
  }
  const steps = element("div", "stack");
  const { dialog, heading } = openDialog("Why", steps);
  function draw(/** @type {any} */ { character: who, start, earlier, rows, unmoved, held }) {
    const rest = [
      unmoved && `${counted(unmoved, "other roll")} moved nothing.`,
      held && `${counted(held, "blind roll")} not yet released.`,
    ];
    heading.textContent = dialog.ariaLabel = `Why ${who.name} has ${signed(who.momentum)}`;
    redraw(
      steps,
      aside(`From ${signed(start)}${earlier ? `, after ${counted(earlier, "earlier step")}` : ""}:`),
      element("ol", "rows", ...rows.map(drawStep)),
      aside(rest.filter(Boolean).join(" ")),
    );
  }
  const drawStep = (/** @type {Row} */ row) => drawnFrom(element("li", "", drawRow(row, open)), row, row.id);
  const refresh = refresher(async () => {
    const reply = await table.ask({ type: "query", ask: "why", character, limit: STEPS });
    if (reply.result) draw(reply.result);
    else if (isWithheld(reply)) dialog.close();
  });
  draw(why);
  dialog.addEventListener("refresh", refresh);
}
