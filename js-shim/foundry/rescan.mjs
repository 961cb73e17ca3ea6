// Finds the chat that the service may have missed, and keeps the marks that say how far back to look.
/** @import {Marks, Progress} from "../link/marks.mjs" */
/** @import {Frame} from "../link/frames.mjs" */
import { afterJoining, afterPairing, belongs } from "../link/index.mjs";
import { changedAt, madeAt, newestTime } from "./messages.mjs";
import { save, setting } from "./settings.mjs";

/** @returns {Marks} */
export function marks() {
  const stored = setting("marks");
  if (stored.periods) return { ...stored, periods: stored.periods, paired: stored.paired ?? newestTime() + 1 };
  // Version 0.1 knew a campaign by its name, so its chat waits for the one that the pairing opens.
  const { since = stored.paired ?? newestTime(), through, position = 0 } = stored;
  return { paired: since + 1, periods: [], progress: { through, position } };
}

export function markPaired() {
  const { campaign } = setting("marks");
  const { paired, ...rest } = afterPairing({ ...marks(), campaign }, newestTime() + 1);
  save("marks", setting("pairing").trim() ? { paired, ...rest } : rest);
}

/** @param {string} campaign */
export function markJoined(campaign) {
  save("marks", afterJoining(marks(), campaign));
}

/**
 * @param {string | undefined} campaign  the link's; another window may have paired with a new one
 * @param {(progress: Progress) => Progress} change
 */
export function markProgress(campaign, change) {
  const now = marks();
  const progress = change(now.progress ?? { position: 0 });
  if (now.campaign === campaign && progress !== now.progress) save("marks", { ...now, progress });
}

/**
 * The campaign's messages that changed since the last rescan, oldest first. One of which an older version waits
 * is among them however long ago it changed, since a service that has restarted may not know of the newer one.
 * @param {Frame[]} waiting  in the outbox, which has each version of a message in its place
 */
export function missedMessages(waiting) {
  const now = marks();
  const { through = 0 } = now.progress ?? {};
  const versionOf = (/** @type {any} */ message) => message && `${message._id} ${changedAt(message)}`;
  const held = new Set(waiting.map((frame) => versionOf(frame.message)));
  const ids = new Set(waiting.map((frame) => frame.message?._id));
  return game.messages
    .filter((message) => changedAt(message) >= through || ids.has(message.id))
    .filter((message) => belongs(now, madeAt(message)) && !held.has(versionOf(message)))
    .sort((a, b) => madeAt(a) - madeAt(b));
}
