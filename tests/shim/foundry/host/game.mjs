// Starts the stand-in in Foundry's order: modules load, `init`, `setup`, documents, the chat log, `ready`.
import { Roll, chat, notifications, openChat, sidebar } from "./chat.mjs";
import { ActiveEffect, Actor, ChatMessage, Collection, Combat, Item, User, applyChange } from "./documents.mjs";
import { socket, world } from "./server.mjs";
import { addSystem } from "./systems.mjs";
import { openLists } from "./windows.mjs";

const hooks = new Map();
const Hooks = {
  on: (name, heard) => hooks.set(name, [...(hooks.get(name) ?? []), heard]),
  once: (name, heard) => Hooks.on(name, heard),
  off: (name, heard) => hooks.set(name, hooks.get(name).filter((each) => each !== heard)),
  call: (name, ...args) => (hooks.get(name) ?? []).every((heard) => heard(...args) !== false),
  callAll: (name, ...args) => (hooks.get(name) ?? []).forEach((heard) => heard(...args)),
};

const settings = {
  settings: new Map(),
  register(namespace, key, data) {
    if (data.scope !== "client") throw new Error("A world setting would reach every player.");
    this.settings.set(`${namespace}.${key}`, data);
  },
  get(namespace, key) {
    const stored = localStorage.getItem(`${namespace}.${key}`);
    const { default: usual } = this.settings.get(`${namespace}.${key}`);
    return stored === null ? usual : JSON.parse(stored);
  },
  async set(namespace, key, value) {
    localStorage.setItem(`${namespace}.${key}`, JSON.stringify(value));
    this.settings.get(`${namespace}.${key}`).onChange?.(value);
  },
};

const keybindings = {
  activeKeys: new Map(),
  actions: new Map(),
  register(namespace, name, binding) {
    if (game.user) throw new Error("A keybinding cannot be registered after `init`.");
    this.actions.set(`${namespace}.${name}`, binding);
    for (const keys of binding.editable ?? []) this.set(namespace, name, [keys]);
  },
  /** As Configure Controls does, though it only adds. */
  set(namespace, name, [{ key, modifiers = [] }]) {
    const action = `${namespace}.${name}`;
    const bound = { ...this.actions.get(action), action, key, requiredModifiers: modifiers, optionalModifiers: [] };
    this.activeKeys.set(key, [...(this.activeKeys.get(key) ?? []), bound]);
  },
};
addEventListener("keydown", (event) => {
  if (event.target.closest("input, textarea")) return;
  const held = ["Alt", "Control", "Shift"].filter((name) => event.getModifierState(name)).join();
  const pressed = keybindings.activeKeys.get(event.code)?.filter((each) => each.requiredModifiers.join() === held);
  pressed?.some((each) => (game.user.isGM || !each.restricted) && each.onDown());
});

// Foundry holds back what the server sends until the game is ready.
const backlog = [];
const whenReady = (act) => (change) => (game.ready ? act(change) : backlog.push(() => act(change)));
const game = { socket, settings, keybindings, ready: false };
socket.on("modifyDocument", whenReady(applyChange));
socket.on(
  "userActivity",
  whenReady(({ id, active }) => {
    game.users.get(id).active = active;
    Hooks.callAll("userConnected", game.users.get(id), active);
  }),
);

const data = await world;
const base = `/modules/${data.module.id}`;
const i18n = { lang: navigator.language };
Object.assign(game, { i18n, world: data.world, system: data.system, release: data.release });
game.modules = new Collection([[data.module.id, { ...data.module, active: true }]]);
game.documentTypes = { Actor: ["base", "character", "npc"] };
Object.assign(globalThis, { ActiveEffect, Actor, ChatMessage, Combat, Hooks, Item, Roll, game, ui: {} });
addSystem();
for (const [key, value] of Object.entries(data.settings)) settings.settings.set(key, { default: value });
for (const path of data.module.styles) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: `${base}/${path}` });
  await new Promise((onload) => document.head.append(Object.assign(link, { onload })));
}
for (const path of data.module.esmodules) await import(`${base}/${path}`);
Hooks.callAll("init");
Hooks.callAll("setup");

for (const name of ["actors", "combats", "messages", "users"]) game[name] = new Collection();
const load = (wanted) => data.documents.filter(wanted).forEach((each) => applyChange({ action: "create", ...each }));
load(({ type }) => type !== "ChatMessage");
for (const user of data.users) game.users.set(user._id, new User(user));
load(({ type }) => type === "ChatMessage");
game.user = game.users.get(data.userId);
Object.defineProperty(game.users, "activeGM", {
  get: () =>
    game.users
      .filter((user) => user.active && user.isGM)
      .sort((a, b) => b.role - a.role || a.id.localeCompare(b.id))[0] ?? null,
});

Object.assign(globalThis.ui, { chat, notifications, sidebar });
await openChat();
openLists();
game.ready = true;
for (const act of backlog) act();
Hooks.callAll("ready");
