/** @import {Connection} from "../connection.mjs" */
/** @import {Row} from "./row.mjs" */
import { signed } from "../../widgets/index.mjs";
import { openDialog } from "./dialog.mjs";
import { aside, element } from "./dom.mjs";
import { openEntry } from "./entry.mjs";
import { drawRow } from "./row.mjs";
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
  const rest = [
    why.unmoved && `${counted(why.unmoved, "other roll")} moved nothing.`,
    why.held && `${counted(why.held, "blind roll")} not yet released.`,
  ];
  const { dialog } = openDialog(
    `Why ${why.character.name} has ${signed(why.character.momentum)}`,
    aside(`From ${signed(why.start)}${why.earlier ? `, after ${counted(why.earlier, "earlier step")}` : ""}:`),
    element("ol", "rows", ...why.rows.map((/** @type {Row} */ row) => element("li", "", drawRow(row, open)))),
    aside(rest.filter(Boolean).join(" ")),
  );
}
