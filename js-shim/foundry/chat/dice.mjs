import { say } from "../../link/catalogue.mjs";
import { asHtml } from "../words.mjs";

const LONGEST_FALL_MS = 10_000; // Dice do not fall in a hidden tab.
const RECENT = 50;
/** @type {WeakMap<ChatMessage, Promise<unknown>>} A throw that never lands stays here, so it delays things only once. */
const throws = new WeakMap();

/**
 * Resolves when the 3D dice that Dice So Nice is throwing for a message have landed. Null if it is throwing none.
 * @param {ChatMessage} message
 */
export function diceInTheAir(message) {
  // Its older versions would wait for ever for a message that has no dice in the air.
  if (!game.dice3d || !message._dice3danimating) return null;
  if (!throws.has(message)) {
    const landed = Promise.allSettled([game.dice3d.waitFor3DAnimationByMessageID(message.id)]);
    const late = new Promise((resolve) => setTimeout(resolve, LONGEST_FALL_MS));
    throws.set(message, Promise.race([landed.then(() => throws.delete(message)), late]));
  }
  return throws.get(message) ?? null;
}

/** Resolves once all the 3D dice that are in the air in this window have landed. */
export async function diceLanded() {
  if (game.dice3d) await Promise.all(game.messages.contents.slice(-RECENT).map(diceInTheAir));
}

/**
 * Throws with Foundry's own dice, in the open whatever the chat's roll mode is.
 * @param {Reply} request
 * @param {Frame} sent
 * @returns {Promise<number[]>} the faces
 */
export async function throwDice({ dice = [], character, label = "" }, sent) {
  if (sent.preview) throw new Error(say("That needs dice, so it has no preview."));
  const roll = await new Roll(dice.map((sides) => `1d${sides}`).join(" + ")).evaluate();
  const speaker = { actor: game.actors.get(character)?.id, alias: game.actors.get(character)?.name };
  const open = game.release.generation >= 14 ? { messageMode: "public" } : { rollMode: "publicroll" };
  await roll.toMessage({ speaker, flavor: asHtml(label) }, open);
  return roll.dice.map((die) => die.total);
}
