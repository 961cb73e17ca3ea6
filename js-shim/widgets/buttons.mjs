/** @import {Viewer} from "./viewer.mjs" */
import { language, say } from "../link/catalogue.mjs";
import { element, plainButton } from "./dom.mjs";
import { setAt } from "./paths.mjs";
import { drawnFrom, onRedraw, redraw } from "./redraw.mjs";
import { Tray } from "./tray.mjs";
import { sendTyped, typedValue } from "./typed.mjs";

/**
 * @typedef {object} Options
 * @property {string} [character]  whose buttons they are
 * @property {boolean} [inSight]  none of them is quiet or tucked away
 * @property {unknown} [about]  the data that their menus show: when it changes, one that stays open is asked for again
 * @property {() => void} [onDone]  called when a press was accepted
 */

/**
 * A row of the buttons that the viewer may press, or null if there are none. The service checks each press again.
 * A menu, a question or a preview opens in a tray under the row.
 * @param {Button[] | undefined} buttons
 * @param {Viewer} viewer
 * @param {Options} [options]
 * @returns {HTMLElement | null}
 */
export function drawButtons(buttons, viewer, options = {}) {
  const owns = !!options.character && viewer.owns?.(options.character);
  const shown = (buttons ?? []).filter((button) => viewer.gm || (button.who === "owner" && owns));
  return shown.length ? new ButtonRow(shown, viewer, options).root : null;
}

/** The label of the button whose tray holds a row's tucked buttons. */
const MORE = "…";

/** @type {WeakMap<Element, ButtonRow>} */
const rows = new WeakMap();

class ButtonRow {
  #tray = new Tray();
  /** @type {Map<HTMLElement, Button>} */
  #drawn = new Map();
  /** @type {Map<string, Promise<Reply>>} The frames that await a reply, as JSON. */
  #waiting = new Map();
  /** @type {Button[]} */
  #tucked;
  #viewer;
  #options;

  /**
   * @param {Button[]} buttons
   * @param {Viewer} viewer
   * @param {Options} options
   */
  constructor(buttons, viewer, options) {
    this.#viewer = viewer;
    this.#options = options;
    const inSight = options.inSight || viewer.roomy;
    this.#tucked = buttons.filter((button) => button.tucked && !inSight);
    const shown = buttons.filter((button) => !this.#tucked.includes(button));
    const needsMore = this.#tucked.length && !shown.some(({ label }) => label === MORE);
    if (needsMore) shown.push({ label: MORE, who: "owner", title: say("More buttons") });
    const draw = (/** @type {boolean} */ quiet) =>
      shown.filter((button) => quiet === (!!button.quiet && !inSight)).map((button) => this.#draw(button));
    const quiet = draw(true);
    const row = element("div", "mo-row", ...draw(false), quiet.length > 0 && element("span", "mo-quiet", ...quiet));
    this.root = element("div", "mo mo-buttons", row, this.#tray.root);
    rows.set(this.root, this);
    drawnFrom(this.root, [buttons, options.about, inSight, language()]);
    onRedraw(this.root, (old) => this.#keepTrayOf(rows.get(old)));
    this.root.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || !this.#tray.opener) return;
      event.stopPropagation();
      event.preventDefault(); // or a dialog around the row would close too
      this.#tray.close();
    });
    row.addEventListener("input", () => this.#tray.close()); // a preview is of what was typed before
  }

  /**
   * An open menu or question outlives a change of score, with whatever is typed in it. A preview does not.
   * @param {ButtonRow} [old]
   */
  #keepTrayOf(old) {
    const opener = old && old.#tray.opener;
    const was = opener && old.#drawn.get(opener);
    if (!was || !this.#opens(was)) return;
    const identity = (/** @type {Button} */ { label, menu }) => JSON.stringify([label, menu]);
    const [control, button] = [...this.#drawn].find(([, each]) => identity(each) === identity(was)) ?? [];
    if (!control || !button) return;
    this.#tray.root.replaceWith(old.#tray.root);
    this.#tray = old.#tray;
    this.#tray.belongTo(control);
    if (button.asks) this.#tray.root.replaceChildren(this.#choices(button.asks)); // they may name the score
    const tucked = this.#tray.root.querySelector(":scope > .mo-tucked");
    if (tucked) redraw(tucked, this.#drawTucked());
    const nested = [...this.#tray.root.querySelectorAll(".mo-buttons")].flatMap((each) => rows.get(each) ?? []);
    for (const row of [this, ...nested]) row.#refreshMenu();
  }

  #refreshMenu() {
    const button = this.#tray.opener && this.#drawn.get(this.#tray.opener);
    if (button?.stays_open) void this.#fillMenu(button, true);
  }

  #drawTucked() {
    const drawn = this.#choices(this.#tucked);
    drawn.dataset.key = "mo-tucked";
    return drawn;
  }

  /** @param {Button} button */
  #opens(button) {
    return !!(button.menu || button.label === MORE || (this.#viewer.gm && button.asks));
  }

  /** @param {Button} button */
  #draw(button) {
    const control = plainButton(button.label, () => this.#activate(button, control, input), "", button.repeatable);
    if (button.title) Object.assign(control, { title: button.title, ariaLabel: spoken(button.label, button.title) });
    if (button.command) control.dataset.command = button.command.type;
    if (button.pressed !== undefined) control.ariaPressed = String(button.pressed);
    if (this.#opens(button)) control.ariaExpanded = "false";
    const input = button.field && drawField(button.field, button.title || button.label, control);
    this.#drawn.set(control, button);
    return input ? element("span", "mo-field", input, control) : control;
  }

  /**
   * @param {Button} button
   * @param {HTMLElement} control
   * @param {HTMLInputElement} [input]
   */
  async #activate(button, control, input) {
    if (button.shows) return this.#viewer.show?.(button.shows);
    if (this.#opens(button)) return this.#tray.opener === control ? this.#tray.close() : this.#open(button, control);
    if (input?.required && !input.value && this.#waiting.size) return; // a second Enter
    if (input && !input.reportValidity()) return;
    const command = structuredClone(button.command ?? {});
    if (input && button.field) setAt(command, button.field.name, typedValue(input));
    const frame = { type: "press", command, ...(button.approves && { who: button.approves, approved: true }) };
    return button.confirm ? this.#openPreview(frame, control, input) : this.#press(frame, button, input);
  }

  /**
   * @param {Button} button
   * @param {HTMLElement} control
   */
  async #open(button, control) {
    if (button.asks) {
      this.#tray.open(control, this.#choices(button.asks));
      return /** @type {HTMLElement | null} */ (this.#tray.root.querySelector("input, button"))?.focus();
    }
    const tucked = button.label === MORE && this.#tucked.length ? [element("div", "mo-tucked", this.#drawTucked())] : [];
    this.#tray.open(control, ...tucked);
    if (button.menu) await this.#fillMenu(button);
  }

  /**
   * @param {Button} button
   * @param {boolean} [again]  it is on show already, and keeps its focus and typing
   */
  async #fillMenu(button, again) {
    const { version } = this.#tray;
    const reply = await this.#ask({ type: "query", ask: "menu", ...button.menu }, true);
    if (version !== this.#tray.version) return;
    if (!reply) return this.#tray.close();
    const menu = this.#choices(reply.result.buttons, button.stays_open ? () => this.#fillMenu(button, true) : undefined);
    if (button.stays_open) menu.dataset.key = "menu";
    if (again) redraw(this.#tray.root, menu);
    else this.#tray.show(...this.#tray.root.children, menu);
  }

  /**
   * @param {Button[]} buttons
   * @param {() => void} [onDone]
   */
  #choices(buttons, onDone = () => this.#done()) {
    const drawn = drawButtons(buttons, this.#viewer, { character: this.#options.character, inSight: true, onDone });
    return drawn ?? element("p", "mo-aside", say("Nothing to choose from."));
  }

  /**
   * @param {Frame} frame
   * @param {HTMLElement} control
   * @param {HTMLInputElement} [input]
   */
  async #openPreview(frame, control, input) {
    const page = /** @type {Document | ShadowRoot} */ (this.root.getRootNode());
    const [focused, typed] = [page.activeElement, input?.value];
    const reply = await this.#ask({ ...frame, preview: true });
    if (!reply || input?.value !== typed) return;
    const summary = element("p", { className: "mo-preview", role: "status" }, reply.summary || say("This changes no score."));
    const confirm = plainButton(say("Confirm"), () => this.#press(frame, {}, input), "mo-primary");
    const cancel = plainButton(say("Cancel"), () => this.#tray.close());
    this.#tray.open(control, summary, element("div", "mo-row", confirm, cancel));
    // If the person has gone on to another field, their next Enter is meant for that.
    if (page.activeElement === focused || !page.activeElement?.matches("input, select, textarea")) confirm.focus();
  }

  /**
   * @param {Frame} frame
   * @param {Partial<Button>} button  the result of a quiet one, such as a DC, shows on the card itself
   * @param {HTMLInputElement} [input]
   */
  async #press(frame, { quiet, repeatable }, input) {
    const isSetting = input && (!input.required || input.defaultValue); // such as a name, which stays on show
    if (isSetting) input.defaultValue = input.value; // sent, so the next drawing's value replaces it
    const { version } = this.#tray;
    const reply = await this.#ask(frame, repeatable, isSetting ? undefined : input);
    if (!reply) return;
    if (reply.summary && !quiet) this.#viewer.notify(reply.summary, "info");
    if (version === this.#tray.version) this.#done();
  }

  /**
   * The reply, or null if it was refused or the same frame is still waiting: a double click is one press.
   * @param {Frame} frame
   * @param {boolean} [repeatable]
   * @param {HTMLInputElement} [input]  whose text goes with the frame
   */
  async #ask(frame, repeatable, input) {
    const key = JSON.stringify(frame);
    if (this.#waiting.has(key) && !repeatable && !input?.value) return null;
    const send = () => this.#viewer.ask(frame);
    const asked = input ? sendTyped(input, send) : send();
    this.#waiting.set(key, asked);
    this.root.ariaBusy = "true";
    const reply = await asked.finally(() => {
      if (this.#waiting.get(key) === asked) this.#waiting.delete(key);
      if (!this.#waiting.size) this.root.removeAttribute("aria-busy");
    });
    if (reply.type !== "refused") return reply;
    this.#viewer.notify(reply.message ?? "", "error");
    return null;
  }

  #done() {
    if (this.#tray.inUse) return;
    this.#tray.close();
    this.#options.onDone?.();
  }
}

/**
 * A button's name has to hold the words on it, for someone who presses it by voice.
 * @param {string} label
 * @param {string} title
 */
function spoken(label, title) {
  const words = label.match(/[\p{L}\p{N}].*[\p{L}\p{N}]/u)?.[0] ?? "";
  return title.toLowerCase().includes(words.toLowerCase()) ? title : `${label}: ${title}`;
}

/**
 * @param {Field} field
 * @param {string} name
 * @param {HTMLElement} submit
 */
function drawField(field, name, submit) {
  const input = element("input", { className: "mo-input", type: field.kind, title: name, ariaLabel: name });
  input.required = !field.optional;
  input.defaultValue = String(field.value ?? "");
  input.addEventListener("click", (event) => event.stopPropagation());
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    submit.click();
  });
  return input;
}
