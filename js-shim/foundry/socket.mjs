// Packets between the table's browsers, over Foundry's own socket.
import { newId } from "../link/index.mjs";
import { ID } from "./words.mjs";

/** @typedef {Record<string, any>} Packet */

const CHANNEL = `module.${ID}`;

/** This browser window. Of two ids, the older window's sorts first. */
export const WINDOW = `${Date.now()}-${newId()}`;

/** @type {Map<string, (packet: Packet, sender: User) => unknown>} */
const listeners = new Map();
let honoursRecipients = false;

export function openSocket() {
  game.socket.on(CHANNEL, (/** @type {Packet} */ packet, senderId) => {
    // The server adds the sender's id. Whatever is inside the packet is only the sender's word.
    const sender = game.users.get(senderId);
    if (!sender || typeof packet?.from !== "string") return;
    if (packet.from !== WINDOW) listeners.get(packet.kind)?.(packet, sender);
    else if (senderId === game.user.id) honoursRecipients = true;
  });
  // A broadcast never comes back to its sender, so an echo proves that this server honours `recipients`.
  send("echo", {}, [game.user.id]);
}

/**
 * @param {string} kind
 * @param {(packet: Packet, sender: User) => unknown} heard
 */
export function listen(kind, heard) {
  listeners.set(kind, heard);
}

/**
 * Sends what any player may see.
 * @param {string} kind
 * @param {Packet} packet
 * @param {string[]} [recipients]  user ids; every other window by default
 */
export function send(kind, packet, recipients) {
  game.socket.emit(CHANNEL, { ...packet, kind, from: WINDOW }, { recipients });
}

/**
 * Sends what only its recipients may see, or nothing at all on a server that would tell everyone.
 * @param {string} kind
 * @param {Packet} packet
 * @param {string[]} recipients
 */
export function sendPrivately(kind, packet, recipients) {
  if (honoursRecipients) send(kind, packet, recipients);
}
