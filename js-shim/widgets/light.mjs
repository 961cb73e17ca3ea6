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
 * @param {LightActions} [actions]
 * @returns {HTMLElement}
 */
export function drawLight(status, { retry, adopt, discard } = {}) {
  const healthy = status.state === "connected" || status.state === "connecting";
  const help = word(`${status.state}Help`, status);
  const waiting = !healthy && !!status.rolls && element("span", "mo-note", word("waiting", { waiting: status.rolls }));
  const light = element(
    "div",
    { className: "mo mo-light", role: "status" },
    element("p", "mo-state", element("span", "mo-dot"), element("span", "", word(status.state, status)), waiting),
    status.detail && element("p", "mo-aside", status.detail),
    status.newer && element("p", "mo-aside", word("newer", status)),
    help && element("p", "mo-aside", help),
    !healthy && retry && status.state !== "other_world" && plainButton(word("retry"), retry),
    status.adoptable && adopt && plainButton(word("adopt"), adopt),
    !!status.elsewhere && element("p", "mo-aside", word("elsewhere", status)),
    !!status.elsewhere && discard && plainButton(word("discard"), discard),
  );
  light.dataset.state = status.state;
  return drawnFrom(light, [status, !!retry]);
}
