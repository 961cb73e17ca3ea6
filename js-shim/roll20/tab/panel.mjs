/** @import {Viewer} from "../../widgets/viewer.mjs" */
/** @import {State} from "../types.mjs" */
import { WORDS, drawLight, drawParty, drawRequests } from "../../widgets/index.mjs";
import { drawnFrom, element, plainButton, redraw } from "../../widgets/index.mjs";
import { shadowHost } from "./shadow.mjs";

const PLACE = "momentum-bridge-panel";
const MOST_NOTES = 3;
const NOTE_MS = 12_000;

/** The GM's floating panel: the link light, players' requests, the party, and what we have to tell the GM. */
export class Panel {
  #place = shadowHost("momentum-panel");
  #light = element("div", "");
  #requests = element("div", "");
  #notes = element("div", "notes");
  #party = element("div", "party");
  /** @type {{right?: number, bottom?: number, folded?: boolean}} */
  #layout = JSON.parse(localStorage.getItem(PLACE) ?? "{}");
  #fold = plainButton("", () => this.#arrange({ folded: !this.#layout.folded }));
  #viewer;
  #on;

  /**
   * @param {Viewer} viewer
   * @param {import("../../widgets/light.mjs").LightActions} on
   */
  constructor(viewer, on) {
    this.#viewer = viewer;
    this.#on = on;
    const { host, body } = this.#place;
    const bar = element("div", "mo bar", element("strong", "", "Momentum"), this.#fold);
    bar.addEventListener("pointerdown", (event) => event.target !== this.#fold && this.#drag(bar, event));
    host.role = "region";
    host.ariaLabel = "Momentum";
    this.#notes.role = "log";
    // It grows upwards, so what comes and goes is on top, and no button moves under the pointer.
    body.append(element("div", "scroll", this.#notes, this.#requests, this.#party, this.#light), bar);
    this.#arrange({});
  }

  /**
   * @param {State} state
   * @param {boolean} blind  neither source of messages can be seen
   */
  draw({ status, party }, blind) {
    if (!this.#place.host.isConnected) document.body.append(this.#place.host);
    const light = blind ? { state: "blind" } : status;
    const retry = blind ? undefined : this.#on.retry;
    redraw(this.#light, drawLight(light, { ...this.#on, words: { refusedHelp: WORDS.refusedPopupHelp }, retry }));
    redraw(this.#requests, ...(party ? drawRequests(party, this.#viewer) : []));
    redraw(this.#party, party ? drawnFrom(drawParty(party, this.#viewer), party) : null);
  }

  /**
   * @param {string} text
   * @param {"info" | "error"} tone
   */
  notify(text, tone) {
    const dismiss = plainButton("×", () => note.remove(), "mo-dismiss");
    dismiss.ariaLabel = WORDS.dismiss;
    const note = element("div", `mo note ${tone}`, dismiss, element("p", "", text));
    this.#notes.prepend(note);
    this.#notes.children[MOST_NOTES]?.remove();
    if (!text.includes("\n")) setTimeout(() => note.remove(), NOTE_MS); // Help and recaps take longer to read.
  }

  remove() {
    this.#place.host.remove();
  }

  /** @param {{right?: number, bottom?: number, folded?: boolean}} change */
  #arrange(change) {
    const { right, bottom, folded } = Object.assign(this.#layout, change);
    const { style } = this.#place.host;
    if (right !== undefined) style.setProperty("--right", `${right}px`);
    if (bottom !== undefined) style.setProperty("--bottom", `${bottom}px`);
    this.#party.hidden = !!folded;
    this.#fold.textContent = folded ? "Show" : "Hide";
    if (Object.keys(change).length) localStorage.setItem(PLACE, JSON.stringify(this.#layout));
  }

  /**
   * @param {HTMLElement} bar
   * @param {PointerEvent} start
   */
  #drag(bar, start) {
    const box = this.#place.host.getBoundingClientRect();
    bar.setPointerCapture(start.pointerId);
    bar.onpointermove = ({ clientX, clientY }) =>
      this.#arrange({
        right: innerWidth - box.right - (clientX - start.clientX),
        bottom: innerHeight - box.bottom - (clientY - start.clientY),
      });
    bar.onlostpointercapture = () => (bar.onpointermove = null);
  }
}
