// Finds the chat that the service may have missed, and stores how far back to look.
/** @import {Progress, SyncState} from "../../link/sync-state.mjs" */
import { afterJoining, afterPairing, countsInCampaign } from "../../link/index.mjs";
import { changedAt, madeAt, newestTime } from "../chat/messages.mjs";
import { save, setting } from "../settings.mjs";

/** @returns {SyncState} */
export function syncState() {
  const stored = setting("marks");
  if (stored.periods) return { ...stored, periods: stored.periods, paired: stored.paired ?? newestTime() + 1 };
  // Version 0.1 stored a campaign's name and not its identity, so its chat waits for the one that the pairing opens.
  const { since = stored.paired ?? newestTime(), through, position = 0 } = stored;
  return { paired: since + 1, periods: [], progress: { through, position } };
}

/** Call it when the pairing string has changed. */
export function recordPairing() {
  const { campaign } = setting("marks");
  const { paired, ...rest } = afterPairing({ ...syncState(), campaign }, newestTime() + 1);
  save("marks", setting("pairing").trim() ? { paired, ...rest } : rest);
}

/** @param {string} campaign  that has accepted this world */
export function recordJoining(campaign) {
  save("marks", afterJoining(syncState(), campaign));
}

/**
 * @param {string | undefined} campaign  the link's. Nothing is stored if another window has paired with a new one.
 * @param {(progress: Progress) => Progress} change
 */
export function recordProgress(campaign, change) {
  const state = syncState();
  const progress = change(state.progress ?? { position: 0 });
  if (state.campaign === campaign && progress !== state.progress) save("marks", { ...state, progress });
}

/**
 * The campaign's messages that changed since the last rescan, oldest first.
 * @param {Frame[]} waiting  in the outbox, which has each version of a message in its place
 */
export function missedMessages(waiting) {
  const state = syncState();
  const { through = 0 } = state.progress ?? {};
  const versions = new Set(waiting.map(({ message }) => message && `${message._id} ${changedAt(message)}`));
  return game.messages
    .filter((message) => changedAt(message) >= through)
    .filter((message) => countsInCampaign(state, madeAt(message)) && !versions.has(`${message.id} ${changedAt(message)}`))
    .sort((a, b) => madeAt(a) - madeAt(b));
}
