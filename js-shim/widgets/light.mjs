import { element, plainButton } from "./dom.mjs";
import { drawnFrom } from "./redraw.mjs";
import { word } from "./words.mjs";

/**
 * The link light: what state the link is in and, if something is wrong, what to do.
 * @param {{state: string, waiting?: number, campaign?: string, detail?: string}} status  a link's `status`
 * @param {{words?: import("./words.mjs").Words, retry?: () => void}} [options]  `retry` adds a button
 * @returns {HTMLElement}
 */
export function drawLight(status, { words, retry } = {}) {
  const well = status.state === "connected" || status.state === "connecting";
  const help = word(words, `${status.state}Help`, status);
  const light = element(
    "div",
    "mo mo-light",
    element(
      "p",
      "mo-state",
      element("span", "mo-dot"),
      element("span", "", word(words, status.state, status)),
      !well && !!status.waiting && element("span", "mo-note", word(words, "waiting", status)),
    ),
    status.detail && element("p", "mo-aside", status.detail),
    help && element("p", "mo-aside", help),
    !well && retry && plainButton(word(words, "retry"), retry),
  );
  light.role = "status";
  light.dataset.state = status.state;
  return drawnFrom(light, [status, !!retry]);
}
