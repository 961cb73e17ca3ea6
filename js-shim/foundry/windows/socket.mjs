// Packets between the table's browsers, over Foundry's own socket.
import { newId } from "../../link/index.mjs";
import { ID } from "../words.mjs";

/**
 * @typedef {object} Packets  What each kind holds. `send` adds `kind`, and the sending window as `from`.
 * @property {{}} echo  sent to oneself, to see whether the server honours `recipients`
 * @property {{}} knock  from "Check this game", which every window answers with `present`
 * @property {{}} present
 * @property {{}} call  asks each paired window to send `here`
 * @property {{paired: boolean, connected?: boolean}} here  the state of a window's link
 * @property {{to: string, id: string, frame: Frame}} ask  a frame for the leading window to pass to the service
 * @property {{id: string, reply: Reply}} reply  the answer to an `ask`
 * @property {{view: import("./views.mjs").View, gm?: boolean}} view  something to draw
 * @property {{actor: string, update: import("../sheets/writer.mjs").SheetUpdate}} write  a change for the sheet's owner to make
 */

const CHANNEL = `module.${ID}`;

/** This browser window. Of two ids, the older window's sorts first. */
export const WINDOW = `${Date.now()}-${newId()}`;

/** @type {Map<unknown, Function>} */
const listeners = new Map();
let honoursRecipients = false;

export function openSocket() {
  game.socket.on(CHANNEL, (packet, senderId) => {
    // The server adds the sender's id. Whatever is inside the packet may be forged.
    const sender = game.users.get(senderId);
    if (!sender || typeof packet?.from !== "string") return;
    if (packet.from !== WINDOW) listeners.get(packet.kind)?.(packet, sender);
    else if (senderId === game.user.id) honoursRecipients = true;
  });
  // A broadcast never comes back to its sender, so an echo proves that this server honours `recipients`.
  send("echo", {}, [game.user.id]);
}

export const canSendPrivately = () => honoursRecipients;

/**
 * Sets the one listener for a kind of packet.
 * @template {keyof Packets} Kind
 * @param {Kind} kind
 * @param {(packet: Packets[Kind] & {from: string}, sender: User) => unknown} listener
 */
export function listen(kind, listener) {
  listeners.set(kind, listener);
}

/** @typedef {<Kind extends keyof Packets>(kind: Kind, packet: Packets[Kind], userIds?: string[]) => void} Send */

/** @type {Send} Sends what any player may see. With no `userIds`, it goes to every other window. */
export function send(kind, packet, userIds) {
  game.socket.emit(CHANNEL, { ...packet, kind, from: WINDOW }, { recipients: userIds });
}

/** @type {Send} Sends what only these users may see, or nothing at all on a server that would send it to everyone. */
export function sendPrivately(kind, packet, userIds) {
  if (honoursRecipients && userIds) send(kind, packet, userIds);
}
