// The last value of a sheet's meters or its exhaustion, recorded in the actor's flags so that it outlasts a reload and
// every browser has it. The service decides what a difference from it means.
import { valueAt } from "../../widgets/index.mjs";
import { METERS, PATHS } from "./actors.mjs";
import { isForwarded, madeAt, newestTime } from "../chat/messages.mjs";
import { ID } from "../words.mjs";

/**
 * @typedef {"shown" | "agreed"} Kind
 *   `shown` is the value that was last written or reported. `agreed` is the last that was also the service's.
 *
 * @typedef {object} Recorded
 * @property {number} value
 * @property {number} at  when the chat had last changed
 * @property {string | null} campaign  the one that it was recorded for; null if the pairing had yet to reach one
 *
 * @typedef {{value?: number, at: number}} Known  What one campaign may take from a record.
 */

const MOST_ROLLS = 20; // The service needs only the latest that it has counted.

/**
 * What is recorded of a meter, unless that was for another campaign.
 * @param {Actor} actor
 * @param {Kind} kind
 * @param {string} meter
 * @param {string | undefined} campaign
 * @returns {Recorded | undefined}
 */
export function recordedMeter(actor, kind, meter, campaign) {
  const recorded = valueAt(actor.flags, `${ID}.${kind}.${meter}`);
  return recorded && (recorded.campaign === null || recorded.campaign === campaign) ? recorded : undefined;
}

/**
 * The records of a meter, newest first. Another campaign's gives only its time: no older card shows the meter as it is.
 * @param {Actor} actor
 * @param {string} meter
 * @param {string | undefined} campaign
 * @param {Frame[]} [waiting]  in the outbox, oldest first. Each report there has the record that it replaced.
 * @returns {(Known | undefined)[]}
 */
export function recordsOf(actor, meter, campaign, waiting = []) {
  const inFlags = (/** @type {Kind} */ kind) => {
    const at = valueAt(actor.flags, `${ID}.${kind}.${meter}.at`);
    return at === undefined ? undefined : { value: recordedMeter(actor, kind, meter, campaign)?.value, at };
  };
  const replaced = waiting
    .filter((frame) => frame.type === "actor" && frame.actor?._id === actor.id)
    .map((frame) => ({ value: valueAt(frame, `actor.known.${meter}`), at: valueAt(frame, `actor.known.since.${meter}`) }))
    .filter(({ at }) => at !== undefined);
  return [inFlags("shown"), ...replaced.reverse(), inFlags("agreed")];
}

/**
 * The field `known` of a frame: what each meter last showed and since when, and the actor's latest rolls.
 * @param {Actor} actor
 * @param {string[]} meters
 * @param {(meter: string) => (Known | undefined)[]} records  newest first
 * @param {number} [before]  for a message, its time
 */
export function describeRecorded(actor, meters, records, before = Infinity) {
  const last = meters.flatMap((meter) => {
    const recorded = records(meter).find((each) => each && each.at < before);
    return recorded ? [{ meter, ...recorded }] : [];
  });
  return {
    ...Object.fromEntries(last.map(({ meter, value }) => [meter, value])),
    since: Object.fromEntries(last.map(({ meter, at }) => [meter, at])),
    moves: rollsBefore(actor, before),
  };
}

/**
 * The changes to an actor's flags that record these values. There are none for what is recorded already.
 * @param {Actor} actor
 * @param {Kind} kind
 * @param {Effect[]} values
 * @param {string | undefined} campaign
 * @returns {Record<string, Recorded>}
 */
export function flagChanges(actor, kind, values, campaign) {
  const stamp = { at: newestTime(), campaign: campaign ?? null };
  const differs = (/** @type {Effect} */ { stat, value }) => {
    const recorded = recordedMeter(actor, kind, stat, campaign);
    return recorded?.value !== value || recorded.campaign !== stamp.campaign || recorded.at !== stamp.at;
  };
  const changed = values.filter((each) => valueAt(actor, PATHS[each.stat] ?? "") !== undefined && differs(each));
  return Object.fromEntries(changed.map(({ stat, value }) => [`flags.${ID}.${kind}.${stat}`, { ...stamp, value }]));
}

/**
 * The meters that a frame reports.
 * @param {Frame | undefined} frame
 * @returns {Effect[]}
 */
export function metersIn(frame) {
  const character = frame?.type === "actor" && frame.actor?._id;
  if (!character) return [];
  const meters = METERS.map((stat) => ({ character, stat, value: valueAt(frame.actor, PATHS[stat]) }));
  return meters.filter(({ value }) => value !== undefined);
}

/**
 * The ids of an actor's latest rolls, newest first.
 * @param {Actor} actor
 * @param {number} before
 */
function rollsBefore(actor, before) {
  return game.messages
    .filter((message) => message.speaker.actor === actor.id && madeAt(message) < before && isForwarded(message))
    .sort((a, b) => madeAt(b) - madeAt(a))
    .slice(0, MOST_ROLLS)
    .map((message) => message.id);
}
