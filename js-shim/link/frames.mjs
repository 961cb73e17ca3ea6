/**
 * The shapes on the wire, for the type checker. See docs/shim-protocol.md.
 *
 * @typedef {{type: string, id?: string, [field: string]: any}} Frame  What a shim sends.
 * @typedef {{name: string, id?: string, gm?: boolean, owns?: string[]}} Who
 * @typedef {{name: string, kind: "number" | "text", optional?: boolean, value?: number | string}} Field
 * @typedef {{text: string, to?: "sender" | "gm" | "everyone", player?: Who}} Notice
 * @typedef {{character: string, stat: string, value: number}} Effect
 * @typedef {{cards?: Card[], party?: Party, stale?: boolean}} Public
 *
 * @typedef {object} Party
 * @property {string} game
 * @property {Seat[]} seats
 * @property {string[]} [notes]
 * @property {Button[]} [buttons]
 * @property {Card[]} [waits]
 * @property {Card[]} [requests]
 * @property {boolean} [scores_hidden]
 *
 * @typedef {object} Button
 * @property {string} label
 * @property {"gm" | "owner"} who
 * @property {Record<string, any>} [command]
 * @property {Record<string, any>} [menu]
 * @property {string} [title]
 * @property {Field} [field]
 * @property {boolean} [confirm]
 * @property {boolean} [pressed]
 * @property {boolean} [quiet]
 * @property {Who} [approves]
 * @property {string} [shows]
 * @property {boolean} [repeatable]
 * @property {boolean} [stays_open]
 * @property {Button[]} [asks]
 *
 * @typedef {object} Card
 * @property {string} entry
 * @property {string} [character]
 * @property {string} [name]
 * @property {string} [line]
 * @property {string} [gm_line]
 * @property {boolean} [loud]
 * @property {boolean} [matters]
 * @property {Button[]} [buttons]
 *
 * @typedef {object} Seat
 * @property {string} character
 * @property {string} name
 * @property {number} momentum
 * @property {number} minimum
 * @property {number} reset
 * @property {number} maximum
 * @property {number} ceiling
 * @property {number} low_below
 * @property {string} [warning]
 * @property {string[]} [notes]
 * @property {Button[]} [buttons]
 *
 * @typedef {object} Reply  Any frame from the service, `welcome` and `update` included.
 * @property {string} type
 * @property {string | null} [id]
 * @property {Notice[]} [notices]
 * @property {number} [position]
 * @property {Record<string, any>[]} [rulings]
 * @property {Record<string, any>[]} [characters]
 * @property {string[]} [withdrawn]
 * @property {string[]} [removed]
 * @property {boolean} [duplicate]
 * @property {boolean} [announce]
 * @property {string} [summary]
 * @property {Card[]} [cards]
 * @property {boolean} [stale]
 * @property {Party} [party]
 * @property {Public} [public]
 * @property {Effect[]} [effects]
 * @property {{lines: {text: string, to?: Who, matters?: boolean}[], scores: string}} [chat]
 * @property {string} [code]
 * @property {string} [message]
 * @property {string} [reason]
 * @property {number[]} [dice]
 * @property {string} [character]
 * @property {string} [label]
 * @property {any} [result]
 * @property {string} [campaign]
 * @property {string} [campaign_id]
 * @property {string} [version]
 * @property {boolean} [adoptable]
 * @property {"gm" | "viewer"} [role]
 */

/** A random id. `crypto.randomUUID` is missing on a page served over plain http, as many Foundry games are. */
export function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * The frame with an id, unless it has one or is of a type that takes none.
 * @param {Frame} frame
 * @returns {Frame}
 */
export function withId(frame) {
  return frame.id || frame.type === "message" || frame.type === "ping" ? frame : { ...frame, id: newId() };
}

/**
 * A refusal made on this side of the socket.
 * @param {string} code
 * @param {string} message
 * @returns {Reply}
 */
export function refusal(code, message) {
  return { type: "refused", id: null, code, message };
}

/** The reply to a frame that could not be sent. */
export const OFFLINE = Object.freeze(refusal("offline", "Momentum Bridge is not connected."));

/**
 * The id of the chat message that an entry came from, or null if it came from none.
 * @param {string} entry  such as `foundry:4fGh` or `foundry:4fGh:2`
 * @param {"foundry" | "roll20"} source
 */
export function messageIdOf(entry, source) {
  const [prefix, id] = entry.split(":");
  return prefix === source && id ? id : null;
}
