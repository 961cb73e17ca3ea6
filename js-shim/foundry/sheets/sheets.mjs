// Character sheets, as frames.
import { METERS, characterOf, describeMeters, describeSheet, describeSpeaker, hasMeter } from "./actors.mjs";
import { newestTime } from "../chat/messages.mjs";
import { describeRecorded, recordedMeter, recordsOf } from "./recorded-meters.mjs";

export class Sheets {
  /** @type {Set<string>} The characters in the party. */
  #seated = new Set();
  /** @type {Map<string, {actor: Actor, sheet: string, exhaustion?: number}>} What was last reported of each character. */
  #reported = new Map();
  /** @type {Map<string, number>} Each meter as this window last saw it change. The flags lag behind quick clicks. */
  #seen = new Map();
  #link;

  /** @param {{campaignId?: string}} link */
  constructor(link) {
    this.#link = link;
  }

  /**
   * @param {Party} party
   * @returns {string[]} the characters that are new to it
   */
  setParty({ seats }) {
    const before = this.#seated;
    this.#seated = new Set(seats.map((seat) => seat.character));
    return [...this.#seated].filter((character) => !before.has(character));
  }

  /**
   * Whether to report an actor that is not rolling. A retired d20 character stays out of the party.
   * @param {Actor} actor
   */
  follows(actor) {
    const character = characterOf(actor);
    const plays = (/** @type {User} */ user) => user.character?.id === character;
    const inUse = this.#seated.has(character) || this.#reported.has(character);
    return inUse || hasMeter(actor) || game.users.some(plays);
  }

  /**
   * Call it after each update of an actor, and after any report of that update.
   * @param {Actor} actor
   * @param {object} changes
   * @param {boolean} leading  otherwise the service may never hear of this update
   */
  updated(actor, changes, leading) {
    for (const [meter, { value }] of Object.entries(describeMeters(actor, changes))) {
      if (leading) this.#seen.set(`${actor.id} ${meter}`, value);
      else this.#seen.delete(`${actor.id} ${meter}`);
    }
  }

  /**
   * The report of a sheet, or null if it would say nothing new. A meter is reported only at first and when
   * it was clicked. It goes with what it showed before, so that the service can tell how far a person moved it.
   * @param {Actor} actor
   * @param {object} [changes]  of the update that prompted it
   * @param {boolean} [withMeters]
   * @returns {Frame | null}
   */
  report(actor, changes = {}, withMeters = false) {
    const character = characterOf(actor);
    const described = describeSheet(actor);
    const [last, sheet] = [this.#reported.get(character), JSON.stringify(described)];
    const clicked = describeMeters(actor, changes);
    const meters = withMeters || !(last || this.#seated.has(character)) ? describeMeters(actor) : clicked;
    const exhaustion = actor.system.attributes?.exhaustion;
    this.#reported.set(character, { actor, sheet, exhaustion });
    if (last?.sheet === sheet && !Object.keys(meters).length) return null;
    Object.assign(described.system, meters);
    const { campaignId } = this.#link;
    if (exhaustion !== undefined) {
      // The record lags behind quick clicks, so it is left out for a level that this window saw change.
      const isNew = (last?.exhaustion ?? exhaustion) !== exhaustion;
      const agreed = isNew ? undefined : recordedMeter(actor, "agreed", "exhaustion", campaignId);
      return actorFrame({ ...described, known: { exhaustion: agreed?.value } });
    }
    const records = (/** @type {string} */ meter) => {
      const value = this.#seen.get(`${actor.id} ${meter}`);
      return value === undefined ? recordsOf(actor, meter, campaignId) : [{ value, at: newestTime() }];
    };
    const known = Object.keys(meters).length ? describeRecorded(actor, Object.keys(meters), records) : undefined;
    return actorFrame({ ...described, known });
  }

  /**
   * A report even if nothing is new.
   * @param {string} character
   * @param {boolean} [withMeters]
   */
  reportAgain(character, withMeters = false) {
    const [actor] = this.actorsOf(character);
    if (!actor) return null;
    this.#reported.set(character, { ...this.#reported.get(character), actor, sheet: "" });
    return this.report(actor, {}, withMeters);
  }

  /**
   * @param {Actor} actor
   * @returns {Frame}
   */
  reportDeleted(actor) {
    return { ...actorFrame(describeSpeaker(actor)), deleted: true };
  }

  /** @returns {Frame[]} Every sheet that is followed, meters included. */
  reportAll() {
    const followed = game.actors.filter((actor) => this.follows(actor));
    return [...new Set(followed.map(characterOf))].flatMap((id) => this.reportAgain(id, true) ?? []);
  }

  /** @returns {{frame: Frame, at: number}[]} Each value that was agreed, for a log that has lost it to a backup. */
  reportAgreed() {
    const levels = game.actors.filter((actor) => this.follows(actor)).flatMap((actor) => {
      const agreed = recordedMeter(actor, "agreed", "exhaustion", this.#link.campaignId);
      return agreed ? [{ frame: actorFrame(describeSheet(actor)), at: agreed.at }] : [];
    });
    const meters = game.actors.filter(hasMeter).flatMap((actor) =>
      METERS.flatMap((meter) => {
        const agreed = recordedMeter(actor, "agreed", meter, this.#link.campaignId);
        const sheet = { ...describeSpeaker(actor), system: { [meter]: { value: agreed?.value } } };
        return agreed ? [{ frame: actorFrame(sheet), at: agreed.at }] : [];
      }),
    );
    return [...levels, ...meters];
  }

  /**
   * The wild shape or token that a character was last seen in, and then their own actor.
   * @param {string} character
   * @returns {Actor[]}
   */
  actorsOf(character) {
    const actors = new Set([this.#reported.get(character)?.actor, game.actors.get(character)]);
    return [...actors].filter((actor) => !!actor).filter(({ id }) => game.actors.has(id));
  }
}

/**
 * @param {Frame["actor"]} actor
 * @returns {Frame}
 */
export const actorFrame = (actor) => ({ type: "actor", source: "foundry", system: game.system.id, actor });
