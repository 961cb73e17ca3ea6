// Which window leads: it alone forwards rolls, and the others reach the service through it.
import { playsIronsworn } from "../sheets/actors.mjs";
import { WINDOW, listen, send } from "./socket.mjs";

/** @typedef {{window: string, user: string, connected: boolean}} PairedWindow  A window with a pairing string. */

const ANSWER_MS = 6000; // longer than a browser freezes while a scene loads

/**
 * Ironsworn is also played with no GM.
 * @param {User} [user]
 */
export const mayPair = (user) => user?.isGM || (playsIronsworn() && !game.users.activeGM);

/** @returns {string[]} The ids of the GMs who are here. */
export function gmIds() {
  return game.users.filter((user) => user.isGM && user.active).map((user) => user.id);
}

export class Election {
  /** @type {PairedWindow | undefined} */
  lead;
  /** @type {Map<string, PairedWindow>} */
  #paired = new Map();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #silence;
  #onLead;

  /** @param {() => void} onLead  another window leads, or the leading one connected or lost its link */
  constructor(onLead) {
    this.#onLead = onLead;
    listen("call", () => this.#announce());
    listen("here", ({ from, paired, connected }, sender) => {
      const key = `${sender.id} ${from}`;
      if (sender.id === this.lead?.user && from === this.lead?.window) this.#stopWaiting();
      if (paired) this.#paired.set(key, { window: from, user: sender.id, connected: connected === true });
      else this.#paired.delete(key);
      this.elect();
    });
  }

  get leading() {
    return this.lead?.window === WINDOW;
  }

  /**
   * Whether a packet is from a window that may speak for the service.
   * @param {User} sender
   */
  trusts(sender) {
    return sender.isGM || sender.id === this.lead?.user;
  }

  /** Makes this window a candidate to lead, or records that its link has changed. */
  enter(/** @type {boolean} */ connected) {
    if (this.#paired.get(WINDOW)?.connected === connected) return;
    this.#paired.set(WINDOW, { window: WINDOW, user: game.user.id, connected });
    this.#announce();
    this.elect();
  }

  leave() {
    if (!this.#paired.delete(WINDOW)) return;
    send("here", { paired: false });
    this.elect();
  }

  /** Asks which windows are paired, and drops a lead that does not answer: one that crashed sent no word. */
  poll() {
    const { lead } = this;
    if (this.leading || this.#silence) return;
    send("call", {});
    if (!lead) return;
    this.#silence = setTimeout(() => {
      this.#silence = undefined;
      this.#paired.delete(`${lead.user} ${lead.window}`);
      this.elect();
    }, ANSWER_MS);
  }

  /** The active GM's oldest window leads, unless only someone else's reaches the service. */
  elect() {
    const rank = (/** @type {PairedWindow} */ { connected, user, window }) =>
      `${Number(!connected)} ${Number(user !== game.users.activeGM?.id)} ${window}`;
    for (const [key, { user }] of this.#paired) {
      if (key !== WINDOW && !game.users.get(user)?.active) this.#paired.delete(key);
    }
    const able = [...this.#paired.values()].filter(({ user }) => mayPair(game.users.get(user)));
    const lead = able.sort((a, b) => (rank(a) < rank(b) ? -1 : 1)).at(0);
    if (JSON.stringify(lead) === JSON.stringify(this.lead)) return;
    this.lead = lead;
    this.#stopWaiting();
    this.#onLead();
  }

  #announce() {
    const own = this.#paired.get(WINDOW);
    if (own) send("here", { paired: true, connected: own.connected });
  }

  #stopWaiting() {
    clearTimeout(this.#silence);
    this.#silence = undefined;
  }
}
