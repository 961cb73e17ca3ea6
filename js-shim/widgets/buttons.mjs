/** @import {Button, Field, Frame} from "../link/frames.mjs" */
/** @import {Viewer} from "./viewer.mjs" */
import { element, plainButton } from "./dom.mjs";
import { drawnFrom } from "./redraw.mjs";
import { mayPress } from "./viewer.mjs";
import { word } from "./words.mjs";

/**
 * @typedef {object} Options
 * @property {string} [character]  whose buttons they are
 * @property {() => void} [onDone]  a press went through
 */

/**
 * A row of the buttons that the viewer may press, or null if there are none.
 * A menu or a preview opens in a tray under the row.
 * @param {Button[] | undefined} buttons
 * @param {Viewer} viewer
 * @param {Options} [options]
 * @returns {HTMLElement | null}
 */
export function drawButtons(buttons, viewer, options = {}) {
  const shown = (buttons ?? []).filter((button) => mayPress(viewer, button, options.character));
  return shown.length ? new ButtonRow(shown, viewer, options).root : null;
}

class ButtonRow {
  #tray = element("div", "mo-tray");
  /** @type {HTMLElement | undefined} The button whose tray is open. */
  #opener;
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
    const row = element("div", "mo-row", ...buttons.map((button) => this.#draw(button)));
    this.root = element("div", "mo mo-buttons", row, this.#tray);
    drawnFrom(this.root, buttons);
    this.root.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || !this.#opener) return;
      event.stopPropagation();
      this.#close();
    });
  }

  /** @param {Button} button */
  #draw(button) {
    const control = plainButton(button.label, () => this.#activate(button, control, input), "", button.repeatable);
    if (button.title) Object.assign(control, { title: button.title, ariaLabel: spoken(button.label, button.title) });
    if (button.pressed !== undefined) control.ariaPressed = String(button.pressed);
    if (button.menu) control.ariaExpanded = "false";
    const input = button.field && drawField(button.field, button.title || button.label, control);
    const whole = input ? element("span", "mo-field", input, control) : control;
    whole.classList.toggle("mo-quiet", !!button.quiet);
    return whole;
  }

  /**
   * @param {Button} button
   * @param {HTMLElement} control
   * @param {HTMLInputElement} [input]
   */
  async #activate(button, control, input) {
    if (button.shows) return this.#viewer.show?.(button.shows);
    if (button.menu) return this.#opener === control ? this.#close() : this.#openMenu(button, control);
    if (input && !input.reportValidity()) return;
    const command = structuredClone(button.command ?? {});
    if (input && button.field) fill(command, button.field, input.value.trim());
    const frame = { type: "press", command, ...(button.approves && { who: button.approves, approved: true }) };
    return button.confirm ? this.#openPreview(frame, control) : this.#press(frame, button.quiet);
  }

  /**
   * @param {Button} button
   * @param {HTMLElement} control
   */
  async #openMenu(button, control) {
    const reply = await this.#ask({ type: "query", ask: "menu", ...button.menu });
    if (!reply) return;
    const menu = drawButtons(reply.result.buttons, this.#viewer, { ...this.#options, onDone: () => this.#done() });
    this.#open(control, menu ?? element("p", "mo-aside", word(this.#viewer.words, "noChoices")));
  }

  /**
   * @param {Frame} frame
   * @param {HTMLElement} control
   */
  async #openPreview(frame, control) {
    const reply = await this.#ask({ ...frame, preview: true });
    if (!reply) return;
    const { words } = this.#viewer;
    const summary = element("p", "mo-preview", reply.summary || word(words, "noChange"));
    summary.role = "status";
    const confirm = plainButton(word(words, "confirm"), () => this.#press(frame), "mo-primary");
    const cancel = plainButton(word(words, "cancel"), () => this.#close());
    this.#open(control, summary, element("div", "mo-row", confirm, cancel));
    confirm.focus();
  }

  /**
   * @param {Frame} frame
   * @param {boolean} [quiet]  such as a DC, whose result shows on the card itself
   */
  async #press(frame, quiet) {
    const reply = await this.#ask(frame);
    if (!reply) return;
    if (reply.summary && !quiet) this.#viewer.notify(reply.summary, "info");
    this.#done();
  }

  /**
   * The reply, or null if it was refused or the row is still waiting: a double click is one press.
   * @param {Frame} frame
   */
  async #ask(frame) {
    if (this.root.ariaBusy) return null;
    this.root.ariaBusy = "true";
    const reply = await this.#viewer.ask(frame).finally(() => this.root.removeAttribute("aria-busy"));
    if (reply.type !== "refused") return reply;
    this.#viewer.notify(reply.message ?? "", "error");
    return null;
  }

  #done() {
    this.#close();
    this.#options.onDone?.();
  }

  /**
   * @param {HTMLElement} control
   * @param {...HTMLElement} content
   */
  #open(control, ...content) {
    this.#close();
    this.#opener = control;
    if (control.ariaExpanded) control.ariaExpanded = "true";
    this.#tray.replaceChildren(...content);
    this.#tray.scrollIntoView({ block: "nearest" });
  }

  #close() {
    if (this.#tray.matches(":focus-within")) this.#opener?.focus({ preventScroll: true });
    if (this.#opener?.ariaExpanded) this.#opener.ariaExpanded = "false";
    this.#opener = undefined;
    this.#tray.replaceChildren();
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
  const input = element("input", "mo-input");
  input.type = field.kind;
  input.required = !field.optional;
  input.value = String(field.value ?? "");
  input.title = input.ariaLabel = name;
  input.addEventListener("click", (event) => event.stopPropagation());
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    submit.click();
  });
  return input;
}

/**
 * @param {Record<string, any>} command
 * @param {Field} field
 * @param {string} typed
 */
function fill(command, field, typed) {
  const path = field.name.split(".");
  const holder = path.slice(0, -1).reduce((object, key) => (object[key] ??= {}), command);
  const value = field.kind === "number" ? Number(typed) : typed;
  holder[path[path.length - 1]] = typed === "" ? null : value;
}
