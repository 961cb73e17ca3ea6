/**
 * Tracks which changes have yet to be announced in the chat.
 * A duplicate has been, unless its first reply was lost with the connection.
 */
export class Announcements {
  /** @type {Set<string | undefined>} Sent on this connection, and not answered. */
  #inFlight = new Set();
  /** @type {Set<string | undefined>} Sent on one that ended. */
  #cutOff = new Set();
  #open = false;

  /** @param {Frame} frame */
  sent(frame) {
    if (this.#open) this.#inFlight.add(entryOf(frame));
  }

  /** @param {boolean} open  whether the link now has a connection */
  connection(open) {
    this.#open = open;
    if (open) return;
    for (const entry of this.#inFlight) this.#cutOff.add(entry);
    this.#inFlight.clear();
  }

  /**
   * @param {Reply} reply
   * @param {Frame} [sent]
   */
  isDue(reply, sent) {
    const entry = sent ? entryOf(sent) : (reply.id ?? undefined);
    this.#inFlight.delete(entry);
    const cutOff = this.#cutOff.delete(entry);
    return reply.type === "accepted" ? !reply.duplicate || cutOff : !!reply.announce;
  }
}

/** @param {Frame} frame */
function entryOf(frame) {
  return frame.type === "message" ? `roll20:${frame.message?.id}` : frame.id;
}
