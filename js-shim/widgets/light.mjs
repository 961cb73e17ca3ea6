import { element, plainButton } from "./dom.mjs";
import { drawnFrom } from "./redraw.mjs";
import { word } from "./words.mjs";

/**
 * @typedef {Partial<Omit<import("../link/link.mjs").Status, "state">> & {state: string}} LightStatus
 *   A link's `status`, or a state of the shim's own.
 * @typedef {{retry?: () => void, adopt?: () => void, discard?: () => void}} LightActions
 *   Each adds a button, in the states where it helps.
 */

/**
 * The link light: what state the link is in and, if something is wrong, what to do.
 * @param {LightStatus} status
 * @param {LightActions & {words?: import("./words.mjs").Words}} [options]
 * @returns {HTMLElement}
 */
export function drawLight(status, { words, retry, adopt, discard } = {}) {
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
    status.newer && element("p", "mo-aside", word(words, "newer", status)),
    help && element("p", "mo-aside", help),
    !well && retry && status.state !== "other_world" && plainButton(word(words, "retry"), retry),
    status.adoptable && adopt && plainButton(word(words, "adopt"), adopt),
    !!status.elsewhere && element("p", "mo-aside", word(words, "elsewhere", status)),
    !!status.elsewhere && discard && plainButton(word(words, "discard"), discard),
  );
  light.role = "status";
  light.dataset.state = status.state;
  return drawnFrom(light, [status, !!retry]);
}
