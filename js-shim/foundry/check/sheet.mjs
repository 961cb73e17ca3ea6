// The probes that write to the test actor's sheet. The service reads the sheet back.
/** @import {Probes} from "../../widgets/check/probes.mjs" */
/** @import {TestTable} from "./test-table.mjs" */
import { eventually, valueAt } from "../../widgets/index.mjs";
import { PATHS, describeMeters, describeSheet, playsIronsworn } from "../sheets/actors.mjs";
import { actorFrame } from "../sheets/sheets.mjs";
import { updateSheet } from "../sheets/writer.mjs";

const STATUS = "prone";

/** @type {Probes<TestTable>} */
export const SHEET = {
  async status(table) {
    if (playsIronsworn()) return;
    if (!Object.values(CONFIG.statusEffects).some(({ id }) => id === STATUS)) return { saw: "unknown_system" };
    const actor = await table.actor();
    await actor.toggleStatusEffect(STATUS);
    return { frames: [frameOf(actor)], expected: { condition: STATUS } };
  },
  exhaustion: (table) => (game.system.id === "dnd5e" ? write(table, { exhaustion: 2 }) : undefined),
  meters: (table) => (playsIronsworn() ? write(table, { momentum: 7, health: 3, spirit: 4 }) : undefined),
};

/**
 * @param {TestTable} table
 * @param {Record<string, number>} stats
 */
async function write(table, stats) {
  const actor = await table.actor();
  const effects = Object.entries(stats).map(([stat, value]) => ({ character: actor.id, stat, value }));
  await updateSheet(actor, { write: effects });
  // dnd5e takes a second step, through an effect.
  await eventually(() => effects.every(({ stat, value }) => valueAt(actor, PATHS[stat]) === value));
  return { frames: [frameOf(actor)], expected: { stats } };
}

/** @param {Actor} actor */
function frameOf(actor) {
  const sheet = describeSheet(actor);
  return actorFrame({ ...sheet, system: { ...sheet.system, ...describeMeters(actor) } });
}
