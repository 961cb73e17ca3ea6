import { say } from "./catalogue.mjs";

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
export const offline = () => refusal("offline", say("Momentum Bridge is not connected."));

/**
 * The id of the chat message that an entry came from, or null if it came from none.
 * @param {string} entry  such as `foundry:4fGh` or `foundry:4fGh:2`
 * @param {"foundry" | "roll20"} source
 */
export function messageIdOf(entry, source) {
  const [prefix, id] = entry.split(":");
  return prefix === source && id ? id : null;
}
