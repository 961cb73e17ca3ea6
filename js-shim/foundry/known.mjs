// What is known of each Ironsworn meter. It is kept in the actor's flags, so it outlasts a reload and every
// browser has it. A meter that still shows its known value was not changed by a person.
import { belongs } from "../link/index.mjs";
import { METERS, PATHS, hasMeter, valueAt } from "./actors.mjs";
import { madeAt, newestTime } from "./messages.mjs";
import { marks } from "./rescan.mjs";
import { ID } from "./words.mjs";

/**
 * @typedef {"shown" | "agreed"} Kind
 *   `shown` is the value that was last written or reported. `agreed` is the last that was also the service's.
 *
 * @typedef {object} Known
 * @property {number} value
 * @property {number} at  when the chat had last changed
 * @property {string | null} campaign  the one that knows it; null if the pairing had yet to reach one
 */

const MOST_MOVES = 5; // The service needs only the latest that it has counted.

/**
 * @param {Actor} actor
 * @param {Kind} kind
 * @param {string} meter
 * @param {string | undefined} campaign
 * @returns {Known | undefined}
 */
export function knownOf(actor, kind, meter, campaign) {
  const known = valueAt(actor.flags, `${ID}.${kind}.${meter}`);
  return known && (known.campaign === null || known.campaign === campaign) ? known : undefined;
}

/**
 * The `known` of a frame: what each meter last showed, and the moves whose cards show the momentum since.
 * @param {Actor} actor
 * @param {string[]} meters
 * @param {string | undefined} campaign
 * @param {number} [before]  for a message, its time
 */
export function describeKnown(actor, meters, campaign, before = Infinity) {
  /** @type {Record<string, unknown>} */
  const described = {};
  for (const meter of meters) {
    const both = [knownOf(actor, "shown", meter, campaign), knownOf(actor, "agreed", meter, campaign)];
    const last = both.find((known) => known && known.at < before);
    described[meter] = last?.value;
    if (meter === "momentum") described.moves = movesBetween(actor, last?.at ?? 0, before);
  }
  return described;
}

/**
 * The changes to an actor that record these values. There are none for what is recorded already.
 * @param {Actor} actor
 * @param {Kind} kind
 * @param {{stat: string, value: number}[]} values
 * @param {string | undefined} campaign
 * @returns {Record<string, Known>}
 */
export function record(actor, kind, values, campaign) {
  const isNews = (/** @type {{stat: string, value: number}} */ { stat, value }) => {
    const known = knownOf(actor, kind, stat, campaign);
    if (known?.value !== value || known.campaign !== (campaign ?? null)) return true;
    return stat === "momentum" && movesBetween(actor, known.at, Infinity).length > 0;
  };
  const news = hasMeter(actor) ? values.filter(isNews) : [];
  const known = { at: newestTime(), campaign: campaign ?? null };
  return Object.fromEntries(news.map(({ stat, value }) => [`flags.${ID}.${kind}.${stat}`, { ...known, value }]));
}

/**
 * The meters that a frame reports.
 * @param {import("../link/frames.mjs").Frame | undefined} frame
 * @returns {import("../link/frames.mjs").Effect[]}
 */
export function metersIn(frame) {
  if (frame?.type !== "actor") return [];
  const meters = METERS.map((stat) => ({ character: frame.actor._id, stat, value: valueAt(frame.actor, PATHS[stat]) }));
  return meters.filter(({ value }) => value !== undefined);
}

/**
 * The ids of an actor's latest moves in this campaign, newest first.
 * @param {Actor} actor
 * @param {number} after
 * @param {number} before
 */
function movesBetween(actor, after, before) {
  const now = marks();
  return game.messages
    .filter((message) => message.speaker.actor === actor.id && madeAt(message) > after && madeAt(message) < before)
    .filter((message) => message.content?.includes("data-ironswornroll") && belongs(now, madeAt(message)))
    .sort((a, b) => madeAt(b) - madeAt(a))
    .slice(0, MOST_MOVES)
    .map((message) => message.id);
}
