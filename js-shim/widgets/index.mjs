// Plain DOM for what the service sends. Load widgets.css beside it; `Viewer` is in viewer.mjs.
export { drawButtons } from "./buttons.mjs";
export { drawCard, drawNote, drawRequests } from "./card.mjs";
export { CheckBox } from "./check/box.mjs";
export { MARK, eventually, latest, placeOf, runProbes, stacksAt, wait } from "./check/probes.mjs";
export { dismissButton, element, plainButton, signed } from "./dom.mjs";
export { drawLight } from "./light.mjs";
export { MessageCards } from "./message-cards.mjs";
export { PartyPanel } from "./panel.mjs";
export { drawParty } from "./party.mjs";
export { setAt, valueAt } from "./paths.mjs";
export { drawnFrom, keyOf, redraw } from "./redraw.mjs";
export { drawBadge } from "./seat.mjs";
export { TAKEN, sendTyped, takeTyped, typedValue } from "./typed.mjs";
