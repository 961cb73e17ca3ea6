import { language, say, sayCount, toSay } from "../link/catalogue.mjs";
import { element, plainButton } from "./dom.mjs";
import { STATES } from "./light-states.mjs";
import { drawnFrom } from "./redraw.mjs";

/**
 * @typedef {Partial<Omit<import("../link/link.mjs").Status, "state">> & {state: string}} LightStatus
 *   A link's `status`, or a state of the shim's own.
 * @typedef {{retry?: () => void, adopt?: () => void, discard?: () => void}} LightActions
 *   Each adds a button, in the states where it helps.
 */

const OUTDATED = toSay("This add-on is older than Momentum Bridge {version}. Install it again from the Set-up page, and reload.");

/**
 * The link light: what state the link is in and, if something is wrong, what to do.
 * @param {LightStatus} status
 * @param {LightActions} [actions]
 * @param {import("./light-states.mjs").Wording} [wording]  where this page has words of its own
 * @returns {HTMLElement}
 */
export function drawLight(status, { retry, adopt, discard } = {}, wording = {}) {
  const healthy = status.state === "connected" || status.state === "connecting";
  const { rolls: waiting = 0, elsewhere = 0, campaign = "", newer } = status;
  const [heading, help] = (wording[status.state] ?? STATES[status.state]).map((text = "") => say(text, { campaign }));
  const count = !healthy && !!waiting && element("span", "mo-note", sayCount("{count} waiting", "{count} waiting", waiting));
  const strays = sayCount(
    "{count} waiting for another campaign. Paste its pairing string to count it there.",
    "{count} waiting for another campaign. Paste its pairing string to count them there.",
    elsewhere,
  );
  const light = element(
    "div",
    { className: "mo mo-light", role: "status" },
    element("p", "mo-state", element("span", "mo-dot"), element("span", "", heading), count),
    status.detail && element("p", "mo-aside", status.detail),
    newer && element("p", "mo-aside", say(OUTDATED, { version: newer })),
    help && element("p", "mo-aside", help),
    !healthy && retry && status.state !== "other_world" && plainButton(say("Try again"), retry),
    status.adoptable && adopt && plainButton(say("This world belongs here too"), adopt),
    !!elsewhere && element("p", "mo-aside", strays),
    !!elsewhere && discard && plainButton(say("Delete them"), discard),
  );
  light.dataset.state = status.state;
  return drawnFrom(light, [status, !!retry, language()]);
}
