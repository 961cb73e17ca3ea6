// Writes the service's values to character sheets.
/** @import {Effect, Frame} from "../link/frames.mjs" */
import { PATHS, valueAt } from "./actors.mjs";
import { metersIn, record } from "./known.mjs";
import { send } from "./socket.mjs";
import { ID, localize, notify } from "./words.mjs";

/** The service's latest word on each value, held while a newer click could still be on its way there. */
export class Writer {
  /** @type {Map<string, Effect>} */
  #due = new Map();

  /**
   * @param {Effect[]} effects
   * @param {Frame} [sent]  a click that the service has taken outdates what was due before it
   */
  note(effects, sent) {
    for (const effect of [...metersIn(sent), ...effects]) this.#due.set(`${effect.character} ${effect.stat}`, effect);
  }

  drop() {
    this.#due.clear();
  }

  /**
   * @param {(character: string) => Actor[]} actorsOf
   * @param {string | undefined} campaign
   */
  async flush(actorsOf, campaign) {
    const due = [...this.#due.values()];
    this.drop();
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
  if (effects.some((effect) => now(effect) === undefined)) notify(localize("ByHand"), "error");
  const differing = effects.filter((effect) => ![undefined, effect.value].includes(now(effect)));
  return updateSheet(actor, { write: differing, shown: effects, agreed: effects, campaign });
}

/**
 * Writes values, and records what is known of them, in one update. With no GM, each player's own browser does it.
 * @param {Actor} actor
 * @param {{write?: Effect[], shown?: Effect[], agreed?: Effect[], campaign?: string}} update
 */
export async function updateSheet(actor, update) {
  const { write = [], shown = [], agreed = [], campaign } = update;
  const values = Object.fromEntries(write.map(({ stat, value }) => [PATHS[stat], value]));
  const changes = { ...values, ...record(actor, "shown", shown, campaign), ...record(actor, "agreed", agreed, campaign) };
  if (!Object.keys(changes).length) return;
  // Every browser's hook gets these options. `suppressLog` keeps Ironsworn from announcing it in chat.
  if (actor.isOwner) return actor.update(changes, { [ID]: true, suppressLog: true });
  const owner = game.users.find((user) => user.active && actor.testUserPermission(user, "OWNER"));
  if (owner) send("write", { actor: actor.id, update }, [owner.id]);
}
