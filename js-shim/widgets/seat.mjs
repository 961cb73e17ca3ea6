/** @import {Viewer} from "./viewer.mjs" */
import { say } from "../link/catalogue.mjs";
import { drawButtons } from "./buttons.mjs";
import { element, plainButton, signed } from "./dom.mjs";
import { drawMeter, limitsOf } from "./meter.mjs";

/**
 * One character's line: portrait, name, meter and score, and under the name whatever is not as usual.
 * The viewer's own character has all its buttons in sight.
 * @param {Seat} seat
 * @param {Viewer} viewer
 */
export function drawSeat(seat, viewer) {
  const { character } = seat;
  const isOwn = !!viewer.characters?.().includes(character);
  const limits = seat.maximum < seat.ceiling && limitsOf(seat);
  const title = [seat.warning, ...(seat.notes ?? []), limits].filter(Boolean).join("\n");
  const details = element(
    "p",
    { className: "mo-details", title },
    seat.warning && element("span", "mo-warning", seat.warning),
    ...(seat.notes ?? []).map((note) => element("span", "mo-note", note)),
    limits && element("span", "mo-limits", limits),
  );
  const name = element("span", { className: "mo-name", title: seat.name }, seat.name);
  const drawn = element(
    "li",
    "mo-seat mo-hover",
    drawPortrait(seat, viewer),
    element("div", "mo-heading", name, title && details),
    drawMeter(seat),
    drawScore(seat, viewer, "mo-score"),
    drawButtons(seat.buttons, viewer, { character, inSight: isOwn, about: seat }),
  );
  drawn.classList.toggle("mo-low", isLow(seat));
  drawn.classList.toggle("mo-own", isOwn);
  drawn.dataset.key = drawn.dataset.character = character;
  return drawn;
}

/**
 * The score alone, for a place that already says whose it is.
 * @param {Seat} seat
 * @param {Viewer} viewer
 */
export function drawBadge(seat, viewer) {
  const badge = element("span", "mo mo-badge", drawScore(seat, viewer, "mo-badge-score"));
  badge.classList.toggle("mo-low", isLow(seat));
  // A host may open a sheet on a double click, or start to drag its window.
  for (const type of ["dblclick", "pointerdown"]) badge.addEventListener(type, (event) => event.stopPropagation());
  return badge;
}

const isLow = (/** @type {Seat} */ seat) => seat.momentum < seat.low_below;

/**
 * @param {Seat} seat
 * @param {Viewer} viewer
 * @param {string} className
 */
function drawScore({ character, name, momentum }, { why }, className) {
  const score = signed(momentum);
  if (!why) return element("span", className, score);
  const title = say("{name} has {score} momentum. Why?", { name, score });
  return Object.assign(plainButton(score, () => why(character)), { className, title, ariaLabel: title });
}

/**
 * The VTT's picture in a ring of the character's colour, or their initial.
 * @param {Seat} seat
 * @param {Viewer} viewer
 */
function drawPortrait({ character, name, colour }, viewer) {
  const portrait = element("span", { className: "mo-portrait", ariaHidden: "true" });
  portrait.dataset.initial = name.match(/[\p{L}\p{N}]/u)?.[0] ?? "";
  if (colour) portrait.style.setProperty("--mo-colour", colour);
  const src = viewer.portrait?.(character);
  if (src) portrait.append(element("img", { src, alt: "", onerror: () => portrait.replaceChildren() }));
  return portrait;
}
