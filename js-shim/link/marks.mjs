// Which campaign each chat message belongs to, and whether the service still has what it once answered.
// Times are those of chat messages, so no two clocks are compared. A shim stores the marks as they are.
/** @import {Frame, Reply} from "./frames.mjs" */

/**
 * @typedef {object} Marks
 * @property {string} [campaign]  the identity of the campaign that the pairing opens, once it has let this world in
 * @property {number} paired  until then, messages from this time on wait for whichever campaign does
 * @property {{campaign: string, since: number}[]} periods  oldest first; each lasts until the next
 * @property {Progress} [progress]  in the latest period's campaign
 *
 * @typedef {object} Progress  What the service is known to have stored.
 * @property {number} position  the length of its log
 * @property {string} [entry]  the latest roll
 * @property {number} [through]  it has answered every message up to this time
 */

/**
 * The marks after a pairing string was pasted. One that never worked is merely corrected, so its rolls still wait.
 * @param {Marks | undefined} marks  none if there was no pairing
 * @param {number} now  later than every message so far
 * @returns {Marks}
 */
export function afterPairing(marks, now) {
  const { campaign, paired = now, periods = [], progress } = marks ?? {};
  return { paired: campaign ? now : paired, periods, progress };
}

/**
 * The marks after a campaign has let this world in.
 * @param {Marks} marks
 * @param {string} campaign
 * @returns {Marks}
 */
export function afterJoining({ paired, periods, progress }, campaign) {
  const last = periods.at(-1)?.campaign;
  if (last !== campaign) periods = [...periods, { campaign, since: paired }];
  return { campaign, paired, periods, progress: last && last !== campaign ? undefined : progress };
}

/**
 * Whether a message made at this time counts under the present pairing.
 * @param {Marks} marks
 * @param {number} time
 */
export function belongs({ campaign, paired, periods }, time) {
  return campaign ? periods.findLast(({ since }) => since <= time)?.campaign === campaign : time >= paired;
}

/**
 * @param {Progress} progress
 * @param {Reply} reply  to anything but a preview
 * @returns {Progress}
 */
export function afterReply(progress, { id, position = 0, cards }) {
  if (position <= progress.position) return progress;
  return { ...progress, position, entry: cards?.find(({ entry }) => entry === id)?.entry ?? progress.entry };
}

/**
 * Whether the log lacks what it once had, because it came from a backup. It may have grown again since.
 * @param {Progress | undefined} progress
 * @param {Reply} welcome
 * @param {(frame: Frame) => Promise<Reply>} ask
 */
export async function wentBack(progress, { position = 0 }, ask) {
  if (position < (progress?.position ?? 0)) return true;
  if (!progress?.entry) return false;
  const { result } = await ask({ type: "query", ask: "cards", entries: [progress.entry] });
  return !result?.cards?.length;
}
