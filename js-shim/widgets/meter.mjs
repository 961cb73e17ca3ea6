import { say } from "../link/catalogue.mjs";
import { element } from "./dom.mjs";

const MOST_PIPS = 40;

/**
 * A pip for each point. A meter that goes below zero has a mark there, and fills from it either way.
 * @param {Seat} seat
 */
export function drawMeter(seat) {
  const ariaLabel = say("Momentum of {name}", { name: seat.name });
  const meter = element("div", { className: "mo-meter", role: "meter", ariaLabel, title: limitsOf(seat) });
  meter.ariaValueMin = String(seat.minimum);
  meter.ariaValueMax = String(seat.maximum);
  meter.ariaValueNow = meter.ariaValueText = String(seat.momentum);
  const step = Math.ceil((seat.ceiling - seat.minimum + 1) / MOST_PIPS);
  for (let value = seat.minimum; value <= seat.ceiling; value += step) {
    const pip = meter.appendChild(element("span", value ? "mo-pip" : "mo-zero"));
    pip.classList.toggle("mo-pip-reset", value <= seat.reset && seat.reset < value + step);
    if (!value) continue;
    pip.classList.toggle("mo-pip-held", value > 0 ? value <= seat.momentum : value >= seat.momentum);
    pip.classList.toggle("mo-pip-low", value < seat.low_below);
    pip.classList.toggle("mo-pip-lost", value > seat.maximum);
  }
  return meter;
}

/** @param {Seat} seat */
export function limitsOf({ reset, maximum }) {
  return say("reset {reset} · max {maximum}", { reset, maximum });
}
