// "Check this game" in Foundry. To check one more thing, add a probe here and its outcomes in the service.
/** @import {Bridge} from "../bridge.mjs" */
import { runProbes } from "../../widgets/index.mjs";
import { ID } from "../words.mjs";
import { DIALOG } from "./dialog.mjs";
import { INTERFACE } from "./interface.mjs";
import { ROLLS } from "./rolls.mjs";
import { SHEET } from "./sheet.mjs";
import { TestTable } from "./test-table.mjs";

const PROBES = { ...INTERFACE, ...ROLLS, ...DIALOG, ...SHEET };

/**
 * @param {Bridge} bridge
 * @returns {Promise<Reply>}
 */
export async function checkGame({ relay, cards }) {
  // Nothing is made unless the service is there to read it.
  const reached = await relay.ask({ type: "query", ask: "party" });
  if (!reached.result) return reached;
  const table = new TestTable(cards);
  const observations = [...(await runProbes(PROBES, table)), ...(await runProbes({ tidy }, table))];
  const versions = {
    module: game.modules.get(ID).version,
    foundry: game.release.version,
    [game.system.id]: game.system.version,
    browser: navigator.userAgent,
  };
  const active = game.modules.filter((module) => module.active).map(({ id, version }) => [id, String(version)]);
  return relay.ask({ type: "query", ask: "check", source: "foundry", versions, modules: Object.fromEntries(active), observations });
}

/** @param {TestTable} table */
async function tidy(table) {
  return { saw: (await table.close()) ? "removed" : "left" };
}
