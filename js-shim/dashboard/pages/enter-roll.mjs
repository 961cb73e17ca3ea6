/** @import {Connection} from "../connection.mjs" */
import { panel } from "../parts/dom.mjs";
import { resultLine } from "./result-line.mjs";
import { rollForm } from "./roll-form.mjs";
import { rollLine } from "./roll-line.mjs";
import { unsentRolls } from "./unsent-rolls.mjs";

/**
 * The panel for real dice: a line for the keyboard, a form for mouse and touch, and how the last roll came out.
 * @param {Connection} connection
 * @param {Forms} forms
 */
export function enterRoll(connection, forms) {
  const result = resultLine(connection);
  const unsent = unsentRolls(
    connection,
    ({ id, text }, reply) => result.show(id, text, reply),
    ({ text, values }) => (values ? form.putBack(values) : line.putBack(text)),
  );
  const line = rollLine(connection, forms.line, unsent.enter);
  const form = rollForm(forms, unsent.enter);
  const root = panel("Enter a roll", !!forms.line && line.root, form.root, unsent.root, result.line);

  function refresh() {
    root.hidden = !connection.party.seats.length;
    form.offer(connection.party.seats);
    unsent.refresh();
    void line.refresh();
    void result.refresh();
  }
  return { root, refresh };
}
