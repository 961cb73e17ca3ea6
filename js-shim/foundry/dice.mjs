/** @import {Frame, Reply} from "../link/frames.mjs" */
import { asHtml, localize } from "./words.mjs";

const LONGEST_FALL_MS = 10_000; // Dice do not fall in a hidden tab.
const RECENT = 50;
/** A message whose dice never land holds up the panel only once. */
const awaited = new WeakSet();

/** Resolves once the 3D dice that Dice So Nice has thrown in this window since the last call have landed. */
export async function diceLanded() {
  if (!game.dice3d) return;
  const recent = game.messages.contents.slice(-RECENT);
  // Its older versions would wait for ever for a message that has no dice in the air.
  const falling = recent.filter((message) => message._dice3danimating && !awaited.has(message));
  for (const message of falling) awaited.add(message);
  const landed = Promise.allSettled(falling.map(async ({ id }) => game.dice3d?.waitFor3DAnimationByMessageID(id)));
  await Promise.race([landed, new Promise((resolve) => setTimeout(resolve, LONGEST_FALL_MS))]);
}

/**
 * Throws with Foundry's own dice, in the open whatever the chat's roll mode is.
 * @param {Reply} request
 * @param {Frame} sent
 * @returns {Promise<number[]>} the faces
 */
export async function throwDice({ dice = [], character, label = "" }, sent) {
  if (sent.preview) throw new Error(localize("NoPreview"));
  const roll = await new Roll(dice.map((sides) => `1d${sides}`).join(" + ")).evaluate();
  const speaker = { actor: game.actors.get(character)?.id, alias: game.actors.get(character)?.name };
  const open = game.release.generation >= 14 ? { messageMode: "public" } : { rollMode: "publicroll" };
  await roll.toMessage({ speaker, flavor: asHtml(label) }, open);
  return roll.dice.map((die) => die.total);
}
