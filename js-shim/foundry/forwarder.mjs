// What the leading window sends to the service: rolls and sheets as they change, and whatever was missed.
/** @import {Link} from "../link/index.mjs" */
/** @import {Frame, Reply} from "../link/frames.mjs" */
import { newId } from "../link/index.mjs";
import { actorOf, characterOf } from "./actors.mjs";
import { changedAt, messageFrame, newestTime } from "./messages.mjs";
import { isSincePairing, markRescanned, markWelcomed, missedRolls } from "./rescan.mjs";
import { Sheets } from "./sheets.mjs";
import { Writer } from "./writer.mjs";

export class Forwarder {
  /** Whether this window has seen every click on a sheet since it last reported them all. */
  watching = false;
  #sheets = new Sheets();
  #writer = new Writer();
  #writing = Promise.resolve();
  /** The length of the service's log. */
  #position = 0;
  /** When the chat last changed. Sheets have no time of their own in the outbox, and take this. */
  #now = newestTime();
  /** @type {{id: string, through: number, answered?: boolean} | undefined} The rescan that is under way. */
  #rescan;
  #link;

  /** @param {Link} link */
  constructor(link) {
    this.#link = link;
  }

  /**
   * @param {ChatMessage} message
   * @param {{isNew: boolean}} how  Its times cannot tell: a new message's two may be a millisecond apart.
   */
  message(message, { isNew }) {
    const frame = isSincePairing(message) && messageFrame(message);
    if (!frame) return;
    const actor = actorOf(message.speaker);
    if (actor && isNew) this.send(this.#sheets.report(actor));
    this.#now = Math.max(this.#now, changedAt(message));
    this.send(frame);
  }

  /**
   * @param {Actor} actor
   * @param {object} [changes]
   */
  sheet(actor, changes) {
    if (this.#sheets.follows(actor)) this.send(this.#sheets.report(actor, changes));
  }

  /** @param {Actor} actor  such as a wild shape that has ended */
  deleted(actor) {
    const druid = game.actors.get(characterOf(actor));
    if (druid) this.sheet(druid);
  }

  /** @param {Frame | null} frame */
  send(frame) {
    if (frame) void this.#link.send(frame, this.#now);
  }

  /** @param {Reply} welcome */
  welcomed(welcome) {
    this.#position = welcome.position ?? 0;
    this.#rescan = undefined;
    if (welcome.party) this.#sheets.seat(welcome.party);
    markWelcomed(welcome);
  }

  /**
   * Starts a rescan. The sheets follow once it is answered.
   * @param {Frame[]} [waiting]  in the outbox
   * @returns {{frame: Frame, at?: number}[]} the frames to send
   */
  catchUp(waiting = []) {
    this.#now = Math.max(this.#now, newestTime());
    this.#rescan = { id: newId(), through: this.#now };
    return [
      { frame: { type: "join", source: "foundry", system: game.system.id } },
      ...missedRolls(waiting),
      { frame: { type: "ping", id: this.#rescan.id }, at: this.#now },
    ];
  }

  /**
   * Every paired window keeps up with the service, since any may have to lead.
   * @param {Reply} reply
   * @param {Frame | undefined} sent
   * @param {boolean} leading
   */
  heard(reply, sent, leading) {
    this.#position = Math.max(this.#position, reply.position ?? 0);
    const joined = reply.party ? this.#sheets.seat(reply.party) : [];
    if (this.#rescan && reply.id === this.#rescan.id) this.#rescan.answered = true;
    if (leading) {
      // Such as a monster that the GM now tracks: its conditions were passed over until now.
      if (!this.#rescan) for (const character of joined) this.send(this.#sheets.reportAgain(character));
      this.#writer.note(reply.effects ?? [], sent);
    }
    this.#writing = this.#writing.then(() => this.#settle());
  }

  /** Once nothing is on its way to the service, the sheets are brought level with it. */
  async #settle() {
    const rescan = this.#rescan;
    if (this.#link.status.waiting || (rescan && !rescan.answered)) return;
    // Players who got no reward while nobody watched have moved their meters themselves.
    if (!this.watching) this.#writer.drop();
    await this.#writer.flush((character) => this.#sheets.actorsOf(character));
    if (!rescan || rescan !== this.#rescan || this.#link.status.waiting) return;
    this.#rescan = undefined;
    this.watching = true;
    markRescanned(rescan.through, this.#position);
    for (const frame of this.#sheets.reportAll()) this.send(frame);
  }
}
