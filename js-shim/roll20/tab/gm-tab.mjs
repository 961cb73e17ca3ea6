/** @import {Viewer} from "../../widgets/viewer.mjs" */
/** @import {Received, Forwarded, Sender, State} from "../types.mjs" */
/** @import {Message} from "./messages.mjs" */
import { speak } from "../../link/catalogue.mjs";
import { newId } from "../../link/index.mjs";
import { callWorker, lightActions } from "../calls.mjs";
import { takeTypedCommands } from "./chat-box.mjs";
import { Chat } from "./chat.mjs";
import { GameCheck } from "./check/run.mjs";
import { Panel } from "./panel.mjs";
import { characters, players, source, session } from "./roll20.mjs";
import { Rows } from "./rows.mjs";
import { ChatWriter } from "./chat-writer.mjs";

const KEPT_ROLLS = 500;

/** A GM's open game: chat goes to the worker, and what comes back is drawn and said. */
export class GmTab {
  /** @type {State} */
  #state = { status: { state: "unpaired" }, lines: "all" };
  #chatUnreadable = false;
  /** @type {Forwarded[]} The latest, in case the service goes back to a backup. */
  #rolls = [];
  /** @type {Viewer} */
  #viewer = {
    gm: true,
    // With its own id, a press counts once even if the worker is stopped and it goes again.
    ask: (frame) => this.#worker.call("ask", { id: newId(), ...frame }),
    notify: (text, tone) => this.#panel.notify(text, tone),
    show: (entry) => this.#rows.reveal(entry),
    host: { language: navigator.language, world: session().game ?? "" },
  };
  /** @type {Rows} */
  #rows = new Rows(this.#viewer);
  /** @type {Panel} */
  #panel;
  #writer = new ChatWriter({
    catchingUp: () => this.#state.status.state === "connected" && !!this.#state.status.waiting,
    failed: (why) => this.#panel.notify(why, "error"),
  });
  check = new GameCheck(this.#viewer.ask, () => this.#rolls.map(({ frame }) => frame));
  /** @type {Chat} */
  chat = new Chat({
    message: (message, version) => this.#forward(message, version),
    drawn: (node, id) => this.chat.infos.get(id)?.kind === "roll" && this.#rows.add(node, id),
  });
  #worker;

  /**
   * @param {string} game
   * @param {AbortSignal} signal  takes everything off the page
   */
  constructor(game, signal) {
    this.#worker = callWorker(game, {
      state: (state) => this.#show(state),
      received: (received) => this.#received(received),
      rolls: () => this.#rolls,
      throwDice: (request) => this.#writer.throwDice(request),
    });
    this.#panel = new Panel(this.#viewer, lightActions(this.#worker));
    signal.addEventListener("abort", () => this.#clear());
    this.chat.start(signal);
    takeTypedCommands((message) => this.#forward(message), signal);
  }

  /** Looks at the page again, since it sends no event when its chat comes or goes. */
  poll() {
    this.chat.follow();
    if (this.#chatUnreadable !== (source() === "none")) this.#show(this.#state);
  }

  /**
   * @param {Message} message
   * @param {number} [version]
   */
  #forward(message, version) {
    const { id, at, kind, sender, replaying, form } = message;
    this.check.heard(message);
    const live = replaying === false;
    const replayed = replaying ?? at < performance.timeOrigin;
    if (kind === "ours" && !replayed) this.#writer.receivedOwn(message);
    if (kind !== "roll" && (kind !== "command" || replayed)) return;
    const actor = { gm: sender.gm, characters: characters() };
    const frame = { type: "message", source: "roll20", message: form, actor };
    /** @type {Forwarded} */
    const forwarded = { id, version, at, live, info: { kind, sender }, frame };
    if (kind === "roll") this.#rolls.splice(0, this.#rolls.push(forwarded) - KEPT_ROLLS);
    void this.#worker.call("forward", forwarded);
  }

  /** @param {State} state */
  #show(state) {
    speak(state.language ?? navigator.language);
    const unpaired = state.status.state === "unpaired";
    // A worker that has just woken has no party to send until the service answers.
    this.#state = unpaired ? state : { ...this.#state, ...state };
    this.#chatUnreadable = source() === "none";
    if (unpaired) this.#clear();
    else this.#panel.draw(this.#state, this.#chatUnreadable);
  }

  /** Another GM's page cannot tell that ours is a GM, so the service has to. */
  #introduce() {
    const { me = "" } = session();
    const who = { id: me, name: players()[me] || "GM", gm: true };
    void this.#viewer.ask({ type: "join", source: "roll20", who });
  }

  #clear() {
    this.#panel.remove();
    this.#rows.clear();
  }

  /** @param {Received} received  It comes before the state that follows from it. */
  #received({ reply, message, info, unannounced, writes }) {
    const { lines } = this.#state;
    const { lines: told = [], scores = "", about = [], asked_by: asker } = reply.chat ?? {};
    const brief = { about: JSON.stringify(about), scores };
    for (const { text, to, matters, whole } of writes && unannounced ? told : []) {
      const isWanted = lines === "all" || (lines === "matters" && matters);
      if (isWanted) this.#writer.write(text, to || whole ? { to } : { brief });
      else if (asker && (!to || to.id === asker.id)) this.#writer.write(text, { to: asker });
    }
    if (writes && reply.type === "welcome") this.#introduce();
    this.#rows.cards.show(reply.cards ?? []);
    if (reply.type === "welcome" || reply.stale) this.#rows.refresh();

    /** @type {(to: Sender | undefined, text: string, tone?: "info" | "error", offers?: Offer[]) => void} */
    const answer = (to, text, tone = "info", offers = []) => {
      if (!to || to.gm) this.#panel.notify(text, tone);
      else if (writes) this.#writer.write(text, { to, offers });
    };
    const answered = info ?? this.chat.infos.get(message ?? "");
    const typist = answered?.kind === "command" ? answered.sender : undefined;
    // The widgets show a press's own refusal and summary.
    if (message && reply.type === "refused") answer(typist, reply.message ?? "", "error");
    if (typist?.gm && reply.summary) answer(typist, reply.summary);
    for (const { text, to = "sender", player, offers } of reply.notices ?? []) {
      // Every GM's browser gets an update, and only one may pass its words on.
      if (to === "sender" && reply.type === "update" && !unannounced) continue;
      if (to === "sender") answer(player ? { gm: false, ...player } : typist, text, "info", offers);
      else if (to === "gm" || lines === "off") answer(undefined, text);
      else if (writes && (unannounced || reply.type !== "update")) this.#writer.write(text, { offers });
      if (to === "everyone" && lines === "off" && asker) answer({ gm: false, ...asker }, text);
    }
  }
}
