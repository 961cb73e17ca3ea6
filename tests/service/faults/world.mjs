// An Ironsworn world with the module's own forwarder and link, on a bad network: node world.mjs SEED
// Reads one order a line, and answers each with a line: the meters before and after, and whether anything is unanswered.
import { createInterface } from "node:readline";
import { Link, memoryStorage } from "../../../js-shim/link/index.mjs";
import { badNetwork } from "./network.mjs";

class Collection extends Array {
  get = (id) => this.find((each) => each.id === id);
  has = (id) => !!this.get(id);
}

class Actor {
  type = "character";
  toolset = "ironsworn";
  isOwner = true;
  hasPlayerOwner = true;
  appliedEffects = [];
  flags = {};
  system = { momentum: { value: 2, resetValue: 2 }, health: { value: 5 }, spirit: { value: 5 }, debility: {} };

  constructor(id) {
    this.id = this.name = id;
  }

  /** The module's own write. Foundry calls the hook for it too. */
  async update(values) {
    const changes = {};
    for (const [path, value] of Object.entries(values)) {
      const keys = path.split(".");
      for (const root of [this, changes]) {
        keys.slice(0, -1).reduce((object, key) => (object[key] ??= {}), root)[keys.at(-1)] = value;
      }
    }
    page?.forwarder.updated(this, changes, { leading: true, isOurs: true });
  }
}

const settings = new Map();
const game = {
  actors: Collection.of(new Actor("mira"), new Actor("tor")),
  messages: new Collection(),
  users: [],
  world: { id: "ironlands" },
  system: { id: "foundry-ironsworn" },
  settings: {
    get: (_, key) => JSON.parse(settings.get(key) ?? "{}"),
    set: async (_, key, value) => settings.set(key, JSON.stringify(value)),
  },
};
Object.assign(globalThis, { game, ChatMessage: { getSpeakerActor: ({ actor }) => game.actors.get(actor) } });
const { Forwarder } = await import("../../../js-shim/foundry/forwarding/forwarder.mjs");
const { recordPairing, syncState } = await import("../../../js-shim/foundry/forwarding/rescan.mjs");
const { save, setting } = await import("../../../js-shim/foundry/settings.mjs");

const WebSocket = badNetwork(Number(process.argv[2]), () => {});
const storage = memoryStorage();
/** The GM's page, while it is open. */
let page;
let closing;

const ORDERS = {
  open() {
    const opened = { caughtUp: false };
    opened.link = new Link({
      WebSocket,
      storage,
      relay: true,
      retryMs: [5, 20, 50],
      join: { source: "foundry", system: game.system.id, world: game.world.id },
      prepare: (welcome, ask) => opened.forwarder.joined(welcome, ask),
      catchUp: (_, waiting) => opened.forwarder.catchUp(waiting),
      onStatus: ({ state }) => (opened.caughtUp &&= state === "connected"),
      onFrame(reply, sent, at) {
        opened.caughtUp ||= sent?.type === "ping";
        opened.forwarder.received(reply, sent, true, at);
        if (sent?.type === "actor" && sent.actor.known) opened.onClickAnswered?.();
      },
    });
    opened.forwarder = new Forwarder(opened.link);
    if (settings.size) opened.link.start(setting("pairing"), syncState().campaign);
    page = opened;
  },
  close() {
    page.link.stop();
    page.forwarder.reset();
    page = undefined;
  },
  pair(pairing) {
    save("pairing", pairing);
    recordPairing();
    page.forwarder.reset();
    page.link.start(pairing);
  },
  move({ id, actor, content }) {
    const time = 1_765_000_000_000 + game.messages.length * 1000;
    const shown = content.replace("METER", game.actors.get(actor).system.momentum.value);
    const _stats = { createdTime: time, modifiedTime: time };
    const source = { _id: id, speaker: { actor }, content: shown, rolls: [], _stats };
    game.messages.push({ ...source, id, toObject: () => structuredClone(source) });
    page?.forwarder.message(game.messages.at(-1), { isNew: true });
  },
  click({ actor, value }) {
    const { momentum } = game.actors.get(actor).system;
    // The meter may have been written since the order was given, and Foundry sends no update that changes nothing.
    momentum.value = value === momentum.value ? value - 1 : value;
    const changes = { system: { momentum: { value: momentum.value } } };
    page?.forwarder.updated(game.actors.get(actor), changes, { leading: true, isOurs: false });
  },
  /** The page closes as soon as a click is acknowledged, whatever else is in the outbox. */
  closeAfterClick() {
    closing = new Promise((resolve) => (page.onClickAnswered = () => resolve(ORDERS.close())));
  },
  awaitClose: () => closing,
  look() {},
};

const readMeters = () => Object.fromEntries(game.actors.map(({ id, system }) => [id, system.momentum.value]));

for await (const line of createInterface({ input: process.stdin })) {
  const [order, detail] = JSON.parse(line);
  const before = readMeters();
  const done = ORDERS[order](detail);
  const meters = readMeters();
  await done;
  await new Promise((resolve) => setImmediate(resolve));
  const idle = !!page?.caughtUp && page.forwarder.sawEveryClick && !page.link.status.waiting;
  console.log(JSON.stringify({ before, meters, idle }));
}
page?.link.stop();
