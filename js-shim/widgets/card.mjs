/** @import {Viewer} from "./viewer.mjs" */
import { drawButtons } from "./buttons.mjs";
import { dismissButton, element } from "./dom.mjs";
import { drawLanguageOffer } from "./language-offer.mjs";
import { drawnFrom } from "./redraw.mjs";

/**
 * One entry's line and buttons, or null if it holds nothing for this viewer.
 * Quiet buttons show while the card, or an ancestor with the class `mo-hover`, is hovered.
 * @param {Card} card
 * @param {Viewer} viewer
 * @returns {HTMLElement | null}
 */
export function drawCard(card, viewer) {
  const line = drawLine(card, viewer);
  const buttons = drawButtons(card.buttons, viewer, { character: card.character });
  if (!line && !buttons) return null;
  const drawn = element("div", "mo mo-card mo-hover", line, buttons);
  drawn.classList.toggle("mo-loud", !!card.loud);
  if (card.tone) drawn.dataset.tone = card.tone;
  drawn.dataset.key = card.entry;
  return drawn;
}

/**
 * The players' requests that wait for the GM, and any offer of a language. An answer takes one away.
 * @param {Party} party
 * @param {Viewer} viewer
 */
export function drawRequests({ requests = [] }, viewer) {
  const drawnRequests = requests.map((card) => {
    /** @type {Ask} Under this id only one answer counts, whichever GM presses and however often. */
    const ask = (frame) => viewer.ask({ ...frame, id: `answer:${card.entry}` });
    const buttons = drawButtons(card.buttons, { ...viewer, ask });
    const decline = () => [...drawn.querySelectorAll("button")].at(-1)?.click();
    /** @type {HTMLElement} */
    const drawn = drawBox(card, viewer, decline, buttons);
    return drawnFrom(drawn, card, card.entry);
  });
  return [...drawnRequests, drawLanguageOffer(viewer)].filter((each) => !!each);
}

/**
 * A box of text that stays until it is dismissed.
 * @param {string} line
 * @param {Viewer} viewer
 */
export function drawNote(line, viewer) {
  /** @type {HTMLElement} */
  const drawn = drawBox({ entry: "", line }, viewer, () => drawn.remove());
  return drawn;
}

/**
 * @param {Card} card
 * @param {Viewer} viewer
 * @param {() => void} onDismiss
 * @param {HTMLElement | null} [buttons]
 */
function drawBox(card, viewer, onDismiss, buttons) {
  const line = drawLine(card, viewer);
  if (line) line.role = "alert";
  return element("div", "mo mo-request mo-hover", dismissButton(onDismiss), line, buttons);
}

/**
 * @param {Card} card
 * @param {Viewer} viewer
 */
function drawLine(card, viewer) {
  const aside = viewer.gm && card.gm_line;
  if (!card.line && !aside) return null;
  return element(
    "p",
    "mo-lines",
    card.line && element("span", "mo-line", card.line),
    card.line && aside && " ",
    aside && element("span", "mo-gm-line", aside),
  );
}
