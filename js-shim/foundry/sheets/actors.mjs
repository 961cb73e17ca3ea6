// The parts of an actor that the service reads, in Foundry's own shape.
import { valueAt } from "../../widgets/index.mjs";

export const playsIronsworn = () => game.system.id === "foundry-ironsworn";

/** Whether it is an Ironsworn character, whose sheet has a momentum meter of its own. */
export const hasMeter = (/** @type {Actor} */ actor) => playsIronsworn() && actor.type === "character";

/** @type {MeterName[]} */
export const METERS = ["momentum", "health", "spirit"];

/** Where a sheet keeps each value that the service may write. */
export const PATHS = /** @type {Record<string, string>} */ ({
  exhaustion: "system.attributes.exhaustion",
  momentum: "system.momentum.value",
  health: "system.health.value",
  spirit: "system.spirit.value",
});

/**
 * A token's own actor where it has one. Ironsworn names the roller beside whichever token is selected.
 * @param {Speaker} speaker
 */
export function actorOf(speaker) {
  const actor = ChatMessage.getSpeakerActor(speaker);
  return !speaker?.actor || actor?.id === speaker.actor ? actor : game.actors.get(speaker.actor);
}

/**
 * The id of the character that an actor is: for a wild shape, its druid's.
 * @param {Actor} actor
 * @returns {string}
 */
export function characterOf(actor) {
  const { isPolymorphed, originalActor } = actor.flags.dnd5e ?? {};
  return (isPolymorphed && originalActor) || actor.id;
}

/**
 * The characters that someone plays: the one that is assigned to them, and for a player any others that they own.
 * @param {User} user
 */
export function charactersOf(user) {
  const owned = user.isGM ? [] : game.actors.filter((actor) => actor.testUserPermission(user, "OWNER"));
  return [...new Set([...(user.character ? [user.character] : []), ...owned].map(characterOf))];
}

/** @param {string} character  Foundry's own stand-in pictures are all alike, so they count as none. */
export function portraitOf(character) {
  const picture = game.actors.get(character)?.img;
  return picture?.startsWith("icons/svg/") ? undefined : picture;
}

/** Whether no player owns this actor, in a world where players own others of its type. */
function othersHavePlayers(/** @type {Actor} */ actor) {
  return !actor.hasPlayerOwner && game.actors.some((other) => other.type === actor.type && other.hasPlayerOwner);
}

/** @param {Actor} actor */
export function describeSpeaker(actor) {
  const { summon, isPolymorphed, originalActor } = actor.flags.dnd5e ?? {};
  const original = isPolymorphed && game.actors.get(originalActor);
  return {
    _id: actor.id,
    type: actor.type,
    name: actor.name,
    hasPlayerOwner: actor.hasPlayerOwner,
    othersHavePlayers: othersHavePlayers(actor) || undefined,
    flags: { dnd5e: { summon, isPolymorphed, originalActor } },
    original: original ? { _id: original.id, type: original.type, name: original.name } : undefined,
    toolset: hasMeter(actor) ? (actor.toolset ?? ironswornToolset(actor)) : undefined,
  };
}

/**
 * Everything but the meters.
 * @param {Actor} actor
 */
export function describeSheet(actor) {
  const { attributes, debility, momentum, traits } = actor.system;
  const immunities = [...(traits?.ci?.value ?? [])];
  const conditions = Array.isArray(actor.conditions?.active) ? actor.conditions.active : []; // pf2e's
  return {
    ...describeSpeaker(actor),
    effects: actor.appliedEffects.map(({ name, statuses }) => ({ name, statuses: [...statuses] })),
    conditions: conditions.map(({ slug }) => slug),
    system: hasMeter(actor)
      ? { debility: { ...debility }, momentum: { resetValue: momentum?.resetValue } }
      : { attributes: { exhaustion: attributes?.exhaustion }, traits: { ci: { value: immunities } } },
  };
}

/**
 * Ironsworn's meters, to be merged into a sheet's `system`.
 * @param {Actor} actor
 * @param {object} [changes]  only those that this update set
 */
export function describeMeters(actor, changes = actor) {
  if (!hasMeter(actor)) return {};
  const set = METERS.filter((name) => valueAt(changes, PATHS[name]) !== undefined);
  const meters = set.map((name) => {
    const { value, resetValue } = actor.system[name] ?? {};
    return [name, { value, resetValue }];
  });
  return Object.fromEntries(meters);
}

/**
 * Newer versions of the Ironsworn system have no `toolset`. Their world settings say which books are in
 * use, and with both in use the character's sheet says which one it follows.
 * @param {Actor} actor
 */
function ironswornToolset(actor) {
  const uses = (/** @type {string} */ book) =>
    game.settings.settings.has(`${game.system.id}.ruleset-${book}`) &&
    game.settings.get(game.system.id, `ruleset-${book}`);
  const [classic, starforged] = [uses("classic"), uses("starforged") || uses("sundered_isles")];
  if (classic !== starforged) return classic ? "ironsworn" : "starforged";
  /** @type {{Actor?: {character?: string}}} */
  const usual = game.settings.get("core", "sheetClasses");
  const sheet = actor.flags.core?.sheetClass || usual.Actor?.character;
  return /starforged/i.test(sheet ?? "") ? "starforged" : "ironsworn";
}
