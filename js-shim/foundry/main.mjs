// Foundry's hooks. They fire in every browser, and only the leading window forwards.
import { actorOf, characterOf, hasMeter, playsIronsworn } from "./actors.mjs";
import { Bridge } from "./bridge.mjs";
import { isForwarded } from "./messages.mjs";
import { markPaired } from "./rescan.mjs";
import { registerSettings } from "./settings.mjs";
import { ID, notify } from "./words.mjs";

/** Foundry 14's chat box sends HTML. */
const COMMAND = /^\s*(?:<p>)?\s*\/(?:momentum|mo)\b/i;

Hooks.once("init", () => {
  /** @type {((cards: Bridge["cards"]) => void)[]} The chat log is drawn before the game is ready. */
  const early = [];
  /** @type {(draw: (typeof early)[number]) => unknown} */
  let whenReady = (draw) => early.push(draw);
  /** @type {(message: ChatMessage, html: HTMLElement) => void} */
  const rendered = (message, html) => void whenReady((cards) => cards.rendered(message, html));
  Hooks.on("dnd5e.renderChatMessage", (_message, html) => whenReady((cards) => cards.summarised(html)));
  if (game.release.generation >= 13) Hooks.on("renderChatMessageHTML", rendered);
  else Hooks.on("renderChatMessage", (message, jQuery) => rendered(message, jQuery[0]));

  Hooks.once("ready", () => {
    registerSettings(game.user.isGM || playsIronsworn(), () => {
      markPaired();
      bridge.connect();
    });
    const bridge = new Bridge();
    whenReady = (draw) => draw(bridge.cards);
    for (const draw of early.splice(0)) whenReady(draw);
    followChat(bridge);
    followSheets(bridge);
    Hooks.on("userConnected", () => bridge.usersChanged());
    Hooks.on("updateUser", () => bridge.usersChanged());
    bridge.start();
  });
});

/** @param {Bridge} bridge */
function followChat({ election, forwarder, cards, relay, link }) {
  Hooks.on("createChatMessage", (message) => {
    if (!isForwarded(message)) return;
    cards.expect(message);
    if (election.leading) forwarder.message(message, { isNew: true });
    // A paired window may have to take over, and any window may have missed who leads.
    else if (link.status.state !== "unpaired" || !election.lead) election.poll();
  });
  Hooks.on("updateChatMessage", (message) => {
    cards.updated(message);
    if (election.leading) forwarder.message(message, { isNew: false });
  });
  Hooks.on("deleteCombat", (combat) => {
    // Tidying away an encounter that never began ends no fight.
    if (election.leading && (combat.started || !game.combats.size)) forwarder.send({ type: "end_fight" });
  });
  Hooks.on("chatMessage", (_log, text, { speaker }) => {
    if (!COMMAND.test(text)) return;
    const actor = actorOf(speaker);
    void relay.ask({ type: "chat", text, speaker: actor ? characterOf(actor) : undefined }).then((reply) => {
      if (reply.type === "refused") notify(reply.message ?? "", "error");
      else if (reply.summary) notify(reply.summary, "info");
    });
    return false; // It is no chat message, and may hold a DC.
  });
}

/** @param {Bridge} bridge */
function followSheets({ election, forwarder }) {
  Hooks.on("updateActor", (actor, changes, options) => {
    if (election.leading && !options[ID]) forwarder.sheet(actor, changes);
  });
  Hooks.on("createActor", (actor) => {
    if (election.leading && hasMeter(actor)) forwarder.sheet(actor);
  });
  Hooks.on("deleteActor", (actor) => {
    if (election.leading) forwarder.deleted(actor);
  });
  // A status is an effect on the actor or on one of its items. In pf2e it is an item.
  function statusChanged(/** @type {Embedded} */ { parent }) {
    const actor = parent?.documentName === "Item" ? parent.parent : parent;
    if (election.leading && actor?.documentName === "Actor") forwarder.sheet(actor);
  }
  for (const verb of /** @type {const} */ (["create", "update", "delete"])) {
    Hooks.on(`${verb}ActiveEffect`, statusChanged);
    Hooks.on(`${verb}Item`, statusChanged);
  }
}
