/** @import {Viewer} from "./viewer.mjs" */
import { say, sayCount } from "../link/catalogue.mjs";
import { drawButtons } from "./buttons.mjs";
import { drawCard } from "./card.mjs";
import { element } from "./dom.mjs";
import { onRedraw } from "./redraw.mjs";
import { drawSeat } from "./seat.mjs";

/**
 * Tonight's seats, the absent under one line, the latest roll, what waits for dice, and the table's notes and buttons.
 * @param {Party} party
 * @param {Viewer} viewer
 * @param {string} [empty]  shown while there is no seat
 * @returns {HTMLElement}
 */
export function drawParty(party, viewer, empty = say("Characters appear here with their first roll.")) {
  const own = ownSeats(party, viewer);
  const seats = [...new Set([...own, ...party.seats])];
  const absent = seats.filter((seat) => seat.absent);
  const present = seats.filter((seat) => !absent.includes(seat));
  const everyone = seats.length
    ? element("div", "mo-everyone", drawSeats(present, viewer), absent.length > 0 && drawAbsent(absent, viewer))
    : !party.scores_hidden && element("p", "mo-aside", empty);
  const notes = (party.notes ?? []).map((note) => element("li", "mo-note", note));
  const buttons = drawButtons(party.buttons, viewer);
  const table = element("div", "mo-table", notes.length > 0 && element("ul", "mo-notes", ...notes), buttons);
  const latest = party.latest && !viewer.roomy && drawLatest(party.latest, viewer);
  const waits = (party.waits ?? []).map((card) => drawCard(card, viewer));
  return element("div", "mo mo-party", everyone, latest, ...waits, table.hasChildNodes() && table);
}

/**
 * The seats of the viewer's own characters, the main one first.
 * @param {Party} party
 * @param {Viewer} viewer
 */
export function ownSeats({ seats }, viewer) {
  return (viewer.characters?.() ?? []).flatMap((character) => seats.filter((seat) => seat.character === character));
}

/**
 * @param {Seat[]} seats
 * @param {Viewer} viewer
 */
function drawSeats(seats, viewer) {
  return element("ul", "mo-seats", ...seats.map((seat) => drawSeat(seat, viewer)));
}

/**
 * @param {Seat[]} seats
 * @param {Viewer} viewer
 */
function drawAbsent(seats, viewer) {
  const line = sayCount("{count} has not played lately", "{count} have not played lately", seats.length);
  const drawn = element("details", "mo-absent", element("summary", "mo-aside", line), drawSeats(seats, viewer));
  drawn.dataset.key = "mo-absent";
  onRedraw(drawn, (old) => (drawn.open = old.hasAttribute("open")));
  return drawn;
}

/**
 * @param {LatestRoll} latest
 * @param {Viewer} viewer
 */
function drawLatest({ roll, card }, viewer) {
  const title = element("p", "mo-roll", element("b", "", card.name), element("span", { title: roll }, roll));
  const drawn = element("div", { className: "mo-latest mo-hover", title: card.line ?? "" }, title, drawCard({ ...card, loud: false }, viewer));
  return Object.assign(drawn, { role: "group", ariaLabel: say("The latest roll") });
}
