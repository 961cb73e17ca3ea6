// What the probes work with: a throw-away actor, whose id is the mark, and the messages that it sends.
/** @import {ChatCards} from "../chat/chat-cards.mjs" */
import { say } from "../../link/catalogue.mjs";
import { MARK, eventually, wait } from "../../widgets/index.mjs";

const PLAYER_TYPES = /^(?:character|player character|player|pc|hero)$/i;
const ROLL_MS = 20_000; // A system or a module may insist on its dialog.

export const isTest = (/** @type {ChatMessage} */ message) => message.speaker?.actor === MARK;

/** Whatever a system or a module posts for the test actor is whispered to this GM alone. */
function whisper(/** @type {ChatMessage} */ message) {
  if (isTest(message)) message.updateSource({ whisper: [game.user.id], blind: false, sound: null });
}

export class TestTable {
  /** @type {Promise<Actor> | undefined} */
  #actor;
  /** @type {Promise<ChatMessage> | undefined} */
  #plainRoll;
  /** The GM's targets are put aside, so that the attack has none. */
  #targets = [...game.user.targets];

  /** @param {ChatCards} cards */
  constructor(cards) {
    this.cards = cards;
    Hooks.on("preCreateChatMessage", whisper);
  }

  /** It is made on first use. */
  actor() {
    return (this.#actor ??= this.#makeActor());
  }

  /** The message of a whispered d20, which is rolled on first use. */
  plainRoll() {
    return (this.#plainRoll ??= this.actor().then(async ({ id, name }) => {
      const hidden = game.release.generation >= 14 ? { messageMode: "self" } : { rollMode: "selfroll" };
      return (await new Roll("1d20").evaluate()).toMessage({ speaker: { actor: id, alias: name }, flavor: "" }, hidden);
    }));
  }

  /**
   * The message that a roll by the test actor makes, if one comes.
   * @param {(actor: any) => unknown} roll  through the system's own interface
   */
  async messageOf(roll) {
    const actor = await this.actor();
    const earlier = new Set(game.messages.filter(isTest));
    const made = () => game.messages.filter((message) => isTest(message) && !earlier.has(message)).at(-1);
    await Promise.race([roll(actor), wait(ROLL_MS)]);
    return eventually(made);
  }

  /** Puts everything back, and resolves with whether nothing is left. */
  async close() {
    const isClean = await removeTests();
    Hooks.off("preCreateChatMessage", whisper);
    for (const token of this.#targets) token.setTarget(true, { releaseOthers: false });
    return isClean;
  }

  async #makeActor() {
    await removeTests(); // of a check that was cut short
    for (const token of this.#targets) token.setTarget(false, { releaseOthers: false });
    const types = game.documentTypes.Actor.filter((type) => type !== "base");
    const type = types.find((each) => PLAYER_TYPES.test(each)) ?? types[0];
    const actor = await Actor.implementation.create({ _id: MARK, name: say("Momentum test"), type }, { keepId: true });
    if (actor?.id === MARK) return actor;
    await actor?.delete();
    throw new Error("The test actor could not be made.");
  }
}

async function removeTests() {
  // The actor goes last, since a module may look for a message's speaker as it is deleted.
  await Promise.allSettled(game.messages.filter(isTest).map(async (message) => message.delete()));
  await Promise.allSettled([game.actors.get(MARK)?.delete()]);
  return !game.actors.has(MARK) && !game.messages.some(isTest);
}
