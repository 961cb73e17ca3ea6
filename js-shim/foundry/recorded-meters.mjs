// The last value of each Ironsworn meter, recorded in the actor's flags so that it outlasts a reload and every
// browser has it. A meter that still shows its recorded value was not changed by a person.
import { countsInCampaign } from "../link/index.mjs";
import { valueAt } from "../widgets/index.mjs";
import { METERS, PATHS, hasMeter } from "./actors.mjs";
import { madeAt, newestTime } from "./messages.mjs";
import { syncState } from "./rescan.mjs";
import { ID } from "./words.mjs";

/**
 * @typedef {"shown" | "agreed"} Kind
 *   `shown` is the value that was last written or reported. `agreed` is the last that was also the service's.
 *
 * @typedef {object} Recorded
 * @property {number} value
 * @property {number} at  when the chat had last changed
 * @property {string | null} campaign  the one that it was recorded for; null if the pairing had yet to reach one
 */

const MOST_MOVES = 5; // The service needs only the latest that it has counted.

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
 * The field `known` of a frame: what each meter last showed, and the moves whose cards show the momentum since.
 * @param {Actor} actor
 * @param {string[]} meters
 * @param {string | undefined} campaign
 * @param {number} [before]  for a message, its time
 */
export function describeRecorded(actor, meters, campaign, before = Infinity) {
  /** @type {Record<string, unknown>} */
  const described = {};
  for (const meter of meters) {
    const both = [recordedMeter(actor, "shown", meter, campaign), recordedMeter(actor, "agreed", meter, campaign)];
    const last = both.find((recorded) => recorded && recorded.at < before);
    described[meter] = last?.value;
    if (meter === "momentum") described.moves = movesBetween(actor, last?.at ?? 0, before);
  }
  return described;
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
  const differs = (/** @type {Effect} */ { stat, value }) => {
    const recorded = recordedMeter(actor, kind, stat, campaign);
    if (recorded?.value !== value || recorded.campaign !== (campaign ?? null)) return true;
    return stat === "momentum" && movesBetween(actor, recorded.at, Infinity).length > 0;
  };
  const changed = hasMeter(actor) ? values.filter(differs) : [];
  const stamp = { at: newestTime(), campaign: campaign ?? null };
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
 * The ids of an actor's latest moves in this campaign, newest first.
 * @param {Actor} actor
 * @param {number} after
 * @param {number} before
 */
function movesBetween(actor, after, before) {
  const state = syncState();
  return game.messages
    .filter((message) => message.speaker.actor === actor.id && madeAt(message) > after && madeAt(message) < before)
    .filter((message) => message.content?.includes("data-ironswornroll") && countsInCampaign(state, madeAt(message)))
    .sort((a, b) => madeAt(b) - madeAt(a))
    .slice(0, MOST_MOVES)
    .map((message) => message.id);
}
