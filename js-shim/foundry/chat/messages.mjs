// Chat messages, as frames.
import { valueAt } from "../../widgets/index.mjs";
import { actorOf, describeSpeaker, hasMeter, playsIronsworn } from "../sheets/actors.mjs";

/** An element that is a roll by its class or its data. A picture's address is not, nor a link that is still to be rolled. */
const DRAWS_DICE = /<[^<>]*\s(?:class=["'][^"'<>]*(?:(?<!sc|t|inline-|inline-roll )roll|(?<=["' ])d20\b|inline-result|save-total)|data-\w*(?<!sc)roll=)/i;
/** A thrown die in a system's or a module's data, which may hold a roll as text. */
const STORES_DICE = /"(?:faces\\*":20\b|die":\d)/;
/** A button or a link that rolls a save and may give its DC, or such a DC in a card's data. */
const ASKS_FOR_SAVE = /<[^<>]*\sdata-(?:dc=|pf2-dc=|action="save")/;
const STORES_DC = /"dc":"?\d/;
const TOKEN = /Scene\.\w+\.Token\.(\w+)/g;

/** The server's clock. A message from before Foundry 12 has none, and is older than any pairing. */
export const madeAt = (/** @type {Stamped} */ message) => message._stats?.createdTime ?? 0;

export const changedAt = (/** @type {Stamped} */ message) => message._stats?.modifiedTime ?? madeAt(message);

/** When the chat last changed. */
export function newestTime() {
  return game.messages.reduce((time, message) => Math.max(time, changedAt(message)), 0);
}

/**
 * Only the service knows the systems and modules, so a message goes to it if there is a die anywhere in it.
 * @param {ChatMessage} message
 */
export function mayHoldDice(message) {
  if (message.rolls.length > 0 || DRAWS_DICE.test(message.content ?? "")) return true;
  const { flags, system } = message.toObject();
  return STORES_DICE.test(JSON.stringify([flags, system]));
}

/**
 * Talk never leaves Foundry, nor does a whisper with no dice. A DC is of use only if everyone saw it.
 * @param {ChatMessage} message
 */
export function isForwarded(message) {
  if (mayHoldDice(message)) return true;
  const { content = "", system = {}, whisper } = message.toObject();
  return !whisper?.length && (ASKS_FOR_SAVE.test(content) || STORES_DC.test(JSON.stringify(system)));
}

/**
 * Null for a message with no dice and no DC.
 * @param {ChatMessage} message
 * @returns {Frame | null}
 */
export function messageFrame(message) {
  if (!isForwarded(message)) return null;
  const actor = actorOf(message.speaker);
  const source = message.toObject();
  return {
    type: "message",
    source: "foundry",
    system: game.system.id,
    message: source,
    actors: namedIn(source),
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
 * An actor, and whether each user who is no GM owns it. The service decides from this which rolls count, and which are secret.
 * @param {Actor} actor
 */
function describeRoller(actor) {
  const players = game.users.filter((user) => !user.isGM);
  const owning = players.map((user) => [user.id, actor.testUserPermission(user, "OWNER")]);
  return { ...describeSpeaker(actor), players: Object.fromEntries(owning) };
}

/**
 * The actors who may have rolled on a card: those that its data names, by their own ids or their tokens', and
 * the players' characters that its text may name. The service tells which of them did.
 * @param {ReturnType<ChatMessage["toObject"]>} source
 */
function namedIn({ content = "", flags, rolls, system }) {
  const data = JSON.stringify([flags, rolls, system]);
  const ids = new Set(data.match(/\w+/g));
  // HTML may spell an apostrophe in several ways, so a name's first word stands for it.
  const isWritten = (/** @type {string | undefined} */ name) => content.includes(name?.match(/[\p{L}\p{N}]+/u)?.[0] ?? "\0");
  const isNamed = (/** @type {Actor} */ actor) =>
    ids.has(actor.id) || ((isWritten(actor.name) || isWritten(actor.prototypeToken?.name)) && (actor.type === "character" || actor.hasPlayerOwner));
  const named = new Map(game.actors.filter(isNamed).map((actor) => [actor.id, actor]));
  for (const [uuid, token] of data.matchAll(TOKEN)) {
    const actor = fromUuidSync(uuid)?.actor;
    if (actor) named.set(token, actor);
  }
  const described = [...named].map(([id, actor]) => [id, { ...describeRoller(actor), tokenName: actor.prototypeToken?.name }]);
  return named.size ? Object.fromEntries(described) : undefined;
}
