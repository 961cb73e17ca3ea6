// The last value of a sheet's meters or its exhaustion, recorded in the actor's flags so that it outlasts a reload and
// every browser has it. The service decides what a difference from it means.
import { valueAt } from "../../widgets/index.mjs";
import { METERS, PATHS } from "./actors.mjs";
import { isForwarded, madeAt, newestTime } from "../chat/messages.mjs";
import { ID } from "../words.mjs";

/**
 * @typedef {"shown" | "agreed"} Kind
 *   `shown` is the value that was last written or reported. `agreed` is the service's after the latest write or answered report.
 *
 * @typedef {object} Recorded
 * @property {number} value
 * @property {number} [onSheet]  what the sheet showed then, which may lag behind an agreed value
 * @property {number} at  when the chat had last changed
 * @property {string | null} campaign  the one that it was recorded for; null if the pairing had yet to reach one
 *
 * @typedef {Effect & {onSheet?: number, at?: number}} ToRecord  By default the sheet shows the value, as of now.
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
    const recorded = recordedMeter(actor, kind, meter, campaign);
    return at === undefined ? undefined : { value: recorded?.onSheet ?? recorded?.value, at };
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
 * @param {ToRecord[]} values
 * @param {string | undefined} campaign
 * @returns {Record<string, Recorded>}
 */
export function flagChanges(actor, kind, values, campaign) {
  const now = newestTime();
  const changes = values.flatMap(({ stat, value, onSheet = value, at = now }) => {
    const record = { value, onSheet, at, campaign: campaign ?? null };
    const before = recordedMeter(actor, kind, stat, campaign);
    const isRecorded = before && Object.entries(record).every(([key, each]) => valueAt(before, key) === each);
    const hasPlace = valueAt(actor, PATHS[stat] ?? "") !== undefined;
    return hasPlace && !isRecorded ? [[`flags.${ID}.${kind}.${stat}`, record]] : [];
  });
  return Object.fromEntries(changes);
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
 * The service's value of each meter that a frame reported. None for a value that was only sent again for a backup.
 * @param {Frame} sent
 * @param {Reply} reply
 * @param {number} at
 * @returns {ToRecord[]}
 */
export function metersAgreed(sent, { type, effects = [] }, at) {
  if (type === "refused" || !sent.actor?.known) return [];
  return metersIn(sent).map(({ character, stat, value }) => {
    const corrected = effects.findLast((effect) => effect.character === character && effect.stat === stat);
    return { character, stat, value: corrected?.value ?? value, onSheet: value, at };
  });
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
