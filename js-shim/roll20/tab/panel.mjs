/** @import {Viewer} from "../../widgets/viewer.mjs" */
/** @import {State} from "../types.mjs" */
/** @typedef {import("../../widgets/dragging.mjs").Place & {folded?: boolean}} Layout */
import { inEachLanguage, say, toSay } from "../../link/catalogue.mjs";
import { dismissButton, drawLight, drawParty, drawRequests, drawnFrom, element } from "../../widgets/index.mjs";
import { makeDraggable, plainButton, redraw } from "../../widgets/index.mjs";
import { shadowHost } from "./shadow.mjs";

const LAYOUT_KEY = "momentum-bridge-panel";
const MOST_NOTES = 3;
const NOTE_MS = 12_000;

/** @type {import("../../widgets/light-states.mjs").Wording} */
const WORDING = {
  refused: [
    toSay("The pairing was refused"),
    toSay("Make a new pairing string on Momentum Bridge's Set-up page, and paste it in the extension's popup."),
  ],
};

/** The GM's floating panel: the link light, players' requests, the party, and what we have to tell the GM. */
export class Panel {
  #place = shadowHost("momentum-panel");
  #light = element("div");
  #requests = element("div");
  #notes = element("div", { className: "notes", role: "log" });
  #party = element("div", "party");
  /** @type {Layout} */
  #layout = JSON.parse(localStorage.getItem(LAYOUT_KEY) ?? "{}");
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
    const title = element("strong");
    const bar = element("div", "mo bar", title, this.#fold);
    makeDraggable(host, bar, this.#layout, (place) => this.#arrange(place));
    host.role = "region";
    // It grows upwards, so what comes and goes is on top, and no button moves under the pointer.
    body.append(element("div", "scroll", this.#notes, this.#requests, this.#party, this.#light), bar);
    inEachLanguage(() => {
      host.ariaLabel = title.textContent = say("Momentum");
      this.#arrange({});
    });
  }

  /**
   * @param {State} state
   * @param {boolean} chatUnreadable  neither the feed nor the page's chat can be seen
   */
  draw({ status, party }, chatUnreadable) {
    if (!this.#place.host.isConnected) document.body.append(this.#place.host);
    redraw(this.#light, chatUnreadable ? drawLight({ state: "blind" }) : drawLight(status, this.#on, WORDING));
    redraw(this.#requests, ...(party ? drawRequests(party, this.#viewer) : []));
    redraw(this.#party, party ? drawnFrom(drawParty(party, this.#viewer), party) : null);
  }

  /** @type {Viewer["notify"]} */
  notify(text, tone = "info") {
    /** @type {HTMLElement} */
    const note = element("div", `mo note ${tone}`, dismissButton(() => note.remove()), element("p", "", text));
    this.#notes.prepend(note);
    this.#notes.children[MOST_NOTES]?.remove();
    if (!text.includes("\n")) setTimeout(() => note.remove(), NOTE_MS); // Help and recaps take longer to read.
  }

  remove() {
    this.#place.host.remove();
  }

  /** @param {Layout} change */
  #arrange(change) {
    const { folded } = Object.assign(this.#layout, change);
    this.#party.hidden = !!folded;
    this.#fold.textContent = folded ? say("Show") : say("Hide");
    if (Object.keys(change).length) localStorage.setItem(LAYOUT_KEY, JSON.stringify(this.#layout));
  }
}
