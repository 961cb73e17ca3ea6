// Finds the chat that the service may have missed.
/** @import {Frame, Reply} from "../link/frames.mjs" */
import { changedAt, madeAt, messageFrame, newestTime } from "./messages.mjs";
import { save, setting } from "./settings.mjs";

export function markPaired() {
  save("marks", { ...setting("marks"), paired: newestTime() });
}

/** @param {Reply} welcome */
export function markWelcomed({ campaign, position = 0 }) {
  const marks = setting("marks");
  const { paired = newestTime() } = marks;
  if (marks.campaign !== campaign) save("marks", { paired, campaign, since: paired });
  // A shorter log came from a backup, and lacks rolls that were once answered.
  else if (position < (marks.position ?? 0)) save("marks", { paired, campaign, since: marks.since });
}

/**
 * Spares the next rescan what this one has covered.
 * @param {number} through
 * @param {number} position
 */
export function markRescanned(through, position) {
  save("marks", { ...setting("marks"), through, position });
}

/** @param {ChatMessage} message */
export function isSincePairing(message) {
  const { since, paired } = setting("marks");
  return madeAt(message) > (since ?? paired);
}

/**
 * Oldest first.
 * @param {Frame[]} waiting  in the outbox, which has each version of a message in its place
 * @returns {{frame: Frame, at: number}[]}
 */
export function missedRolls(waiting) {
  const { through = 0 } = setting("marks");
  const versionOf = (/** @type {any} */ message) => message && `${message._id} ${changedAt(message)}`;
  const held = new Set(waiting.map((frame) => versionOf(frame.message)));
  const messages = game.messages.contents;
  return messages
    .filter((message) => changedAt(message) >= through && isSincePairing(message) && !held.has(versionOf(message)))
    .sort((a, b) => madeAt(a) - madeAt(b))
    .flatMap((message) => {
      const frame = messageFrame(message);
      return frame ? [{ frame, at: madeAt(message) }] : [];
    });
}
