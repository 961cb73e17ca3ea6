/** @import {Viewer} from "./viewer.mjs" */
/** @typedef {import("./dragging.mjs").Place & {folded?: boolean}} Layout */
import { inEachLanguage, say } from "../link/catalogue.mjs";
import { drawRequests } from "./card.mjs";
import { element, plainButton } from "./dom.mjs";
import { makeDraggable } from "./dragging.mjs";
import { drawParty, ownSeats } from "./party.mjs";
import { redraw } from "./redraw.mjs";
import { drawBadge } from "./seat.mjs";

const AIMING_MS = 1500; // after the pointer has moved over the latest roll

/** The panel that floats over a VTT. Load panel.css for it. Folding it never hides a request or a broken link. */
export class PartyPanel {
  /** For the host's help, recaps and refusals. */
  notes = element("div", "mo-panel-notes");
  #light = element("div", "mo-panel-light");
  // The answer is a notice, as if the line had been typed.
  #rule = plainButton("", () => void this.#viewer.ask({ type: "chat", text: "rule" }), "mo-rule");
  /** It holds the light. The host may add to it. */
  foot = element("div", "mo-panel-foot", this.#light, this.#rule);
  #requests = element("div", "mo-panel-requests");
  #body = element("div", "mo-panel-body");
  #title = element("h2");
  #score = element("span", "mo-panel-score");
  #fold = plainButton("", () => this.#arrange({ folded: !this.#layout.folded }), "mo-fold");
  #header = element("header", "", element("span", "mo-dot"), this.#title, this.#score, this.#fold);
  root = element("div", "mo mo-panel", this.#header, this.#body, this.foot, this.notes, this.#requests);
  /** @type {Party | undefined} */
  #party;
  /** @type {LatestRoll | undefined} The one on show. */
  #latest;
  #aimedAt = -Infinity;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #catchUp;
  #viewer;
  #layout;
  #save;

  /**
   * @param {Viewer} viewer
   * @param {HTMLElement} frame  the host's element around `root`, which is dragged
   * @param {Layout} layout
   * @param {(layout: Layout) => void} save
   */
  constructor(viewer, frame, layout, save) {
    this.#viewer = viewer;
    this.#layout = layout;
    this.#save = save;
    makeDraggable(frame, this.#header, layout, (place) => this.#arrange(place));
    this.#body.addEventListener("pointermove", ({ target }) => {
      this.#aimedAt = target instanceof Element && target.closest(".mo-latest") ? performance.now() : -Infinity;
    });
    inEachLanguage(() => {
      frame.ariaLabel = this.#title.textContent = say("Momentum");
      this.#rule.textContent = say("The rule");
      this.#drawFold();
    });
  }

  /** @param {Party | undefined} party */
  showParty(party) {
    this.#party = party;
    this.draw();
  }

  /** Call it when the viewer would answer differently, as when a character has another picture. */
  draw() {
    const [party, viewer] = [this.#party, this.#viewer];
    clearTimeout(this.#catchUp);
    const isAnother = party?.latest?.card.entry !== this.#latest?.card.entry;
    // A DC that was meant for one roll must not land on the next.
    if (party && isAnother && this.#isLatestInUse()) this.#catchUp = setTimeout(() => this.draw(), AIMING_MS / 3);
    else this.#latest = party?.latest ?? undefined;
    redraw(this.#requests, ...(party ? drawRequests(party, viewer) : []));
    redraw(this.#body, party ? drawParty({ ...party, latest: this.#latest }, viewer) : null);
    const own = party && ownSeats(party, viewer).at(0);
    redraw(this.#score, own ? drawBadge(own, viewer) : null);
  }

  /**
   * @param {string} state  for the dot in the header
   * @param {HTMLElement | null} light
   */
  showLight(state, light) {
    this.#header.dataset.state = state;
    this.#rule.hidden = state !== "connected";
    redraw(this.#light, light);
  }

  #isLatestInUse() {
    const isAimedAt = performance.now() - this.#aimedAt < AIMING_MS && this.#body.matches(":hover");
    const field = /** @type {HTMLInputElement | null} */ (this.#body.querySelector(".mo-latest input:focus"));
    return isAimedAt || !!field?.value || !!this.#body.querySelector(".mo-latest .mo-tray > *");
  }

  /** @param {Layout} change */
  #arrange(change) {
    this.#layout = { ...this.#layout, ...change };
    this.#drawFold();
    this.#save(this.#layout);
  }

  #drawFold() {
    const folded = !!this.#layout.folded;
    this.root.classList.toggle("mo-folded", folded);
    this.#fold.ariaExpanded = String(!folded);
    this.#fold.title = this.#fold.ariaLabel = folded ? say("Unfold the panel") : say("Fold the panel");
  }
}
