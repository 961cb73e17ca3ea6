// Which campaign each chat message belongs to, and whether the service still has what it once answered.
// Times are those of chat messages, so no two clocks are compared. A shim stores the state as it is.

/**
 * @typedef {object} SyncState
 * @property {string} [campaign]  the identity of the campaign that the pairing opens, once it has accepted this world
 * @property {number} paired  until then, messages from this time on wait for whichever campaign does
 * @property {{campaign: string, since: number}[]} periods  oldest first; each lasts until the next
 * @property {Progress} [progress]  in the latest period's campaign
 *
 * @typedef {object} Progress  What the service has said that it stored.
 * @property {number} position  the length of its log
 * @property {string} [entry]  the latest roll
 * @property {number} [through]  it has answered every message up to this time
 */

/**
 * The state after a pairing string was pasted. If the one before never worked, its rolls wait for the new one.
 * @param {SyncState | undefined} state  none if there was no pairing
 * @param {number} now  later than every message so far
 * @returns {SyncState}
 */
export function afterPairing(state, now) {
  const { campaign, paired = now, periods = [], progress } = state ?? {};
  return { paired: campaign ? now : paired, periods, progress };
}

/**
 * The state after a campaign has accepted this world.
 * @param {SyncState} state
 * @param {string} campaign
 * @returns {SyncState}
 */
export function afterJoining({ paired, periods, progress }, campaign) {
  const last = periods.at(-1)?.campaign;
  if (last !== campaign) periods = [...periods, { campaign, since: paired }];
  return { campaign, paired, periods, progress: last && last !== campaign ? undefined : progress };
}

/**
 * Whether a message made at this time counts in the campaign that the present pairing opens.
 * @param {SyncState} state
 * @param {number} time
 */
export function countsInCampaign({ campaign, paired, periods }, time) {
  return campaign ? periods.findLast(({ since }) => since <= time)?.campaign === campaign : time >= paired;
}

/**
 * The progress after a reply to anything but a preview. It is the same object if the log has not grown.
 * @param {Progress} progress
 * @param {Reply} reply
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
 * @param {Ask} ask
 */
export async function wasRestored(progress, { position = 0 }, ask) {
  if (position < (progress?.position ?? 0)) return true;
  if (!progress?.entry) return false;
  const { result } = await ask({ type: "query", ask: "cards", entries: [progress.entry] });
  return !result?.cards?.length;
}
