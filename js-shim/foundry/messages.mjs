// Chat messages, as frames.
import { valueAt } from "../widgets/index.mjs";
import { actorOf, describeSpeaker, hasMeter, playsIronsworn } from "./actors.mjs";

/** A button or a link that rolls a save, and may give its DC. */
const ASKS_FOR_SAVE = /<[^<>]*\bdata-(?:dc=|pf2-dc=|action="save")/;
const TARGET_TOKEN = /Scene\.\w+\.Token\.(\w+)/g;

/** The server's clock. A message from before Foundry 12 has none, and is older than any pairing. */
export const madeAt = (/** @type {Stamped} */ message) => message._stats?.createdTime ?? 0;

export const changedAt = (/** @type {Stamped} */ message) => message._stats?.modifiedTime ?? madeAt(message);

/** When the chat last changed. */
export function newestTime() {
  return game.messages.reduce((time, message) => Math.max(time, changedAt(message)), 0);
}

/**
 * Talk and whispers never leave Foundry. Some systems keep their dice in the card's HTML alone.
 * @param {ChatMessage} message
 */
export function mayHoldDice(message) {
  return message.rolls.length > 0 || !!message.flags?.["monks-tokenbar"]?.rollmode || /<[^<>]*roll/i.test(message.content ?? "");
}

/** @param {ChatMessage} message */
export function isForwarded(message) {
  return mayHoldDice(message) || ASKS_FOR_SAVE.test(message.content ?? "");
}

/**
 * Null for a message with no dice and no DC, and for a player's roll in the name of another's character, which
 * Foundry allows.
 * @param {ChatMessage} message
 * @returns {Frame | null}
 */
export function messageFrame(message) {
  if (!isForwarded(message)) return null;
  const actor = actorOf(message.speaker);
  const { author } = message;
  if (actor?.type === "character" || actor?.hasPlayerOwner) {
    if (author && !actor.testUserPermission(author, "OWNER")) return null;
  }
  const source = message.toObject();
  return {
    type: "message",
    source: "foundry",
    system: game.system.id,
    message: source,
    actors: sharedRollers(message),
    // A deleted actor's rolls would otherwise add a ghost to the party.
    actor: actor ? { ...describeRoller(actor), characters: possibleMovers(actor) } : source.speaker?.actor ? { hasPlayerOwner: false } : undefined,
  };
}

/**
 * An Ironsworn move from a sheet that is no character's does not say who made it. The service tells by their stats.
 * @param {Actor} sheet
 */
function possibleMovers(sheet) {
  if (!playsIronsworn() || hasMeter(sheet)) return undefined;
  return game.actors.filter(hasMeter).map((actor) => {
    const stats = ["edge", "heart", "iron", "shadow", "wits"].map((stat) => [stat, valueAt(actor.system, stat)]);
    return { ...describeRoller(actor), system: { ...Object.fromEntries(stats), momentum: actor.system.momentum?.value } };
  });
}

/**
 * An actor, and whether each user who is no GM owns it. The service decides from this which rolls are secret.
 * @param {Actor} actor
 */
function describeRoller(actor) {
  const players = game.users.filter((user) => !user.isGM);
  const owning = players.map((user) => [user.id, actor.testUserPermission(user, "OWNER")]);
  return { ...describeSpeaker(actor), players: Object.fromEntries(owning) };
}

/**
 * The actors that a card of several tokens' rolls names, by their own ids and their tokens'.
 * @param {ChatMessage} message
 */
function sharedRollers(message) {
  if (message.content?.includes("grm-grid")) return playersCharacters();
  const { flags, rolls, system } = message.toObject();
  const thrown = JSON.stringify(rolls);
  if (!flags?.["monks-tokenbar"] && !thrown.includes("targetUuid")) return undefined;
  const words = new Set(JSON.stringify([flags, rolls, system]).match(/\w+/g));
  /** @type {[string, Actor | null | undefined][]} */
  const named = [...words].map((id) => [id, game.actors.get(id)]);
  for (const [uuid, token] of thrown.matchAll(TARGET_TOKEN)) named.push([token, fromUuidSync(uuid)?.actor]);
  return Object.fromEntries(named.flatMap(([id, actor]) => (actor ? [[id, describeRoller(actor)]] : [])));
}

/** Group Roll's card gives only its tokens' names, which the service matches with these. */
function playersCharacters() {
  const actors = game.actors.filter((actor) => actor.type === "character" || actor.hasPlayerOwner);
  return Object.fromEntries(actors.map((actor) => [actor.id, { ...describeRoller(actor), tokenName: actor.prototypeToken?.name }]));
}
