/** @import {Viewer} from "../../widgets/viewer.mjs" */
/** @import {State} from "../types.mjs" */
import { toSay } from "../../link/catalogue.mjs";
import { PartyPanel, drawLight, drawNote } from "../../widgets/index.mjs";
import { portraits } from "./roll20.mjs";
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
  /** The party on show and its portraits, as JSON. */
  #party = "";
  /** @type {ReturnType<typeof portraits>} */
  #portraits = {};
  #panel;
  /** @type {Viewer} */
  #viewer;
  #on;

  /**
   * @param {Viewer} viewer
   * @param {import("../../widgets/light.mjs").LightActions} on
   */
  constructor(viewer, on) {
    this.#viewer = { ...viewer, portrait: (character) => this.#portraits[character] };
    this.#on = on;
    const { host, body } = this.#place;
    const layout = JSON.parse(localStorage.getItem(LAYOUT_KEY) ?? "{}");
    this.#panel = new PartyPanel(this.#viewer, host, layout, (now) => localStorage.setItem(LAYOUT_KEY, JSON.stringify(now)));
    this.#panel.notes.role = "log";
    host.role = "region";
    body.append(this.#panel.root);
  }

  /**
   * @param {State} state
   * @param {boolean} chatUnreadable  neither the feed nor the page's chat can be seen
   */
  draw({ status, party }, chatUnreadable) {
    if (!this.#place.host.isConnected) document.body.append(this.#place.host);
    if (chatUnreadable) this.#panel.showLight("blind", drawLight({ state: "blind" }));
    else this.#panel.showLight(status.state, drawLight(status, this.#on, WORDING));
    this.#portraits = portraits(party?.seats.map((seat) => seat.character) ?? []);
    const drawn = JSON.stringify([party, this.#portraits]);
    if (drawn !== this.#party) this.#panel.showParty(party);
    this.#party = drawn;
  }

  /** @type {Viewer["notify"]} */
  notify(text, tone = "info") {
    const note = drawNote(text, this.#viewer);
    note.classList.add("note", tone);
    this.#panel.notes.prepend(note);
    this.#panel.notes.children[MOST_NOTES]?.remove();
    if (!text.includes("\n")) setTimeout(() => note.remove(), NOTE_MS); // Help and recaps take longer to read.
  }

  remove() {
    this.#place.host.remove();
  }
}
