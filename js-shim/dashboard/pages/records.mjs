/** @import {Viewer} from "../../widgets/viewer.mjs" */
/** @import {Connection} from "../connection.mjs" */
import { openDialog } from "../parts/dialog.mjs";
import { aside, button, download, element } from "../parts/dom.mjs";
import { recapButton } from "../parts/recap.mjs";
import { statusLine } from "../parts/toast.mjs";

const EXPORTS = [
  { label: "Report", about: "One web page with the charts, sessions and corrections.", format: "html" },
  { label: "Report for players", about: "The same, with no DCs, blind rolls or NPCs.", format: "html", players: true },
  { label: "Spreadsheet", about: "A row for each entry, as CSV.", format: "csv" },
  { label: "Whole log", about: "Every entry exactly as it is stored, as JSON Lines.", format: "jsonl" },
];

/** @param {Connection} table */
export function openExports(table) {
  const { line, say } = statusLine();
  const choices = EXPORTS.map(({ label, about, ...asked }) =>
    element(
      "li",
      "",
      button(label, () => save(table, asked, say)),
      aside(about),
    ),
  );
  const recap = element("li", "", recapButton(table), aside("The latest session in a few lines, for the players."));
  openDialog("Export", element("ul", "exports", ...choices, recap), line);
}

/**
 * @param {Connection} table
 * @param {object} asked
 * @param {Viewer["notify"]} say
 */
async function save(table, asked, say) {
  say("Writing…", "info");
  const texts = [];
  let part;
  do {
    part = await table.query("export", { ...asked, cursor: part?.cursor }, say);
    if (!part) return;
    texts.push(new Blob([part.text]));
  } while (part.cursor);
  download(part.filename, new Blob(texts, { type: part.media_type }));
  say(`Saved ${part.filename}.`, "info");
}

/**
 * @param {Connection} table
 * @param {Viewer["notify"]} say
 */
export function verifyButton(table, say) {
  const verify = button("Verify", async () => {
    say("Checking…", "info");
    const chain = await table.query("verify", {}, say);
    if (chain)
      say(chain.head ? `${chain.message} Its head hash is ${chain.head}.` : chain.message, chain.ok ? "info" : "error");
  });
  verify.title = "Check that no stored entry has been changed";
  return verify;
}
