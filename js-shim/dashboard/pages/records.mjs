/** @import {Notify} from "../../widgets/viewer.mjs" */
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

/** @param {Connection} connection */
export function openExports(connection) {
  const { line, say } = statusLine();
  const choices = EXPORTS.map(({ label, about, ...asked }) =>
    element("li", "", button(label, () => save(connection, asked, say)), aside(about)),
  );
  const recap = element("li", "", recapButton(connection), aside("The latest session in a few lines, for the players."));
  openDialog("Export", element("ul", "exports", ...choices, recap), line);
}

/**
 * @param {Connection} connection
 * @param {object} asked
 * @param {Notify} say
 */
async function save(connection, asked, say) {
  say("Writing…");
  const texts = [];
  /** @type {Answers["export"] | undefined} */
  let part;
  do {
    part = await connection.query("export", { ...asked, cursor: part?.cursor }, say);
    if (!part) return;
    texts.push(new Blob([part.text]));
  } while (part.cursor);
  download(part.filename, new Blob(texts, { type: part.media_type }));
  say(`Saved ${part.filename}.`);
}

/**
 * @param {Connection} connection
 * @param {Notify} say
 */
export function verifyButton(connection, say) {
  async function verify() {
    say("Checking…");
    const chain = await connection.query("verify", {}, say);
    if (chain) say(chain.message + (chain.head ? ` Its head hash is ${chain.head}.` : ""), chain.ok ? "info" : "error");
  }
  return button("Verify", verify, { title: "Check that no stored entry has been changed" });
}
