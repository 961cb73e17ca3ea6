// The link to the service, for a page, a service worker or Node. Types are in frames.mjs and link.mjs.
export { OFFLINE, messageIdOf, newId, refusal } from "./frames.mjs";
export { Link } from "./link.mjs";
export { afterJoining, afterPairing, afterReply, belongs, wentBack } from "./marks.mjs";
export { parsePairing } from "./pairing.mjs";
export { browserStorage, memoryStorage } from "./storage.mjs";
