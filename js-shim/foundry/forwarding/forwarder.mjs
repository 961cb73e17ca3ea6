// What the leading window sends to the service: rolls and sheets as they change, and whatever was missed.
/** @import {Link} from "../../link/index.mjs" */
import { afterReply, countsInCampaign, newId, wasRestored } from "../../link/index.mjs";
import { MARK } from "../../widgets/index.mjs";
import { METERS, actorOf, characterOf, hasMeter } from "../sheets/actors.mjs";
import { madeAt, messageFrame, newestTime } from "../chat/messages.mjs";
import { describeRecorded, metersAgreed, metersIn, recordsOf } from "../sheets/recorded-meters.mjs";
import { missedMessages, recordJoining, recordProgress, syncState } from "./rescan.mjs";
import { Sheets } from "../sheets/sheets.mjs";
import { SheetWriter, updateSheet } from "../sheets/writer.mjs";

export class Forwarder {
  /** Whether this window has seen every click on a sheet since it last reported them all. */
  sawEveryClick = false;
  #sheets;
  #writer = new SheetWriter();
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

  /** Forgets what was reported, since a new pairing may open a campaign that has had no sheets. */
  reset() {
    this.sawEveryClick = false;
    this.#sheets = new Sheets(this.#link);
    this.#rescan = undefined;
    this.#writer.clear();
  }

  /**
   * Forwards a message that was made or changed, and before a new one its roller's sheet.
   * @param {ChatMessage} message
   * @param {{isNew: boolean}} how  Its times cannot tell: a new message's two may be a millisecond apart.
   */
  message(message, { isNew }) {
    const frame = countsInCampaign(syncState(), madeAt(message)) && this.#frameOf(message, this.sawEveryClick);
    if (!frame) return;
    const actor = actorOf(message.speaker);
    if (actor && isNew) this.send(this.#sheets.report(actor));
    this.send(frame);
  }

  /**
   * A move's card shows the sheet's meter, which may be behind the score, so its frame says what that last showed.
   * @param {ChatMessage} message
   * @param {boolean} watched  every click before it has been reported
   * @param {Frame[]} [waiting]  in the outbox
   */
  #frameOf(message, watched, waiting) {
    const [frame, actor] = [messageFrame(message), actorOf(message.speaker)];
    if (!frame?.actor || !actor || !hasMeter(actor)) return frame;
    const records = (/** @type {string} */ meter) => recordsOf(actor, meter, this.#link.campaignId, waiting);
    frame.actor.known = watched ? { watched } : describeRecorded(actor, METERS, records, madeAt(message));
    return frame;
  }

  /**
   * Forwards the sheet of an actor that changed, if the party has a use for it. A compendium's copy may share its id.
   * @param {Actor} actor
   * @param {object} [changes]
   */
  sheet(actor, changes) {
    if (!actor.pack && this.#sheets.follows(actor)) this.send(this.#sheets.report(actor, changes));
  }

  /**
   * Call it for each update of an actor, in every window.
   * @param {Actor} actor
   * @param {object} changes
   * @param {{leading: boolean, isOurs: boolean}} how  our own writes are not reported
   */
  updated(actor, changes, { leading, isOurs }) {
    if (leading && !isOurs) this.sheet(actor, changes);
    if (!actor.pack) this.#sheets.updated(actor, changes, leading);
  }

  /** @param {Actor} actor  a character, or a wild shape that has ended */
  deleted(actor) {
    const druid = game.actors.get(characterOf(actor));
    if (druid) this.sheet(druid);
    else if (!actor.pack && characterOf(actor) === actor.id) this.send(this.#sheets.reportDeleted(actor));
  }

  /** @param {Frame | null} frame */
  send(frame) {
    if (!frame || frame.actor?._id === MARK) return;
    this.#now = Math.max(this.#now, newestTime());
    // Just after the chat's time, so that it follows a value that was agreed then and is sent again for a backup.
    void this.#link.send(frame, this.#now + 0.5);
    const shown = metersIn(frame);
    const actor = game.actors.get(shown[0]?.character);
    if (actor) void updateSheet(actor, { shown, campaign: this.#link.campaignId });
  }

  /**
   * Call it when a campaign has accepted this world. If its log came from a backup, it is sent everything again.
   * @param {Reply} welcome
   * @param {Ask} ask
   */
  async joined(welcome, ask) {
    const { campaign_id: campaign = "", party } = welcome;
    this.#rescan = undefined;
    if (party) this.#sheets.setParty(party);
    recordJoining(campaign);
    if (!(await wasRestored(syncState().progress, welcome, ask))) return;
    this.sawEveryClick = false;
    for (const { frame, at } of this.#sheets.reportAgreed()) void this.#link.send(frame, at);
    recordProgress(campaign, () => ({ position: 0 }));
  }

  /**
   * Starts a rescan. The sheets follow once it is answered.
   * @param {Frame[]} [waiting]  in the outbox
   * @returns {{frame: Frame, at?: number}[]} the frames to send
   */
  catchUp(waiting = []) {
    this.#now = Math.max(this.#now, newestTime());
    const missed = missedMessages(waiting).flatMap((message) => {
      const frame = this.#frameOf(message, false, waiting);
      return frame ? [{ frame, at: madeAt(message) }] : [];
    });
    this.#rescan = { id: newId(), through: this.#now, left: missed };
    return [...missed, { frame: { type: "ping", id: this.#rescan.id }, at: this.#now }];
  }

  /**
   * Call it with each reply and update in every paired window, since any may have to lead.
   * @param {Reply} reply
   * @param {Frame | undefined} sent
   * @param {boolean} leading
   * @param {number} [at]  the time of `sent` in the outbox
   */
  received(reply, sent, leading, at) {
    const joined = reply.party ? this.#sheets.setParty(reply.party) : [];
    if (this.#rescan && reply.id === this.#rescan.id) this.#rescan.answered = true;
    const next = this.#rescan?.left[0];
    if (next && next.frame === sent) {
      // On a link that keeps failing, a long rescan would otherwise start over each time.
      this.#rescan?.left.shift();
      recordProgress(this.#link.campaignId, (progress) => ({ ...progress, through: Math.max(progress.through ?? 0, next.at) }));
    }
    if (leading) {
      if (reply.type !== "welcome") recordProgress(this.#link.campaignId, (progress) => afterReply(progress, reply));
      // Such as a monster that the GM now tracks: its conditions were passed over until now.
      if (!this.#rescan) for (const character of joined) this.send(this.#sheets.reportAgain(character));
      this.#writer.queue(reply.effects ?? [], sent);
      if (sent && at !== undefined) this.#recordAnswered(reply, sent, Math.floor(at));
    }
    this.#writing = this.#writing.then(() => this.#syncSheets());
  }

  /**
   * A click has left the outbox, and the sheet is not written until that is empty. Only this record outlasts a backup.
   * @param {Reply} reply
   * @param {Frame} sent
   * @param {number} at  when the chat had last changed before it
   */
  #recordAnswered(reply, sent, at) {
    const agreed = metersAgreed(sent, reply, at);
    const [actor, campaign] = [game.actors.get(agreed[0]?.character), this.#link.campaignId];
    if (!actor) return;
    // Foundry itself shows why an update failed.
    this.#writing = this.#writing.then(() => updateSheet(actor, { agreed, campaign })).then(() => {}, () => {});
  }

  /** Once nothing is on its way to the service, writes its values to the sheets. After a rescan, reports them all. */
  async #syncSheets() {
    const rescan = this.#rescan;
    if (this.#link.status.waiting || (rescan && !rescan.answered)) return;
    // A person may have moved a meter unseen. The replies to the reports below say what to write instead.
    if (!this.sawEveryClick) this.#writer.clear();
    await this.#writer.flush((character) => this.#sheets.actorsOf(character), this.#link.campaignId);
    if (!rescan || rescan !== this.#rescan || this.#link.status.waiting) return;
    this.#rescan = undefined;
    this.sawEveryClick = true;
    recordProgress(this.#link.campaignId, (progress) => ({ ...progress, through: rescan.through }));
    for (const frame of this.#sheets.reportAll()) this.send(frame);
  }
}
