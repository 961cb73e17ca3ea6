// Plain DOM for what the service sends. Load widgets.css beside it; `Viewer` is in viewer.mjs.
export { drawButtons } from "./buttons.mjs";
export { drawCard, drawNote, drawRequests } from "./card.mjs";
export { element, plainButton, signed } from "./dom.mjs";
export { drawLight } from "./light.mjs";
export { MessageCards } from "./message-cards.mjs";
export { drawParty } from "./party.mjs";
export { drawnFrom, redraw } from "./redraw.mjs";
export { TAKEN, sendTyped, takeTyped } from "./typed.mjs";
export { showMessage } from "./viewer.mjs";
export { WORDS } from "./words.mjs";
