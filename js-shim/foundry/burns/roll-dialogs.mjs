// The rolls that a person is about to make, in dnd5e's and pf2e's dialogs and requests, in those systems' own terms.
import { characterOf } from "../sheets/actors.mjs";

/**
 * @typedef {object} Coming  What a player's browser says of a roll. It names a card or a target, and the GM's looks those up.
 * @property {Record<string, unknown>} roll
 * @property {string} [card]  a chat message's id
 * @property {string} [target]  a token's uuid
 *
 * @typedef {Coming & {character: string, after: Element}} Place  A coming roll, and the element that its Burn follows.
 */

const DND5E_TYPES = { attack: "attack", deathSave: "death", concentration: "concentration", SavingThrow: "save" };
const PF2E_TYPES = ["attack-roll", "saving-throw", "skill-check", "perception-check", "counteract-check", "check"];
const REQUEST_BUTTONS = '[data-action="rollRequest"], [data-pf2-check]:not([data-pf2-check="flat"])';

/** @type {string | undefined} The message that the latest click was on. Neither system's dialog says which one opened it. */
let clickedCard;
addEventListener(
  "click",
  ({ target }) => (clickedCard = (target instanceof Element && target.closest("[data-message-id]")?.getAttribute("data-message-id")) || undefined),
  { capture: true },
);

function aimedAt() {
  const [only, another] = game.user.targets;
  return another ? undefined : only?.document?.uuid;
}

/**
 * @param {RollDialogWindow} dialog
 * @param {HTMLElement} html
 * @returns {Place | null}
 */
export function inDnd5eDialog({ config = {} }, html) {
  const { subject, hookNames = [], ability, skill, tool, target: dc } = config;
  const actor = subject?.actor ?? subject;
  const after = html.querySelector(".dialog-buttons");
  if (!actor || !after || hookNames.includes("initiativeDialog")) return null;
  const type = Object.entries(DND5E_TYPES).find(([hook]) => hookNames.includes(hook))?.[1] ?? "check";
  const roll = { type, ability, skill, tool, dc, name: subject?.item?.name };
  return { character: characterOf(actor), after, roll, card: clickedCard, target: aimedAt() };
}

/**
 * @param {RollDialogWindow} dialog
 * @param {HTMLElement} html
 * @returns {Place | null}
 */
export function inPf2eDialog({ context = {}, title }, html) {
  const { type = "", options = [], dc, item } = context;
  const actor = context.actor ?? context.origin?.actor;
  const after = html.querySelector("button.roll");
  if (!actor || !after || !PF2E_TYPES.includes(type)) return null;
  const statistic = [...options].map((option) => /^check:statistic:(.+)/.exec(option)?.[1]).find(Boolean);
  const roll = { type, statistic, dc: dc?.value, name: type === "attack-roll" ? item?.name : title };
  return { character: characterOf(actor), after, roll, card: clickedCard, target: aimedAt() };
}

/**
 * The rolls that a GM's card asks of this player. A card with a choice of rolls has its Burn in each one's dialog.
 * @param {ChatMessage} message
 * @param {HTMLElement} html
 * @param {string[]} characters  the player's, the main one first
 * @returns {Place[]}
 */
export function inRequest(message, html, characters) {
  const after = html.querySelector(".message-content");
  const tokenBar = message.flags?.["monks-tokenbar"];
  if (after && tokenBar) return inTokenBar(tokenBar, characters).map((asked) => ({ ...asked, after, card: message.id }));
  if (!after || message.rolls.length) return [];
  const { handler, data, targets = [] } = message.toObject().system ?? {};
  if (message.type === "request" && handler === "skill") {
    const waits = (/** @type {string} */ id) => targets.some(({ actor, result }) => !result && actor?.endsWith(`.${id}`));
    return characters.filter(waits).map((character) => ({ character, after, roll: { type: "skill", skill: data?.skill }, card: message.id }));
  }
  const [button, another] = html.querySelectorAll(REQUEST_BUTTONS);
  if (!(button instanceof HTMLElement) || another || !characters.length) return [];
  const { type, ability, skill, tool, pf2Check: statistic } = button.dataset;
  return [{ character: characters[0], after, roll: { type, ability, skill, tool, statistic }, card: message.id }];
}

/**
 * The player's characters who have yet to roll on a card of Monk's TokenBar.
 * @param {TokenBarFlags} flags
 * @param {string[]} characters
 */
function inTokenBar(flags, characters) {
  const [request, another] = Array.isArray(flags.requests) ? flags.requests : [];
  if (flags.what !== "savingthrow" || !request || another || request.key === "init" || request.type === "dice") return [];
  const { type, key, name } = request;
  const field = game.system.id === "pf2e" ? "statistic" : type === "skill" || type === "tool" ? type : "ability";
  const roll = { type: key === "death" ? key : type, [field]: key, name };
  const tokens = Object.keys(flags).filter((each) => each.startsWith("token")).map((each) => flags[/** @type {`token${string}`} */ (each)]);
  return characters.filter((id) => tokens.some((token) => token?.actorid === id && !token.roll)).map((character) => ({ character, roll }));
}

/**
 * In the GM's browser: the card and the target that a user has named, if a GM controls them and that user can see them.
 * @param {Partial<Coming> | undefined} coming  as the user's browser sent it
 * @param {User} user
 * @returns {RollDialog | undefined}
 */
export function lookUp(coming, user) {
  if (!coming?.roll) return undefined;
  const message = game.messages.get(coming.card);
  const card = message?.author?.isGM ? message.toObject() : undefined;
  const isReadable = !card?.whisper?.length || card.whisper.includes(user.id);
  const token = typeof coming.target === "string" && /^Scene\.\w+\.Token\.\w+$/.test(coming.target) ? fromUuidSync(coming.target) : null;
  const foe = token && !token.hidden && token.actor && !token.actor.hasPlayerOwner ? token.actor : null;
  return {
    source: "foundry",
    roll: coming.roll,
    card: isReadable ? card : undefined,
    target: foe ? { ac: foe.system.attributes?.ac?.value } : undefined,
  };
}
