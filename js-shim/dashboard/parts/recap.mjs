/** @import {Connection} from "../connection.mjs" */
import { say } from "../../link/catalogue.mjs";
import { copy } from "./copy.mjs";
import { openDialog } from "./dialog.mjs";
import { aside, button, element } from "./dom.mjs";
import { notify, statusLine } from "./toast.mjs";

/**
 * A button that shows a session's recap and copies it.
 * @param {Connection} connection
 * @param {string} [entry]  any entry of the session; by default it is the latest
 */
export function recapButton(connection, entry) {
  return button(say("Copy recap"), async () => {
    const recap = await connection.query("recap", { entry }, notify);
    if (!recap) return;
    const { line, say: tell } = statusLine();
    const text = element("textarea", { value: recap.text, readOnly: true, rows: 10, ariaLabel: say("Recap") });
    openDialog(say("Recap"), aside(say("For Discord or a journal. It holds only what players may see.")), text, line);
    await copy(text, tell);
  });
}
