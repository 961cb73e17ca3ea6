// The party panel: it floats over the canvas, so it is there whichever sidebar tab is open.
/** @import {LightActions, LightStatus} from "../widgets/light.mjs" */
/** @import {Viewer} from "../widgets/viewer.mjs" */
import { inEachLanguage, say, toSay } from "../link/catalogue.mjs";
import { CheckBox, drawLight, drawNote, drawParty, drawRequests } from "../widgets/index.mjs";
import { element, makeDraggable, plainButton, redraw } from "../widgets/index.mjs";
import { publishScores } from "./api.mjs";
import { diceLanded } from "./dice.mjs";
import { save, setting } from "./settings.mjs";
import { ID, notify } from "./words.mjs";

const NEED_PAIRING = ["unpaired", "mispaired", "refused", "other_world"];
const CHECK_QUESTION = toSay(
  "Check that Momentum Bridge works in this game? It makes a test character and whispered rolls, and removes them. No score changes.",
);

export class Panel {
  #requests = element("div", "momentum-bridge-requests");
  #note = element("div", "momentum-bridge-note");
  #party = element("div");
  #light = element("div");
  #title = element("h2");
  #header = element("header", "mo", element("span", "mo-dot"), this.#title);
  /** @type {Promise<unknown>} Resolves once the latest party has been drawn. */
  #drawn = Promise.resolve();
  #pairHere = element("div", "mo");
  #form;
  #viewer;
  #on;

  /**
   * @param {Viewer} viewer
   * @param {LightActions & {pair: (text: string) => void, check: () => Promise<Reply>}} on
   */
  constructor(viewer, on) {
    this.#viewer = viewer;
    this.#on = on;
    this.#form = drawPairingForm(on.pair);
    this.check = new CheckBox(CHECK_QUESTION, on.check);
    const fold = plainButton("", () => show(body.hidden === true), "momentum-bridge-fold");
    this.#header.append(fold);
    const body = element("div", "momentum-bridge-body", this.#party, this.#light, this.check.root, this.#pairHere, this.#form);
    function show(/** @type {boolean} */ open) {
      body.hidden = !open;
      fold.textContent = open ? "–" : "+";
      fold.ariaExpanded = String(open);
      fold.title = fold.ariaLabel = open ? say("Fold the panel") : say("Unfold the panel");
      save("panel", { ...setting("panel"), folded: !open });
    }
    const root = element("aside", { id: ID }, this.#header, this.#requests, this.#note, body);
    inEachLanguage(() => {
      root.ariaLabel = this.#title.textContent = say("Momentum");
      this.#pairHere.replaceChildren(plainButton(say("Play with no GM"), () => this.showLight({ state: "unpaired" }, true)));
      show(!setting("panel").folded);
    });
    document.body.append(root);
    makeDraggable(root, this.#header, setting("panel"), (place) => save("panel", { ...setting("panel"), ...place }));
  }

  /** @param {Party} party  It is drawn once any 3D dice have landed, since a score would give their roll away. */
  showParty(party) {
    const draw = () => {
      redraw(this.#requests, ...drawRequests(party, this.#viewer));
      redraw(this.#party, drawParty(party, this.#viewer));
      publishScores(party);
    };
    this.#drawn = Promise.allSettled([this.#drawn, diceLanded()]).then(draw);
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
    redraw(this.#light, quiet ? null : drawLight(status, { ...this.#on, retry }));
    this.check.root.hidden = !game.user.isGM || status.state !== "connected";
    this.#pairHere.hidden = !mayTakeOver;
    this.#form.hidden = !(own && unpaired);
    this.#header.dataset.state = status.state;
  }

  /** @param {string} text  One line is a passing notification. More, such as help, stay until they are dismissed. */
  showNote(text) {
    if (!text.includes("\n")) return notify(text, "info");
    this.#note.replaceChildren(drawNote(text, this.#viewer));
  }
}

/** @param {(text: string) => void} pair */
function drawPairingForm(pair) {
  const input = element("input", { className: "mo-input", autocomplete: "off", required: true });
  const submit = element("button", "mo-button mo-primary");
  inEachLanguage(() => {
    input.placeholder = input.ariaLabel = say("Pairing string");
    submit.textContent = say("Pair");
  });
  const form = element("form", "mo", element("span", "mo-field", input, submit));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    pair(input.value);
    form.reset();
  });
  return form;
}
