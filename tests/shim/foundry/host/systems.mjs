// What the game systems add: their own ways to roll, and dnd5e 6's cards, which are drawn from their data.
/* global ChatMessage, game, Hooks */
import { Roll } from "./chat.mjs";
import { dnd5eDialog, pf2eDialog } from "./dialogs.mjs";
import { ActiveEffect, Actor, Item, User } from "./documents.mjs";

const major = () => parseInt(game.system.version);
const DIALOG = new Promise(() => {}); // Nobody is there to close it.
const targets = () => [...game.user.targets].map(({ name }) => ({ name, ac: 15 }));

async function postD20(actor, kind, fields, options = {}) {
  const roll = Object.assign(await new Roll("1d20").evaluate(), { kind, options });
  await roll.toMessage({ speaker: { actor: actor.id, alias: actor.name }, ...fields }, { rollMode: "publicroll", messageMode: "public" });
  return [roll];
}

/** Up to dnd5e 5 a flag says what a roll is for. From 6 the message's type does. */
function rollDnd5e(actor, type, flavor, details) {
  const aimed = type === "attack" ? targets() : [];
  const fields =
    major() >= 6
      ? { type, system: { ...details, targets: aimed, ...(type !== "attack" && { type: "ability" }) } }
      : { flags: { dnd5e: { roll: { type: type === "check" ? "ability" : type, ...details }, targets: aimed } } };
  return postD20(actor, "D20Roll", { flavor, ...fields }, { target: aimed[0]?.ac });
}

function addDnd5e() {
  const check = (actor, ability) => rollDnd5e(actor, "check", "Strength Ability Check", { ability });
  const save = (actor, ability) => rollDnd5e(actor, "save", "Dexterity Saving Throw", { ability });
  const attack = (item) => rollDnd5e(item.parent, "attack", `${item.name} - Attack Roll`, {});
  if (major() < 4) {
    for (const [name, roll] of [["rollAbilityTest", check], ["rollAbilitySave", save]]) {
      Actor.prototype[name] = function (ability, { fastForward } = {}) {
        return fastForward ? roll(this, ability) : DIALOG;
      };
    }
    Item.prototype.rollAttack = function ({ fastForward } = {}) {
      if (!this.system?.actionType) throw new Error("You may not place an Attack Roll with this Item.");
      return fastForward ? attack(this) : DIALOG;
    };
    return;
  }
  const skill = (actor, _ability, skillId) => rollDnd5e(actor, "check", "Skill Check", { skillId });
  const rolls = [["rollAbilityCheck", check, "AbilityCheck"], ["rollSavingThrow", save, "SavingThrow"], ["rollSkill", skill, "skill"]];
  for (const [name, roll, hook] of rolls) {
    Actor.prototype[name] = async function (config, { configure } = {}) {
      const goesOn = configure === false || (await dnd5eDialog({ ...config, subject: this, hookNames: [hook, "d20Test"] }));
      return goesOn ? roll(this, config.ability, config.skill) : null;
    };
  }
  // A weapon is given an attack when it is made.
  Item.prototype.prepareData = function () {
    const asks = () => dnd5eDialog({ subject: { actor: this.parent, item: this }, hookNames: ["attack", "d20Test"], target: targets()[0]?.ac });
    const rollAttack = async (_config, { configure } = {}) => (configure === false || (await asks()) ? attack(this) : null);
    this.system = { ...this.system, activities: { contents: this.type === "weapon" ? [{ rollAttack }] : [] } };
  };
}

function addPf2e() {
  User.prototype.settings = { showCheckDialogs: true };
  const statistic = (actor, type, slug) => ({
    roll: async ({ skipDialog, dc = null } = {}) =>
      skipDialog || (await pf2eDialog({ type, actor, dc, options: new Set([`check:statistic:${slug}`]) }))
        ? postD20(actor, "CheckRoll", { flags: { pf2e: { context: { type, dc } } } })
        : null,
  });
  Actor.prototype.prepareData = function () {
    this.skills = { athletics: statistic(this, "skill-check", "athletics") };
    this.saves = { reflex: statistic(this, "saving-throw", "reflex") };
    // A strike goes by the user's setting and the Shift key alone.
    const strike = ({ event } = {}) =>
      statistic(this, "attack-roll").roll({ skipDialog: game.user.settings.showCheckDialogs === !!event?.shiftKey });
    this.system.actions = [{ variants: [{ roll: strike }] }];
  };
  Actor.prototype.toggleStatusEffect = function (slug) {
    return Item.create({ type: "condition", name: slug, slug }, { parent: this });
  };
}

function addIronsworn() {
  class IronswornRoll {
    constructor(preRollOptions) {
      Object.assign(this, { preRollOptions, postRollOptions: {} });
    }
  }
  class IronswornRollMessage {
    constructor(roll) {
      this.roll = roll;
    }
    createOrUpdate() {
      const card = document.createElement("article");
      card.className = "ironsworn-roll";
      card.dataset.ironswornroll = JSON.stringify({ ...this.roll, rawActionDieValue: 4, rawChallengeDiceValues: [3, 8] });
      return ChatMessage.create({ speaker: { actor: this.roll.preRollOptions.actorId }, content: card.outerHTML });
    }
  }
  globalThis.CONFIG.IRONSWORN = { applications: { IronswornRoll, IronswornRollMessage } };
  Hooks.on("preCreateActor", (actor) => {
    const system = { momentum: { value: 2, resetValue: 2 }, health: { value: 5 }, spirit: { value: 5 }, debility: {} };
    actor.updateSource({ system: { ...system, ...actor.system } });
  });
}

export function addSystem() {
  globalThis.CONFIG = { statusEffects: game.system.id === "foundry-ironsworn" ? [] : [{ id: "prone" }] };
  Actor.prototype.toggleStatusEffect = function (status) {
    return ActiveEffect.create({ name: status, statuses: [status] }, { parent: this });
  };
  ({ dnd5e: addDnd5e, pf2e: addPf2e, "foundry-ironsworn": addIronsworn })[game.system.id]?.();
}

/** The card on which dnd5e 6 shows this save in place of its own. */
export const summaryOf = (message) => message.type === "save" && game.messages.get(message.system?.origin);

/** The system's turn at a card, after Foundry's own hook. */
export function finishCard(message, html) {
  if (game.system.id !== "dnd5e") return;
  const content = html.querySelector(".message-content");
  for (const { dataset, dc = dataset?.dc } of message.system?.buttons ?? []) {
    content.insertAdjacentHTML("beforeend", `<button type="button">DC ${Number(dc)}</button>`);
  }
  for (const { id, rolls } of game.messages.filter((each) => summaryOf(each) === message)) {
    content.insertAdjacentHTML("beforeend", `<div class="card-summary" data-message-id="${id}">${rolls[0].total}</div>`);
  }
  html.hidden = !!summaryOf(message);
  Hooks.callAll("dnd5e.renderChatMessage", message, html);
}
