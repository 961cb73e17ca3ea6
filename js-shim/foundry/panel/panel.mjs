// The party panel: it floats over the canvas, so it is there whichever sidebar tab is open.
/** @import {LightActions, LightStatus} from "../../widgets/light.mjs" */
/** @import {Viewer} from "../../widgets/viewer.mjs" */
import { inEachLanguage, say, toSay } from "../../link/catalogue.mjs";
import { CheckBox, PartyPanel, drawLight, drawNote, element, plainButton } from "../../widgets/index.mjs";
import { publishScores } from "../api.mjs";
import { Badges } from "./badges.mjs";
import { diceLanded } from "../chat/dice.mjs";
import { save, setting } from "../settings.mjs";
import { ID, notify } from "../words.mjs";

const NEED_PAIRING = ["unpaired", "mispaired", "refused", "other_world"];
const CHECK_QUESTION = toSay(
  "Check that Momentum Bridge works in this game? It makes a test character and whispered rolls, and removes them. Players may see that it rolled. No score changes.",
);

export class Panel {
  /** @type {Promise<unknown>} Resolves once the latest party has been drawn. */
  #drawn = Promise.resolve();
  #pairHere = element("div");
  #panel;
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
    this.badges = new Badges(viewer);
    const frame = element("aside", { id: ID });
    this.#panel = new PartyPanel(viewer, frame, setting("panel"), (layout) => save("panel", layout));
    this.#panel.foot.append(this.check.root, this.#pairHere, this.#form);
    inEachLanguage(() => {
      this.#pairHere.replaceChildren(plainButton(say("Play with no GM"), () => this.showLight({ state: "unpaired" }, true)));
    });
    frame.append(this.#panel.root);
    document.body.append(frame);
  }

  /** @param {Party} party  It is drawn once any 3D dice have landed, since a score would give their roll away. */
  showParty(party) {
    const draw = () => {
      this.#panel.showParty(party);
      publishScores(party);
      this.badges.show(party);
    };
    this.#drawn = Promise.allSettled([this.#drawn, diceLanded()]).then(draw);
  }

  /** Call it when someone has come or gone, or an actor has another picture or owner. */
  draw() {
    this.#panel.draw();
    this.badges.draw();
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
    if (status.state === "other_world") {
      this.#panel.showParty(undefined);
      this.badges.show(undefined);
    }
    const quiet = !own && status.state === "connected";
    this.#panel.showLight(status.state, quiet ? null : drawLight(status, { ...this.#on, retry }));
    this.check.root.hidden = !game.user.isGM || status.state !== "connected";
    this.#pairHere.hidden = !mayTakeOver;
    this.#form.hidden = !(own && unpaired);
  }

  /** @param {HTMLElement} box  to stay under the panel, even while that is folded */
  add(box) {
    this.#panel.root.append(box);
  }

  /** @param {string} text  One line is a passing notification. More, such as help, stay until they are dismissed. */
  showNote(text) {
    if (!text.includes("\n")) return notify(text, "info");
    this.#panel.notes.replaceChildren(drawNote(text, this.#viewer));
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
