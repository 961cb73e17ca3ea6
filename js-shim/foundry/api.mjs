// What macros and other modules may use: see docs/foundry-api.md. It has only what this user's panel shows.
/** @import {Relay} from "./windows/relay.mjs" */
import { say } from "../link/catalogue.mjs";
import { characterOf } from "./sheets/actors.mjs";
import { ID } from "./words.mjs";

/** @typedef {{character: string, name: string, momentum: number, reset: number, maximum: number}} Score */

/** @type {Map<string, Readonly<Score>> | undefined} By character. There is none until the first party comes. */
let scores;
/** @type {Relay | undefined} There is none until the game is ready. */
let relay;

export const api = Object.freeze({
  scores: () => [...(scores?.values() ?? [])],

  /** @param {Actor | string} actor  or a character's id */
  score: (actor) => scores?.get(typeof actor === "string" ? actor : actor && characterOf(actor)) ?? null,

  /**
   * Does what typing the line would do.
   * @param {string} line  with or without `/mo`
   * @param {{actor?: Actor | null}} [options]  who is meant by a line that names nobody
   * @returns {Promise<{ok: boolean, message: string}>}
   */
  async run(line, { actor } = {}) {
    if (!relay) return { ok: false, message: say("Momentum Bridge is not connected. Play on: rolls count when it is back.") };
    const reply = await relay.ask({ type: "chat", text: line, speaker: actor ? characterOf(actor) : undefined });
    const ok = reply.type !== "refused";
    return { ok, message: (ok ? reply.summary : reply.message) ?? "" };
  },
});

/** @param {Relay} ready */
export function connectApi(ready) {
  relay = ready;
}

/** @param {Party} party  as this window now shows it */
export function publishScores({ seats }) {
  const earlier = scores;
  scores = new Map(
    seats.map(({ character, name, momentum, reset, maximum }) => [
      character,
      Object.freeze({ character, name, momentum, reset, maximum }),
    ]),
  );
  if (!earlier) return;
  for (const score of scores.values()) {
    const before = earlier.get(score.character)?.momentum ?? null;
    if (before !== score.momentum) Hooks.callAll(`${ID}.scoreChanged`, score, before);
  }
}
