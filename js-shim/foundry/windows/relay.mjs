// A press, a typed line or a query, on its way from any window through the leading one.
/** @import {Link} from "../../link/index.mjs" */
/** @import {Election} from "./election.mjs" */
import { say } from "../../link/catalogue.mjs";
import { newId, refusal } from "../../link/index.mjs";
import { lookUp } from "../burns/roll-dialogs.mjs";
import { WINDOW, sendPrivately, listen, send } from "./socket.mjs";

const TIMEOUT_MS = 20_000;
/** @type {unknown[]} */
const PLAYER_QUERIES = ["cards", "party", "menu"];

export class Relay {
  /** @type {Map<string, (reply: Reply) => void>} */
  #waiting = new Map();
  #link;
  #election;

  /**
   * @param {Link} link
   * @param {Election} election
   */
  constructor(link, election) {
    this.#link = link;
    this.#election = election;
    listen("reply", ({ id, reply }, sender) => election.trusts(sender) && this.#waiting.get(id)?.(reply));
    listen("ask", async ({ to, id, frame }, sender) => {
      if (to !== WINDOW || !election.leading) return;
      const built = sender.isGM ? fromGm(frame, sender) : fromPlayer(frame, sender);
      const reply = built ? await link.ask(built) : refusal("forbidden", say("Only the GM can do that."));
      if (sender.isGM) sendPrivately("reply", { id, reply }, [sender.id]);
      else send("reply", { id, reply: forPlayer(reply) }, [sender.id]);
    });
  }

  /**
   * @param {Frame} frame
   * @returns {Promise<Reply>}
   */
  async ask(frame) {
    const { lead, leading } = this.#election;
    if (!lead?.connected) return refusal("offline", say("Momentum Bridge is not connected. Play on: rolls count when it is back."));
    if (leading) return this.#link.ask(fromGm(frame, game.user));
    const id = newId();
    const reply = new Promise((resolve) => {
      this.#waiting.set(id, resolve);
      setTimeout(resolve, TIMEOUT_MS, refusal("offline", say("The GM's browser did not answer. Check the panel before you try again.")));
    });
    (game.user.isGM ? sendPrivately : send)("ask", { to: lead.window, id, frame }, [lead.user]);
    this.#election.poll();
    return reply.finally(() => this.#waiting.delete(id));
  }
}

/**
 * The press that approves a player's request brings that player as its `who`.
 * @param {Frame} frame
 * @param {User} user
 * @returns {Frame}
 */
function fromGm({ coming, ...frame }, user) {
  const dialog = lookUp(coming, user);
  return { who: { id: user.id, name: user.name, gm: true }, ...frame, ...(dialog && { dialog }) };
}

/**
 * Built from nothing, so that a player cannot choose `who`, `approved`, `thrown`, a DC, an id or another type.
 * @param {Partial<Frame> | undefined} frame  as the player's browser sent it
 * @param {User} user
 * @returns {Frame | null}
 */
function fromPlayer(frame, user) {
  const { type, command, coming, preview, text, speaker, ask, entries, menu, about } = frame ?? {};
  const owned = game.actors.filter((actor) => actor.testUserPermission(user, "OWNER"));
  /** @type {Who} */
  const who = { id: user.id, name: user.name, owns: owned.map((actor) => actor.id) };
  if (type === "press") return { type, who, command, preview: preview === true, dialog: lookUp(coming, user) };
  if (type === "chat") return { type, who, text, speaker };
  return type === "query" && PLAYER_QUERIES.includes(ask) ? { type, who, ask, entries, menu, about } : null;
}

/**
 * The rest of a reply is the GM's view.
 * @param {Reply} reply
 * @returns {Reply}
 */
function forPlayer({ type, code, message, result }) {
  return { type, code, message, result };
}
