// The probes that roll. The service reads each message as it would in play.
/** @import {Probes, Seen} from "../../widgets/check/probes.mjs" */
/** @import {TestTable} from "./test-table.mjs" */
import { latest } from "../../widgets/index.mjs";
import { playsIronsworn } from "../sheets/actors.mjs";
import { messageFrame } from "../chat/messages.mjs";
import { isTest } from "./test-table.mjs";

const STAT = 2;
const LOOKED_AT = 100; // of the newest messages

/** @typedef {Record<"check" | "save" | "attack", (actor: any) => unknown>} OwnRolls  A system's own ways to roll, with no dialog. */

/** @type {OwnRolls} Up to version 3 it had other names, and no activities. */
const dnd5e = {
  check: (actor) => actor.rollAbilityCheck?.({ ability: "str" }, { configure: false }) ?? actor.rollAbilityTest("str", { fastForward: true }),
  save: (actor) => actor.rollSavingThrow?.({ ability: "dex" }, { configure: false }) ?? actor.rollAbilitySave("dex", { fastForward: true }),
  async attack(actor) {
    const hasActivities = parseInt(game.system.version) >= 4;
    const weapon = { name: actor.name, type: "weapon", system: hasActivities ? {} : { actionType: "mwak" } };
    const [item] = await actor.createEmbeddedDocuments("Item", [weapon]);
    return hasActivities ? item.system.activities.contents[0].rollAttack({}, { configure: false }) : item.rollAttack({ fastForward: true });
  },
};

/** @type {OwnRolls} Every character has an unarmed strike. */
const pf2e = {
  check: (actor) => actor.skills.athletics.roll({ skipDialog: true }),
  save: (actor) => actor.saves.reflex.roll({ skipDialog: true }),
  attack(actor) {
    // A strike has no `skipDialog`. Shift turns the user's own choice of a dialog round.
    const event = new PointerEvent("click", { shiftKey: game.user.settings?.showCheckDialogs });
    return actor.system.actions[0].variants[0].roll({ event });
  },
};

/** @type {Record<string, OwnRolls | undefined>} */
const SYSTEMS = { dnd5e, pf2e, sf2e: pf2e };

/** @type {Probes<TestTable>} */
export const ROLLS = {
  d20: async (table) => (playsIronsworn() ? undefined : toRead(await table.plainRoll(), "d20")),
  check: (table) => ownRoll(table, "check"),
  save: (table) => ownRoll(table, "save"),
  attack: (table) => ownRoll(table, "attack"),

  async move(table) {
    if (!playsIronsworn()) return;
    const { IronswornRoll, IronswornRollMessage } = CONFIG.IRONSWORN.applications;
    const message = await table.messageOf(({ id }) =>
      new IronswornRollMessage(new IronswornRoll({ actorId: id, stat: { source: "edge", value: STAT } })).createOrUpdate(),
    );
    return toRead(message, "move", { bonus: STAT });
  },

  recent() {
    const messages = game.messages.contents.slice(-LOOKED_AT).filter((message) => !isTest(message));
    return latest(messages.flatMap((message) => messageFrame(message) ?? []));
  },
};

/**
 * @param {TestTable} table
 * @param {keyof OwnRolls} kind
 */
async function ownRoll(table, kind) {
  const rolls = SYSTEMS[game.system.id];
  if (rolls) return toRead(await table.messageOf(rolls[kind]), kind);
  return playsIronsworn() ? undefined : { saw: "unknown_system" };
}

/**
 * @param {ChatMessage | undefined} message
 * @param {string} kind
 * @param {object} [numbers]
 * @returns {Seen}
 */
function toRead(message, kind, numbers = { total: message?.rolls[0]?.total }) {
  if (!message) return { saw: "no_message" };
  // One that play would not even forward is sent all the same, so that the report has its shape.
  const frame = messageFrame(message);
  const whole = { type: "message", source: "foundry", system: game.system.id, message: message.toObject() };
  return { saw: frame ? undefined : "misread", frames: [frame ?? whole], expected: { kind, ...numbers } };
}
