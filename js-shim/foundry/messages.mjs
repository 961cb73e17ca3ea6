// Chat messages, as frames.
/** @import {Frame} from "../link/frames.mjs" */
import { actorOf, describeSpeaker } from "./actors.mjs";

/** The server's clock. A message from before Foundry 12 has none, and is older than any pairing. */
export const madeAt = (/** @type {ChatMessage} */ message) => message._stats?.createdTime ?? 0;

/** @returns {number} */
export const changedAt = (/** @type {ChatMessage} */ message) => message._stats?.modifiedTime ?? madeAt(message);

/** When the chat last changed. */
export function newestTime() {
  return game.messages.reduce((time, message) => Math.max(time, changedAt(message)), 0);
}

/**
 * Talk and whispers never leave Foundry. Some systems keep their dice in the card's HTML alone.
 * @param {ChatMessage} message
 */
export function mayHoldDice(message) {
  return message.rolls.length > 0 || /<[^<>]*roll/i.test(message.content ?? "");
}

/**
 * Null for talk, and for a player's roll in the name of another's character, which Foundry allows.
 * @param {ChatMessage} message
 * @returns {Frame | null}
 */
export function messageFrame(message) {
  if (!mayHoldDice(message)) return null;
  const actor = actorOf(message.speaker);
  const { author } = message;
  if (actor?.type === "character" || actor?.hasPlayerOwner) {
    if (author && !actor.testUserPermission(author, "OWNER")) return null;
  }
  const source = message.toObject();
  if (actor && isKeptFromPlayer(message, actor)) source.blind = true;
  return {
    type: "message",
    source: "foundry",
    system: game.system.id,
    message: source,
    // A deleted actor's rolls would otherwise add a ghost to the party.
    actor: actor ? describeSpeaker(actor) : source.speaker?.actor ? { hasPlayerOwner: false } : undefined,
  };
}

/**
 * The GM's private roll for a player's character is as secret as a blind one.
 * @param {ChatMessage} message
 * @param {Actor} actor
 */
function isKeptFromPlayer(message, actor) {
  if (!message.whisper.length || !actor.hasPlayerOwner) return false;
  const readers = [message.author, ...message.whisper.map((id) => game.users.get(id))];
  return !readers.some((user) => user && !user.isGM && actor.testUserPermission(user, "OWNER"));
}
