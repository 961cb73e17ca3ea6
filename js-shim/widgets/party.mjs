/** @import {Viewer} from "./viewer.mjs" */
import { say } from "../link/catalogue.mjs";
import { drawButtons } from "./buttons.mjs";
import { drawCard } from "./card.mjs";
import { element, signed } from "./dom.mjs";

const MOST_PIPS = 40;

/**
 * The party panel: a seat for each character, what waits for dice, then the table's notes and buttons.
 * @param {Party} party
 * @param {Viewer} viewer
 * @param {string} [empty]  shown while there is no seat
 * @returns {HTMLElement}
 */
export function drawParty(party, viewer, empty = say("Characters appear here with their first roll.")) {
  const seats = party.seats.length
    ? element("ul", "mo-seats", ...party.seats.map((seat) => drawSeat(seat, viewer)))
    : !party.scores_hidden && element("p", "mo-aside", empty);
  const table = element("div", "mo-table mo-hover", drawNotes(party.notes), drawButtons(party.buttons, viewer));
  const waits = (party.waits ?? []).map((card) => drawCard(card, viewer));
  return element("div", "mo mo-party", seats, ...waits, table.hasChildNodes() && table);
}

/**
 * @param {Seat} seat
 * @param {Viewer} viewer
 */
function drawSeat(seat, viewer) {
  const name = element("span", { className: "mo-name", title: seat.name }, seat.name);
  const limits = element("span", "mo-limits", say("reset {reset} · max {maximum}", { reset: seat.reset, maximum: seat.maximum }));
  const drawn = element(
    "li",
    "mo-seat mo-hover",
    element("div", "mo-heading", name, limits, element("span", "mo-score", signed(seat.momentum))),
    drawMeter(seat),
    seat.warning && element("p", "mo-warning", seat.warning),
    drawNotes(seat.notes),
    drawButtons(seat.buttons, viewer, { character: seat.character }),
  );
  drawn.classList.toggle("mo-low", seat.momentum < seat.low_below);
  drawn.dataset.key = drawn.dataset.character = seat.character;
  return drawn;
}

/**
 * A pip for each point, so that no width needs an inline style.
 * @param {Seat} seat
 */
function drawMeter(seat) {
  const ariaLabel = say("Momentum of {name}", { name: seat.name });
  const meter = element("div", { className: "mo-meter", role: "meter", ariaLabel });
  meter.ariaValueMin = String(seat.minimum);
  meter.ariaValueMax = String(seat.maximum);
  meter.ariaValueNow = meter.ariaValueText = String(seat.momentum);
  const step = Math.ceil((seat.ceiling - seat.minimum + 1) / MOST_PIPS);
  for (let value = seat.minimum; value <= seat.ceiling; value += step) {
    const pip = meter.appendChild(element("span", "mo-pip"));
    pip.classList.toggle("mo-pip-held", value <= seat.momentum);
    pip.classList.toggle("mo-pip-low", value < seat.low_below);
    pip.classList.toggle("mo-pip-reset", value <= seat.reset && seat.reset < value + step);
    pip.classList.toggle("mo-pip-lost", value > seat.maximum);
  }
  return meter;
}

/** @param {string[] | undefined} notes */
function drawNotes(notes) {
  return notes?.length ? element("ul", "mo-notes", ...notes.map((note) => element("li", "mo-note", note))) : null;
}
