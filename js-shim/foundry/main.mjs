// Foundry's hooks. They fire in every browser, and only the leading window forwards.
import { speak } from "../link/catalogue.mjs";
import { hasMeter, playsIronsworn } from "./sheets/actors.mjs";
import { api, connectApi } from "./api.mjs";
import { Bridge } from "./bridge.mjs";
import { registerCommands } from "./chat/commands.mjs";
import { isForwarded } from "./chat/messages.mjs";
import { recordPairing } from "./forwarding/rescan.mjs";
import { inDnd5eDialog, inPf2eDialog } from "./burns/roll-dialogs.mjs";
import { registerSettings, setting } from "./settings.mjs";
import { ID } from "./words.mjs";

Hooks.once("init", () => {
  game.modules.get(ID).api = api;
  speak(game.i18n.lang); // Keys and settings are listed on Foundry's own pages, so in its language.
  registerCommands();
  /** @type {((bridge: Bridge) => void)[]} The chat log is drawn before the game is ready. */
  const early = [];
  /** @type {(draw: (typeof early)[number]) => unknown} */
  let whenReady = (draw) => early.push(draw);
  /** @type {(message: ChatMessage, html: HTMLElement) => void} */
  const rendered = (message, html) => {
    whenReady(({ cards }) => cards.rendered(message, html));
    whenReady(({ burns }) => burns.messageDrawn(message, html));
  };
  Hooks.on("dnd5e.renderChatMessage", (_message, html) => whenReady(({ cards }) => cards.summarised(html)));
  if (game.release.generation >= 13) Hooks.on("renderChatMessageHTML", rendered);
  else Hooks.on("renderChatMessage", (message, jQuery) => rendered(message, jQuery[0]));

  Hooks.once("ready", () => {
    function paired() {
      recordPairing();
      bridge.connect();
    }
    speak(game.i18n.lang); // By now it is this user's own.
    registerSettings(game.user.isGM || playsIronsworn(), paired, () => bridge.redraw());
    speak(setting("language") || game.i18n.lang);
    const bridge = new Bridge();
    connectApi(bridge.relay);
    whenReady = (draw) => draw(bridge);
    for (const draw of early.splice(0)) whenReady(draw);
    followChat(bridge);
    followSheets(bridge);
    followDialogs(bridge);
    Hooks.on("userConnected", () => bridge.usersChanged());
    Hooks.on("updateUser", () => bridge.usersChanged());
    Hooks.on("updateActor", (_actor, changes) => ("img" in changes || "ownership" in changes) && bridge.redraw());
    bridge.start();
  });
});

/** @param {Bridge} bridge */
function followChat({ election, forwarder, cards, link }) {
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
}

/** @param {Bridge} bridge */
function followDialogs({ burns }) {
  // After the system's own work, so that no error of ours can stop a roll.
  Hooks.on("renderD20RollConfigurationDialog", (dialog, html) => queueMicrotask(() => burns.dialogDrawn(dialog, inDnd5eDialog(dialog, html))));
  Hooks.on("renderCheckModifiersDialog", (dialog, jQuery) => queueMicrotask(() => burns.dialogDrawn(dialog, inPf2eDialog(dialog, jQuery[0]))));
  Hooks.on("closeD20RollConfigurationDialog", (dialog) => void burns.dialogClosed(dialog));
  Hooks.on("closeCheckModifiersDialog", (dialog) => void burns.dialogClosed(dialog));
}

/** @param {Bridge} bridge */
function followSheets({ election, forwarder }) {
  Hooks.on("updateActor", (actor, changes, options) => {
    forwarder.updated(actor, changes, { leading: election.leading, isOurs: !!options[ID] });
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
