// One browser window's part in the table: its link if it is paired, and what it draws.
/** @import {View} from "./windows/views.mjs" */
import { language, say, speak } from "../link/catalogue.mjs";
import { Link, browserStorage, parsePairing } from "../link/index.mjs";
import { charactersOf, portraitOf } from "./sheets/actors.mjs";
import { BurnButtons } from "./burns/burn-buttons.mjs";
import { ChatCards } from "./chat/chat-cards.mjs";
import { checkGame } from "./check/run.mjs";
import { runAndNotify } from "./chat/commands.mjs";
import { throwDice } from "./chat/dice.mjs";
import { Election, mayPair } from "./windows/election.mjs";
import { Forwarder } from "./forwarding/forwarder.mjs";
import { Panel } from "./panel/panel.mjs";
import { blockedState, networkPermission, safariBlocks } from "./permission.mjs";
import { Relay } from "./windows/relay.mjs";
import { syncState } from "./forwarding/rescan.mjs";
import { save, setting } from "./settings.mjs";
import { listen, openSocket } from "./windows/socket.mjs";
import { sendViews } from "./windows/views.mjs";
import { ID, notify } from "./words.mjs";
import { updateSheet } from "./sheets/writer.mjs";

export class Bridge {
  /** @type {Link} */
  link = new Link({
    version: game.modules.get(ID).version,
    relay: true,
    storage: browserStorage(`${ID}-${game.world.id}`),
    throwDice,
    join: { source: "foundry", system: game.system.id, world: game.world.id },
    prepare: (welcome, ask) => this.forwarder.joined(welcome, ask),
    catchUp: (welcome, waiting) => this.#catchUp(welcome, waiting),
    onStatus: () => this.#linkChanged(),
    onFrame: (reply, sent, at) => this.#received(reply, sent, at),
  });
  election = new Election(() => this.#leadChanged());
  forwarder = new Forwarder(this.link);
  relay = new Relay(this.link, this.election);
  /** @type {import("../widgets/viewer.mjs").Viewer} */
  viewer = {
    gm: game.user.isGM,
    owns: (character) => !!game.actors.get(character)?.isOwner,
    characters: () => charactersOf(game.user),
    portrait: portraitOf,
    why: (character) => void runAndNotify("why", game.actors.get(character)),
    ask: (frame) => this.relay.ask(frame),
    notify,
    show: (entry) => this.cards.reveal(entry),
    host: { language: game.i18n.lang, world: game.world.id },
  };
  cards = new ChatCards(this.viewer);
  burns = new BurnButtons(this.viewer);
  #panel = new Panel(this.viewer, {
    pair: (text) => (text === setting("pairing") ? this.connect() : save("pairing", text)),
    check: () => checkGame(this),
    retry: () => this.connect(),
    adopt: () => this.link.adopt(),
    discard: () => this.link.discard(),
  });
  /** @type {PermissionStatus | null} */
  #permission = null;
  /** The pairing string that the link was last given. */
  #pairing = setting("pairing");
  #safariBlocks = false;
  /** Why rolls were refused. The GM is shown each reason once. */
  #refusalsShown = new Set();

  start() {
    listen("view", ({ view, gm }, sender) => {
      if (this.election.trusts(sender) && !!gm === this.viewer.gm) this.#show(view);
    });
    listen("write", ({ actor, update }, sender) => {
      const own = game.actors.get(actor);
      if (this.election.trusts(sender) && own?.isOwner) void updateSheet(own, update);
    });
    this.#panel.add(this.burns.waiting);
    openSocket();
    this.election.poll();
    addEventListener("pagehide", () => this.#disconnect());
    // Foundry tells only the window that changed a setting, though the browser's other windows share it.
    addEventListener("storage", () => setting("pairing") !== this.#pairing && this.connect());
    this.connect();
  }

  /** Connects with the pairing string as it is now. */
  connect() {
    const isNew = setting("pairing") !== this.#pairing;
    this.#pairing = setting("pairing");
    if (isNew) this.forwarder.reset();
    if (isNew) this.#panel.check.offer();
    const pairing = mayPair(game.user) ? this.#pairing : "";
    this.link.start(pairing, isNew ? undefined : syncState().campaign);
    this.#linkChanged();
    const { address } = parsePairing(pairing) ?? {};
    if (!address) return;
    this.#safariBlocks = safariBlocks(address);
    void networkPermission(address).then((permission) => {
      if (this.#permission) this.#permission.onchange = null;
      this.#permission = permission;
      if (permission) permission.onchange = () => this.connect();
      this.#showLight();
    });
  }

  /** Someone came, left or changed role. */
  usersChanged() {
    this.election.elect();
    const idle = this.link.status.state === "unpaired";
    if (mayPair(game.user) === idle) this.connect();
    this.#showLight();
    this.redraw();
    this.#sayWhoPlays();
  }

  /** Draws the same party again, in the panel and on the badges. */
  redraw() {
    this.#panel.draw();
  }

  /** The service keeps a seat in sight, on every screen, while its player is connected. */
  #sayWhoPlays() {
    const characters = game.users.filter((user) => user.active).flatMap((user) => charactersOf(user).slice(0, 1));
    void this.link.ask({ type: "playing", characters });
  }

  #disconnect() {
    this.election.leave();
    this.link.stop();
  }

  #linkChanged() {
    const { state } = this.link.status;
    if (state === "unpaired" || state === "mispaired") this.election.leave();
    else this.election.enter(state === "connected" || state === "stalled");
    this.#showLight();
  }

  /**
   * @param {Reply} welcome
   * @param {Frame[]} waiting
   */
  #catchUp(welcome, waiting) {
    if (welcome.role !== "gm") return [];
    this.election.enter(true);
    // An outbox may hold old sheets, so today's must follow it even if another window leads by now.
    return this.election.leading || waiting.length ? this.forwarder.catchUp(waiting) : [];
  }

  #leadChanged() {
    const { leading, lead } = this.election;
    this.viewer.gm = game.user.isGM || leading;
    if (!leading) this.forwarder.sawEveryClick = false;
    if (lead && !leading && !setting("led")) save("led", true);
    this.#showLight();
    if (!lead?.connected) return;
    // A link that is only now being welcomed catches up by itself.
    if (leading && this.link.status.state === "connected") {
      for (const { frame } of this.forwarder.catchUp()) void this.link.ask(frame);
    }
    queueMicrotask(async () => {
      this.cards.refresh();
      const { result } = await this.relay.ask({ type: "query", ask: "party" });
      if (result) this.#show({ party: result });
    });
  }

  /**
   * @param {Reply} reply
   * @param {Frame} [sent]
   * @param {number} [at]
   */
  #received(reply, sent, at) {
    if (reply.type === "welcome" && reply.role !== "gm") {
      notify(say("That pairing string is for watching only. Paste the GM's."), "error");
      return save("pairing", "");
    }
    if (reply.type === "welcome") this.#sayWhoPlays();
    if (sent?.preview) return;
    const { leading } = this.election;
    this.forwarder.received(reply, sent, leading, at);
    // What another window sent comes to the leading one as an `update`.
    if (!leading) return;
    sendViews(reply, sent, (view) => this.#show(view));
    if (reply.type !== "refused" || sent?.type !== "message" || this.#refusalsShown.has(reply.message)) return;
    this.#refusalsShown.add(reply.message);
    notify(say("Momentum Bridge could not count a roll. {refusal}", { refusal: reply.message }), "error");
  }

  /** @param {View} view */
  #show({ cards, party, stale, notes, asked }) {
    if (party) this.#speak(party.language ?? "en");
    if (cards) this.cards.show(cards);
    if (stale) this.cards.refresh();
    if (party) this.#panel.showParty(party);
    if (party) this.burns.showParty(party);
    if (asked) this.burns.showRequest(asked);
    for (const note of notes ?? []) this.#panel.showNote(note);
  }

  /** @param {string} code  the campaign's language, which is remembered for when the service is away */
  #speak(code) {
    if (code !== setting("language")) save("language", code);
    if (code === language()) return;
    speak(code);
    this.#showLight();
  }

  #showLight() {
    const { lead, leading } = this.election;
    const { status } = this.link;
    if (lead?.connected && !leading) return this.#panel.showLight({ state: "connected" }, false);
    if (!mayPair(game.user)) return this.#panel.showLight({ state: "absent" }, false);
    // A player may pair while no GM is here, but mostly the GM's page is only reloading.
    const awaits = !game.user.isGM && status.state === "unpaired" && setting("led");
    if (awaits) return this.#panel.showLight({ state: "absent" }, false, true);
    const silent = status.state === "offline" || status.state === "connecting";
    const safari = this.#safariBlocks && (silent || status.state === "blocked");
    const cause = safari ? "safari" : silent && blockedState(this.#permission);
    this.#panel.showLight({ ...status, state: cause || status.state }, true);
  }
}
