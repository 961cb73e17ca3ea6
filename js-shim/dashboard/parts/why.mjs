/** @import {Connection} from "../connection.mjs" */
import { say, sayCount } from "../../link/catalogue.mjs";
import { drawnFrom, redraw, signed } from "../../widgets/index.mjs";
import { keepCurrent, openDialog, setTitle } from "./dialog.mjs";
import { aside, element, stack } from "./dom.mjs";
import { openEntry } from "./entry.mjs";
import { drawRow } from "./row.mjs";
import { notify } from "./toast.mjs";

const STEPS = 15;

/**
 * Opens a dialog that shows how a character came to their score, step by step.
 * @param {Connection} connection
 * @param {string} character
 */
export async function openWhy(connection, character) {
  const why = await connection.query("why", { character, limit: STEPS }, notify);
  if (!why || document.querySelector("dialog[open]")) return;
  function open(/** @type {string} */ entry) {
    dialog.close();
    void openEntry(connection, entry);
  }
  const steps = stack();
  const dialog = openDialog(say("Why"), steps);
  function draw(/** @type {Answers["why"]} */ { character: who, summary, start, earlier, rows, unmoved, held }) {
    const rest = [
      unmoved && sayCount("{count} other roll moved nothing.", "{count} other rolls moved nothing.", unmoved),
      held && sayCount("{count} blind roll not yet released.", "{count} blind rolls not yet released.", held),
    ];
    const score = signed(start);
    const from = earlier
      ? sayCount("From {score}, after {count} earlier step:", "From {score}, after {count} earlier steps:", earlier, { score })
      : say("From {score}:", { score });
    setTitle(dialog, say("Why {name} has {score}", { name: who.name, score: signed(who.momentum) }));
    redraw(
      steps,
      element("p", "", summary),
      aside(from),
      element("ol", "rows", ...rows.map(drawStep)),
      aside(rest.filter(Boolean).join(" ")),
    );
  }
  const drawStep = (/** @type {Row} */ row) => drawnFrom(element("li", "", drawRow(row, open)), row, row.id);
  draw(why);
  keepCurrent(dialog, connection, { ask: "why", character, limit: STEPS }, draw);
}
