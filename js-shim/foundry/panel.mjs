// The party panel: it floats over the canvas, so it is there whichever sidebar tab is open.
/** @import {Party} from "../link/frames.mjs" */
/** @import {LightActions, LightStatus} from "../widgets/light.mjs" */
/** @import {Viewer} from "../widgets/viewer.mjs" */
import { drawLight, drawNote, drawParty, drawRequests, element, plainButton, redraw } from "../widgets/index.mjs";
import { publishScores } from "./api.mjs";
import { diceLanded } from "./dice.mjs";
import { keepInPlace } from "./dragging.mjs";
import { save, setting } from "./settings.mjs";
import { localize, notify } from "./words.mjs";

const NEED_PAIRING = ["unpaired", "mispaired", "refused", "other_world"];

export class Panel {
  #requests = element("div", "momentum-bridge-requests");
  #note = element("div", "momentum-bridge-note");
  #party = element("div", "");
  #light = element("div", "");
  #dot = element("span", "mo-dot");
  /** @type {Promise<unknown>} The latest party's turn to be drawn. */
  #turn = Promise.resolve();
  #pairHere = element(
    "div",
    "mo",
    plainButton(localize("Pairing.NoGm"), () => this.showLight({ state: "unpaired" }, true)),
  );
  #form;
  #root;
  #viewer;
  #on;

  /**
   * @param {Viewer} viewer
   * @param {LightActions & {pair: (text: string) => void}} on
   */
  constructor(viewer, on) {
    this.#viewer = viewer;
    this.#on = on;
    this.#form = drawPairingForm(on.pair);
    const fold = plainButton("", () => show(body.hidden === true), "momentum-bridge-fold");
    const header = element("header", "mo", this.#dot, element("h2", "", localize("Title")), fold);
    const body = element("div", "momentum-bridge-body", this.#party, this.#light, this.#pairHere, this.#form);
    function show(/** @type {boolean} */ open) {
      body.hidden = !open;
      fold.textContent = open ? "–" : "+";
      fold.ariaExpanded = String(open);
      fold.title = fold.ariaLabel = localize(open ? "Fold" : "Unfold");
      save("panel", { ...setting("panel"), folded: !open });
    }
    show(!setting("panel").folded);
    this.#root = element("aside", "", header, this.#requests, this.#note, body);
    this.#root.id = "momentum-bridge";
    this.#root.ariaLabel = localize("Title");
    document.body.append(this.#root);
    keepInPlace(this.#root, header);
  }

  /** @param {Party} party  A score would give away a roll whose dice are still in the air. */
  showParty(party) {
    const draw = () => {
      redraw(this.#requests, ...drawRequests(party, this.#viewer));
      redraw(this.#party, drawParty(party, this.#viewer));
      publishScores(party);
    };
    this.#turn = Promise.allSettled([this.#turn, diceLanded()]).then(draw);
  }

  /**
   * @param {LightStatus} status
   * @param {boolean} own  whether it is of this window's own link
   * @param {boolean} [mayTakeOver]  the table may have no GM, so pairing here is on offer
   */
  showLight(status, own, mayTakeOver = false) {
    const unpaired = NEED_PAIRING.includes(status.state);
    const retry = own && !unpaired ? this.#on.retry : undefined;
    // The party on show is an earlier pairing's, and would pass for that of the campaign which is asking.
    if (status.state === "other_world") for (const part of [this.#party, this.#requests]) part.replaceChildren();
    const quiet = !own && status.state === "connected";
    redraw(this.#light, quiet ? null : drawLight(status, { ...this.#on, words: this.#viewer.words, retry }));
    this.#pairHere.hidden = !mayTakeOver;
    this.#form.hidden = !(own && unpaired);
    /** @type {HTMLElement} */ (this.#dot.parentElement).dataset.state = status.state;
  }

  /** @param {string} text  one line goes by; help or a recap stays until it is dismissed */
  showNote(text) {
    if (!text.includes("\n")) return notify(text, "info");
    this.#note.replaceChildren(drawNote(text, this.#viewer));
  }
}

/** @param {(text: string) => void} pair */
function drawPairingForm(pair) {
  const input = element("input", "mo-input");
  input.placeholder = input.ariaLabel = localize("Pairing.Name");
  input.autocomplete = "off";
  input.required = true;
  const submit = element("button", "mo-button mo-primary", localize("Pairing.Pair"));
  const form = element("form", "mo", element("span", "mo-field", input, submit));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    pair(input.value);
    form.reset();
  });
  return form;
}
