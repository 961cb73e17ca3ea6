// The link to the service, for a page, a service worker or Node.
export { offline, messageIdOf, newId, refusal } from "./frames.mjs";
export { Link } from "./link.mjs";
export { parsePairing } from "./pairing.mjs";
export { browserStorage, memoryStorage } from "./storage.mjs";
export { afterJoining, afterPairing, afterReply, countsInCampaign, wasRestored } from "./sync-state.mjs";
