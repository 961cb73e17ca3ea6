// Writes the service's values to character sheets.
/** @import {ToRecord} from "./recorded-meters.mjs" */
/** @typedef {{write?: Effect[], shown?: Effect[], agreed?: ToRecord[], campaign?: string}} SheetUpdate */
import { say } from "../../link/catalogue.mjs";
import { valueAt } from "../../widgets/index.mjs";
import { PATHS } from "./actors.mjs";
import { flagChanges, metersIn } from "./recorded-meters.mjs";
import { send } from "../windows/socket.mjs";
import { ID, notify } from "../words.mjs";

/** Holds the service's latest value for each stat until `flush`, since a newer click may still be on its way there. */
export class SheetWriter {
  /** @type {Map<string, Effect>} */
  #due = new Map();

  /**
   * @param {Effect[]} effects
   * @param {Frame} [sent]  a click that the service has accepted replaces what was queued before it
   */
  queue(effects, sent) {
    for (const effect of [...metersIn(sent), ...effects]) this.#due.set(`${effect.character} ${effect.stat}`, effect);
  }

  clear() {
    this.#due.clear();
  }

  /**
   * @param {(character: string) => Actor[]} actorsOf
   * @param {string | undefined} campaign
   */
  async flush(actorsOf, campaign) {
    const due = [...this.#due.values()];
    this.clear();
    const writes = [...new Set(due.map((effect) => effect.character))].flatMap((character) => {
      const own = due.filter((effect) => effect.character === character);
      return actorsOf(character).map((actor) => writeTo(actor, own, campaign));
    });
    await Promise.allSettled(writes); // Foundry itself shows why an update failed.
  }
}

/**
 * @param {Actor} actor
 * @param {Effect[]} effects
 * @param {string | undefined} campaign
 */
async function writeTo(actor, effects, campaign) {
  const now = (/** @type {Effect} */ { stat }) => valueAt(actor, PATHS[stat] ?? "");
  if (effects.some((effect) => now(effect) === undefined)) notify(say("This game system's sheet has no place for that, so note it there by hand."), "error");
  const differing = effects.filter((effect) => ![undefined, effect.value].includes(now(effect)));
  return updateSheet(actor, { write: differing, shown: effects, agreed: effects, campaign });
}

/**
 * Writes values and records them in the flags, in one update. With no GM, each player's own browser does it.
 * @param {Actor} actor
 * @param {SheetUpdate} update
 */
export async function updateSheet(actor, update) {
  const { write = [], shown = [], agreed = [], campaign } = update;
  const values = Object.fromEntries(write.map(({ stat, value }) => [PATHS[stat], value]));
  const flags = { ...flagChanges(actor, "shown", shown, campaign), ...flagChanges(actor, "agreed", agreed, campaign) };
  const changes = { ...values, ...flags };
  if (!Object.keys(changes).length) return;
  // Every browser's hook gets these options. `suppressLog` keeps Ironsworn from announcing it in chat.
  if (actor.isOwner) return actor.update(changes, { [ID]: true, suppressLog: true });
  const owner = game.users.find((user) => user.active && actor.testUserPermission(user, "OWNER"));
  if (owner) send("write", { actor: actor.id, update }, [owner.id]);
}
