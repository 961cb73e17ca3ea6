// Only the members that Foundry's published types give these classes.
/* global game, Hooks */
import { modify } from "./server.mjs";
import { sheetOf } from "./windows.mjs";

/** The compendiums' actors that this page has seen, by pack and id. */
const packs = new Map();

export class Collection extends Map {
  get contents() {
    return [...this.values()];
  }
  [Symbol.iterator]() {
    return this.values();
  }
}
for (const method of ["filter", "find", "map", "reduce", "some"]) {
  Collection.prototype[method] = function (...args) {
    return this.contents[method](...args);
  };
}

function expand(changes) {
  const whole = {};
  for (const [path, value] of Object.entries(changes)) {
    const keys = path.split(".");
    keys.slice(0, -1).reduce((object, key) => (object[key] ??= {}), whole)[keys.at(-1)] = value;
  }
  return whole;
}

/** What `changes` would alter. Foundry sends no update that alters nothing. */
function difference(source, changes) {
  const pairs = Object.entries(changes).flatMap(([key, value]) => {
    if (JSON.stringify(value) === JSON.stringify(source?.[key])) return [];
    if (value?.constructor !== Object) return [[key, value]];
    const inner = difference(source?.[key], value);
    return Object.keys(inner).length ? [[key, inner]] : [];
  });
  return Object.fromEntries(pairs);
}

class Document {
  constructor(source, parent = null, pack = null) {
    Object.assign(this, { parent, pack });
    this.load(source);
  }
  load(source) {
    this._source = source;
    Object.assign(this, structuredClone(source));
  }
  get id() {
    return this._source._id;
  }
  get documentName() {
    return this.constructor.name;
  }
  static get implementation() {
    return this;
  }
  toObject() {
    return structuredClone(this._source);
  }
  updateSource(changes) {
    this.load({ ...this._source, ...changes });
  }
  /** Resolves with the document, or with nothing if a hook stops it. */
  static async create(data, { parent, pack = parent?.pack, keepId } = {}) {
    const draft = new this(keepId ? data : { ...data, _id: undefined }, parent, pack);
    if (!Hooks.call(`preCreate${this.name}`, draft, data, {}, game.user.id)) return undefined;
    const id = await modify({ action: "create", type: this.name, data: draft._source, parent: parent?.id, pack });
    return collectionOf(this.name, parent, pack).get(id);
  }
  async createEmbeddedDocuments(type, list) {
    return Promise.all(list.map((data) => KINDS[type].create(data, { parent: this })));
  }
  async update(changes, options = {}) {
    const data = difference(this._source, expand(changes));
    if (Object.keys(data).length) await this.#modify("update", { data, options });
  }
  async delete() {
    await this.#modify("delete");
  }
  #modify(action, more) {
    return modify({ action, type: this.documentName, id: this.id, parent: this.parent?.id, pack: this.pack, ...more });
  }
}

export class User extends Document {
  load(source) {
    super.load(source);
    this.isGM = source.role >= 3;
    this.targets = new Set();
    this.character = game.actors.get(source.character) ?? null;
  }
}

export class ActiveEffect extends Document {
  load(source) {
    super.load(source);
    this.statuses = new Set(source.statuses);
  }
}

export class Item extends Document {}

export class Combat extends Document {
  load(source) {
    super.load(source);
    const made = (source.combatants ?? []).map(({ _id: id, actorId, initiative }) => ({ id, initiative, actor: game.actors.get(actorId) }));
    this.combatants = new Collection(made.map((each) => [each.id, each]));
  }
  get started() {
    return this.round > 0;
  }
}

export class Actor extends Document {
  effects = new Collection();
  items = new Collection();
  sheet = sheetOf(this);

  /** dnd5e keeps exhaustion on an effect, so the attribute is still the old one when an update is heard. */
  prepareData() {
    const level = this.effects?.get("dnd5eexhaustion0")?.flags.dnd5e.exhaustionLevel ?? 0;
    if (game.system.id === "dnd5e") this.system.attributes = { ac: this.system.attributes?.ac, exhaustion: level };
  }
  async onOwnUpdate(changes) {
    const level = changes.system?.attributes?.exhaustion;
    if (game.system.id !== "dnd5e" || level === undefined) return;
    const [effect, flags] = [this.effects.get("dnd5eexhaustion0"), { dnd5e: { exhaustionLevel: level } }];
    if (effect) return level ? effect.update({ flags }) : effect.delete();
    const data = { _id: "dnd5eexhaustion0", name: "Exhaustion", statuses: ["exhaustion"], flags };
    return ActiveEffect.create(data, { parent: this, keepId: true });
  }
  get appliedEffects() {
    return this.effects.filter((effect) => !effect.disabled);
  }
  get conditions() {
    const active = this.items.filter((item) => item.type === "condition");
    return game.system.id === "pf2e" ? { active } : undefined;
  }
  testUserPermission(user, level) {
    return user.isGM || (this.ownership[user.id] ?? 0) >= { OWNER: 3 }[level];
  }
  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }
  get hasPlayerOwner() {
    return game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }
}

export class ChatMessage extends Document {
  load(source) {
    super.load(source);
    this.author = game.users.get(source.author) ?? null;
    this.rolls = (source.rolls ?? []).map((roll) => JSON.parse(roll));
  }
  /** The token comes first. Here a token has its actor's id. */
  static getSpeakerActor(speaker) {
    return game.actors.get(speaker?.token) ?? game.actors.get(speaker?.actor) ?? null;
  }
  get isAuthor() {
    return this.author === game.user;
  }
  get isContentVisible() {
    return !this.whisper.length || this.whisper.includes(game.user.id) || (this.isAuthor && !this.blind);
  }
  get visible() {
    return this.rolls.length > 0 || this.isContentVisible;
  }
}

const KINDS = { ActiveEffect, Actor, ChatMessage, Combat, Item };

function collectionOf(type, parent, pack) {
  if (pack && !packs.has(pack)) packs.set(pack, new Collection());
  const actors = pack ? packs.get(pack) : game.actors;
  return { ActiveEffect: parent?.effects, Actor: actors, ChatMessage: game.messages, Combat: game.combats, Item: parent?.items }[type];
}

/** Applies what the server tells every browser, and then calls the hook, for a compendium's documents too. */
export function applyChange({ action, type, id, parent: parentId, pack, source, data, options = {}, userId }) {
  const parent = collectionOf("Actor", null, pack).get(parentId) ?? null;
  const collection = collectionOf(type, parent, pack);
  if (action === "create") collection.set(id, new KINDS[type](source, parent, pack));
  const document = collection.get(id);
  if (action === "update") document.load(source);
  if (action === "delete") collection.delete(id);
  for (const each of [document, parent]) each?.prepareData?.();
  if (!userId) return;
  if (action === "update" && userId === game.user.id) document.onOwnUpdate?.(data);
  Hooks.callAll(`${action}${type}`, document, ...(action === "update" ? [data] : []), options, userId);
}
