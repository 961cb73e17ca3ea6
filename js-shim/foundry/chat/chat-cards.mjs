// The line and the buttons on a roll's own chat card. Nothing is written to the message itself.
/** @import {Viewer} from "../../widgets/viewer.mjs" */
import { MessageCards, drawCard, element, redraw } from "../../widgets/index.mjs";
import { diceInTheAir } from "./dice.mjs";
import { mayHoldDice } from "./messages.mjs";

const SLOT = "momentum-bridge-cards";

export class ChatCards {
  /** @type {Map<string, WeakRef<HTMLElement>[]>} A message may be in the log, a pop-out and a toast. */
  #slots = new Map();
  /** @type {WeakSet<ChatMessage>} Dice So Nice hides a new message whole, but of an updated one only the new dice. */
  #updated = new WeakSet();
  #viewer;
  #cards;

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
    this.#cards = new MessageCards(viewer, "foundry", (ids) => this.#draw(ids));
  }

  /** @param {ChatMessage} message  just made, so its cards will come unasked */
  expect({ id }) {
    this.#cards.expect(id);
  }

  /** @param {ChatMessage} message */
  updated(message) {
    this.#updated.add(message);
  }

  /**
   * @param {ChatMessage} message
   * @param {HTMLElement} html
   */
  rendered(message, html) {
    // Beside `.message-content`, which systems rewrite after this hook.
    this.#addSlot(message, html);
    // dnd5e's group request: each roll is a message of its own, which the request's card shows too.
    const targets = message.type === "request" ? message.toObject().system?.targets : undefined;
    for (const { result } of targets ?? []) this.#addSlot(game.messages.get(result), html, { named: true });
  }

  /** @param {HTMLElement} html  a card in which dnd5e 6 summarises rolls, whose own cards it hides */
  summarised(html) {
    for (const summary of html.querySelectorAll(".card-summary[data-message-id]")) {
      if (summary.querySelector(`.${SLOT}`)) continue;
      this.#addSlot(game.messages.get(summary.getAttribute("data-message-id")), summary);
    }
  }

  /**
   * @param {ChatMessage | undefined} message
   * @param {Element} parent
   * @param {{named?: boolean}} [how]  whether each line needs its character's name
   */
  #addSlot(message, parent, { named = false } = {}) {
    if (!message || !mayHoldDice(message)) return;
    const slot = parent.appendChild(element("div", SLOT));
    slot.toggleAttribute("data-named", named);
    parent.classList.add("mo-hover");
    this.#slots.set(message.id, [...this.#slotsOf(message.id), slot].map((each) => new WeakRef(each)));
    this.#drawIn(slot, message.id);
  }

  /** @param {Card[]} cards */
  show(cards) {
    this.#cards.show(cards);
  }

  openLog() {
    ui.chat?.activate();
    ui.sidebar.expand();
  }

  /** @param {string} entry */
  reveal(entry) {
    this.openLog();
    // A toast is about to go, and dnd5e 6 hides the card of a roll that it summarises on another.
    const lasts = (/** @type {HTMLElement} */ slot) => slot.parentElement?.offsetParent && !slot.closest("#chat-notifications");
    this.#cards.reveal(entry, (id) => this.#slotsOf(id).find(lasts)?.parentElement);
  }

  /** Asks again for every card on show, and forgets the rest. */
  refresh() {
    for (const id of this.#slots.keys()) if (!this.#slotsOf(id).length) this.#slots.delete(id);
    this.#cards.reload([...this.#slots.keys()]);
  }

  /** @param {Iterable<string>} ids */
  #draw(ids) {
    const atBottom = ui.chat?.isAtBottom;
    for (const id of ids) for (const slot of this.#slotsOf(id)) this.#drawIn(slot, id);
    if (atBottom) ui.chat?.scrollBottom();
  }

  /**
   * @param {HTMLElement} slot
   * @param {string} id
   */
  #drawIn(slot, id) {
    const message = game.messages.get(id);
    if (!message) return;
    const draw = () => {
      const cards = this.#cards.of(id).filter((card) => isShown(card, message));
      const named = slot.hasAttribute("data-named") || cards.some((card) => isOfTarget(card.entry));
      redraw(slot, ...cards.map((card) => this.#drawCard(card, named)));
    };
    const falling = this.#updated.has(message) && diceInTheAir(message);
    if (falling) void falling.then(draw);
    else draw();
  }

  /**
   * @param {Card} card
   * @param {boolean} named
   */
  #drawCard(card, named) {
    const drawn = drawCard(card, this.#viewer);
    const name = named && (game.actors.get(card.character)?.name ?? card.name);
    if (name) drawn?.prepend(element("b", "momentum-bridge-roller", name));
    return drawn;
  }

  /** @param {string} id */
  #slotsOf(id) {
    return (this.#slots.get(id) ?? []).flatMap((slot) => slot.deref() ?? []);
  }
}

/** Whether an entry is one token's roll on a card that several share. A speaker's further rolls are numbered. */
const isOfTarget = (/** @type {string} */ entry) => /^foundry:[^:]+:(?:token|target):/.test(entry);

/**
 * Hidden dice have no card until the GM releases them. A message that all can see may still hold someone's private roll.
 * @param {Card} card
 * @param {ChatMessage} message
 */
function isShown(card, message) {
  return card.released || (message.isContentVisible && !card.score_only);
}
