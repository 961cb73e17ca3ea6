// Writes the service's values to character sheets.
/** @import {Effect, Frame} from "../link/frames.mjs" */
import { PATHS, valueAt } from "./actors.mjs";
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
    const clicks = Object.keys(PATHS).flatMap((stat) => {
      const value = sent?.type === "actor" && stat !== "exhaustion" ? valueAt(sent.actor, PATHS[stat]) : undefined;
      return value === undefined ? [] : [{ character: sent?.actor._id, stat, value }];
    });
    for (const effect of [...clicks, ...effects]) this.#due.set(`${effect.character} ${effect.stat}`, effect);
  }

  drop() {
    this.#due.clear();
  }

  /** @param {(character: string) => Actor[]} actorsOf */
  async flush(actorsOf) {
    const due = [...this.#due.values()];
    this.drop();
    const writes = [...new Set(due.map((effect) => effect.character))].flatMap((character) => {
      const own = due.filter((effect) => effect.character === character);
      return actorsOf(character).map((actor) => writeTo(actor, own));
    });
    await Promise.allSettled(writes); // Foundry itself shows why an update failed.
  }
}

/**
 * @param {Actor} actor
 * @param {Effect[]} effects
 */
export async function writeTo(actor, effects) {
  const now = (/** @type {Effect} */ { stat }) => valueAt(actor, PATHS[stat] ?? "");
  if (effects.some((effect) => now(effect) === undefined)) notify(localize("ByHand"), "error");
  const differing = effects.filter((effect) => ![undefined, effect.value].includes(now(effect)));
  if (!differing.length) return;
  if (actor.isOwner) {
    const changes = Object.fromEntries(differing.map(({ stat, value }) => [PATHS[stat], value]));
    // Every browser's hook gets these options. `suppressLog` keeps Ironsworn from announcing it in chat.
    return actor.update(changes, { [ID]: true, suppressLog: true });
  }
  // With no GM, each player's own browser writes to their sheet.
  const owns = (/** @type {User} */ user) => user.active && actor.testUserPermission(user, "OWNER");
  const owner = game.users.find(owns);
  if (owner) send("write", { actor: actor.id, effects: differing }, [owner.id]);
}
