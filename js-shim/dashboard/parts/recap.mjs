/** @import {Connection} from "../connection.mjs" */
import { openDialog } from "./dialog.mjs";
import { aside, button, make } from "./dom.mjs";
import { notify, statusLine } from "./toast.mjs";

/**
 * Copies a session's recap, and shows it, since a page on plain http has no clipboard.
 * @param {Connection} table
 * @param {string} [entry]  any entry of the session; by default it is the latest
 */
export function recapButton(table, entry) {
  return button("Copy recap", async () => {
    const recap = await table.query("recap", { entry }, notify);
    if (!recap) return;
    const { line, say } = statusLine();
    const text = make("textarea", "recap", { value: recap.text, readOnly: true, rows: 10, ariaLabel: "Recap" });
    openDialog("Recap", aside("For Discord or a journal. It holds only what players may see."), text, line);
    text.select();
    try {
      await navigator.clipboard.writeText(recap.text);
      say("Copied.");
    } catch {
      say("It is selected; copy it with Ctrl+C.");
    }
  });
}
