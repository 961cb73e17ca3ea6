// What the leading window sends to the service: rolls and sheets as they change, and whatever was missed.
/** @import {Link} from "../link/index.mjs" */
/** @import {Frame, Reply} from "../link/frames.mjs" */
import { afterReply, belongs, newId, wentBack } from "../link/index.mjs";
import { actorOf, characterOf, hasMeter } from "./actors.mjs";
import { describeKnown, metersIn } from "./known.mjs";
import { madeAt, messageFrame, newestTime } from "./messages.mjs";
import { markJoined, markProgress, marks, missedMessages } from "./rescan.mjs";
import { Sheets } from "./sheets.mjs";
import { Writer, updateSheet } from "./writer.mjs";

export class Forwarder {
  /** Whether this window has seen every click on a sheet since it last reported them all. */
  watching = false;
  #sheets;
  #writer = new Writer();
  #writing = Promise.resolve();
  /** When the chat last changed. Sheets have no time of their own in the outbox, and take this. */
  #now = newestTime();
  /**
   * The rescan that is under way, and its unanswered messages in order.
   * @type {{id: string, through: number, left: {frame: Frame, at: number}[], answered?: boolean} | undefined}
   */
  #rescan;
  #link;

  /** @param {Link} link */
  constructor(link) {
    this.#link = link;
    this.#sheets = new Sheets(link);
  }

  /** A new pairing may open a campaign that knows nothing of the sheets. */
  forget() {
    this.watching = false;
    this.#sheets = new Sheets(this.#link);
    this.#rescan = undefined;
    this.#writer.drop();
  }

  /**
   * @param {ChatMessage} message
   * @param {{isNew: boolean}} how  Its times cannot tell: a new message's two may be a millisecond apart.
   */
  message(message, { isNew }) {
    const frame = belongs(marks(), madeAt(message)) && this.#frameOf(message, this.watching);
    if (!frame) return;
    const actor = actorOf(message.speaker);
    if (actor && isNew) this.send(this.#sheets.report(actor));
    this.send(frame);
  }

  /**
   * A move's card shows the sheet's meter, which is behind the score while a reward is unwritten.
   * @param {ChatMessage} message
   * @param {boolean} watched  every click before it has been reported
   */
  #frameOf(message, watched) {
    const [frame, actor] = [messageFrame(message), actorOf(message.speaker)];
    if (!frame || !actor || !hasMeter(actor)) return frame;
    const { campaignId } = this.#link;
    frame.actor.known = watched ? { watched } : describeKnown(actor, ["momentum"], campaignId, madeAt(message));
    return frame;
  }

  /**
   * @param {Actor} actor
   * @param {object} [changes]
   */
  sheet(actor, changes) {
    if (this.#sheets.follows(actor)) this.send(this.#sheets.report(actor, changes));
  }

  /** @param {Actor} actor  a character, or a wild shape that has ended */
  deleted(actor) {
    const druid = game.actors.get(characterOf(actor));
    if (druid) this.sheet(druid);
    else if (!actor.pack && characterOf(actor) === actor.id) this.send(this.#sheets.reportDeleted(actor));
  }

  /** @param {Frame | null} frame */
  send(frame) {
    if (!frame) return;
    this.#now = Math.max(this.#now, newestTime());
    void this.#link.send(frame, this.#now);
    const shown = metersIn(frame);
    const actor = game.actors.get(shown[0]?.character);
    // The service takes a meter's word unless the frame says what it showed before.
    const { known } = frame.actor ?? {};
    const agreed = shown.filter(({ stat }) => known?.[stat] === undefined && !known?.moves?.length);
    if (actor) void updateSheet(actor, { shown, agreed, campaign: this.#link.campaignId });
  }

  /**
   * The campaign has taken this world. If its log came from a backup, it is told everything again.
   * @param {Reply} welcome
   * @param {(frame: Frame) => Promise<Reply>} ask
   */
  async joined(welcome, ask) {
    const { campaign_id: campaign = "", party } = welcome;
    this.#rescan = undefined;
    if (party) this.#sheets.seat(party);
    markJoined(campaign);
    if (!(await wentBack(marks().progress, welcome, ask))) return;
    this.watching = false;
    for (const { frame, at } of this.#sheets.reportAgreed()) void this.#link.send(frame, at);
    markProgress(campaign, () => ({ position: 0 }));
  }

  /**
   * Starts a rescan. The sheets follow once it is answered.
   * @param {Frame[]} [waiting]  in the outbox
   * @returns {{frame: Frame, at?: number}[]} the frames to send
   */
  catchUp(waiting = []) {
    this.#now = Math.max(this.#now, newestTime());
    const missed = missedMessages(waiting).flatMap((message) => {
      const frame = this.#frameOf(message, false);
      return frame ? [{ frame, at: madeAt(message) }] : [];
    });
    this.#rescan = { id: newId(), through: this.#now, left: missed };
    return [...missed, { frame: { type: "ping", id: this.#rescan.id }, at: this.#now }];
  }

  /**
   * Every paired window keeps up with the service, since any may have to lead.
   * @param {Reply} reply
   * @param {Frame | undefined} sent
   * @param {boolean} leading
   */
  heard(reply, sent, leading) {
    const joined = reply.party ? this.#sheets.seat(reply.party) : [];
    if (this.#rescan && reply.id === this.#rescan.id) this.#rescan.answered = true;
    const next = this.#rescan?.left[0];
    if (next && next.frame === sent) {
      // On a link that keeps failing, a long rescan would otherwise start over each time.
      this.#rescan?.left.shift();
      markProgress(this.#link.campaignId, (progress) => ({ ...progress, through: Math.max(progress.through ?? 0, next.at) }));
    }
    if (leading) {
      if (reply.type !== "welcome") markProgress(this.#link.campaignId, (progress) => afterReply(progress, reply));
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
    // A person may have moved a meter while nobody watched. The reports below settle what is owed.
    if (!this.watching) this.#writer.drop();
    await this.#writer.flush((character) => this.#sheets.actorsOf(character), this.#link.campaignId);
    if (!rescan || rescan !== this.#rescan || this.#link.status.waiting) return;
    this.#rescan = undefined;
    this.watching = true;
    markProgress(this.#link.campaignId, (progress) => ({ ...progress, through: rescan.through }));
    for (const frame of this.#sheets.reportAll()) this.send(frame);
  }
}
