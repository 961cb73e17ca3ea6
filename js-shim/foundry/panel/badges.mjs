// A score beside a character's name on their sheet, in the combat tracker and in the list of players.
// Where the markup is not as expected, no selector matches and nothing is drawn.
/** @import {Viewer} from "../../widgets/viewer.mjs" */
import { drawBadge, drawnFrom, element, redraw } from "../../widgets/index.mjs";
import { characterOf } from "../sheets/actors.mjs";
import { setting } from "../settings.mjs";

const SLOT = "momentum-bridge-badge";

/** Each place that lists people, by its render hook: its rows, where in one a badge goes, and whose row it is. */
const LISTS = [
  {
    hooks: /** @type {const} */ (["renderCombatTracker"]),
    rows: ".combatant[data-combatant-id]",
    after: ".token-name",
    /** @param {DOMStringMap} row */
    actorOf: ({ combatantId }) => game.combats.contents.flatMap(({ combatants }) => combatants.get(combatantId) ?? []).at(0)?.actor,
  },
  {
    hooks: /** @type {const} */ (["renderPlayers", "renderPlayerList"]), // from Foundry 13, and before
    rows: ".player[data-user-id]",
    after: ".player-name",
    /** @param {DOMStringMap} row */
    actorOf: ({ userId }) => game.users.get(userId)?.character,
  },
];

export class Badges {
  /** @type {Map<HTMLElement, () => Actor | null | undefined>} Each place for a badge, and whose it is. */
  #slots = new Map();
  /** @type {Seat[]} Only those that this user may see. */
  #seats = [];
  #viewer;

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
    for (const list of LISTS) {
      for (const hook of list.hooks) Hooks.on(hook, (_app, html) => this.#addToList(list, elementOf(html)));
      this.#addToList(list, document.body); // It was drawn before the game was ready.
    }
    for (const hook of /** @type {const} */ (["renderActorSheet", "renderActorSheetV2"])) {
      Hooks.on(hook, ({ actor }, html) => {
        // The older kind of sheet gives only its inside when it is drawn again.
        this.#add(elementOf(html)?.closest(".app, .application")?.querySelector(".window-header .window-title"), () => actor);
      });
    }
  }

  /** @param {Party | undefined} party */
  show(party) {
    this.#seats = party?.seats ?? [];
    this.draw();
  }

  draw() {
    for (const slot of this.#slots.keys()) {
      if (slot.isConnected) this.#drawIn(slot);
      else this.#slots.delete(slot);
    }
  }

  /**
   * @param {(typeof LISTS)[number]} list
   * @param {HTMLElement | undefined} html
   */
  #addToList({ rows, after, actorOf }, html) {
    for (const row of /** @type {Iterable<HTMLElement>} */ (html?.querySelectorAll(rows) ?? [])) {
      this.#add(row.querySelector(after), () => actorOf(row.dataset));
    }
  }

  /**
   * @param {Element | null | undefined} name
   * @param {() => Actor | null | undefined} actor
   */
  #add(name, actor) {
    if (!name) return;
    name.parentElement?.querySelector(`:scope > .${SLOT}`)?.remove();
    const slot = element("span", SLOT);
    name.after(slot);
    this.#slots.set(slot, actor);
    this.#drawIn(slot);
  }

  /** @param {HTMLElement} slot */
  #drawIn(slot) {
    const actor = setting("badges") && this.#slots.get(slot)?.();
    const seat = actor && !actor.pack && this.#seats.find(({ character }) => character === characterOf(actor));
    redraw(slot, seat ? drawnFrom(drawBadge(seat, this.#viewer), seat) : null);
  }
}

/** @param {Rendered} html */
const elementOf = (html) => (html instanceof HTMLElement ? html : html[0]);
