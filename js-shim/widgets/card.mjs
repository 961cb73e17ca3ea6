/** @import {Card} from "../link/frames.mjs" */
/** @import {Viewer} from "./viewer.mjs" */
import { answerTo } from "../link/frames.mjs";
import { drawButtons } from "./buttons.mjs";
import { element, plainButton } from "./dom.mjs";
import { drawnFrom } from "./redraw.mjs";
import { word } from "./words.mjs";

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
  drawn.dataset.key = card.entry;
  return drawn;
}

/**
 * A player's request, for the GM to answer. It removes itself when answered or dismissed.
 * @param {Card} card
 * @param {Viewer} viewer
 * @param {() => void} [onClose]
 * @returns {HTMLElement}
 */
export function drawRequest(card, viewer, onClose) {
  function close() {
    drawn.remove();
    onClose?.();
  }
  const dismiss = plainButton("×", close, "mo-dismiss");
  dismiss.title = dismiss.ariaLabel = word(viewer.words, "dismiss");
  const line = drawLine(card, viewer);
  if (line) line.role = "alert";
  /** @type {Viewer["ask"]} */
  async function ask(frame) {
    const reply = await viewer.ask({ ...frame, id: answerTo(card) });
    return reply.code === "id_conflict" ? { type: "ignored" } : reply; // It has had another answer.
  }
  const options = { character: card.character, onDone: close };
  const buttons = drawButtons(card.buttons, { ...viewer, ask }, options);
  const drawn = element("div", "mo mo-request mo-hover", dismiss, line, buttons);
  return drawnFrom(drawn, card, card.entry);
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
