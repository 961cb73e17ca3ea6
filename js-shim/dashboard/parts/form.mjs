// Forms as the service describes them.
/** @typedef {HTMLInputElement | HTMLSelectElement} Control */
/** @typedef {{input: Input, root: HTMLElement, control: Control, read: () => any}} DrawnInput */
import { newId } from "../../link/index.mjs";
import { setAt, typedValue } from "../../widgets/index.mjs";
import { element, fill } from "./dom.mjs";

/** @type {(one: unknown, other: unknown) => boolean} Whether two values are the same as JSON. */
export const same = (one, other) => JSON.stringify(one ?? null) === JSON.stringify(other ?? null);

/** A container of inputs, whose values are read together. */
export class Fields {
  /** @type {DrawnInput[]} */
  drawn = [];

  /** @param {string} className */
  constructor(className) {
    this.root = element("div", className);
  }

  /**
   * Replaces the inputs.
   * @param {Input[]} inputs
   * @param {Record<string, unknown>} [edits]  by name, values to show in place of the inputs' own
   */
  show(inputs, edits = {}) {
    this.drawn = inputs.map((input) => drawInput(input, input.name in edits ? edits[input.name] : input.value));
    fill(this.root, ...this.drawn.map(({ root }) => root));
    return this;
  }

  /** A copy of `command`, with each value set at its input's name. */
  values(/** @type {Command} */ command = {}) {
    const made = structuredClone(command);
    for (const { input, read } of this.drawn) setAt(made, input.name, read() ?? (input.like ? made[input.like] : null));
    return made;
  }

  /**
   * The values that differ from `before`, which by default holds the inputs' own.
   * @param {Record<string, unknown>} [before]
   */
  changes(before = Object.fromEntries(this.drawn.map(({ input }) => [input.name, input.value]))) {
    return Object.fromEntries(Object.entries(this.values()).filter(([name, value]) => !same(value, before[name])));
  }
}

/**
 * An input's control, with its label and help.
 * @param {Input} input
 * @returns {DrawnInput}
 */
export function drawInput(input, value = input.value) {
  const draw = input.kind === "choice" ? choice : input.kind === "toggle" ? toggle : typed;
  const { control, read } = draw({ ...input, value });
  control.id = newId();
  const label = element("label", { className: "label", htmlFor: control.id }, input.label);
  const help = input.help && element("p", { className: "aside", id: newId() }, input.help);
  if (help) control.setAttribute("aria-describedby", help.id);
  return { input, control, read, root: element("div", `input ${input.kind}`, label, help, control) };
}

/** @param {Input} input */
function choice({ choices = [], value }) {
  const control = element("select", "", ...choices.map(({ label }) => new Option(label)));
  control.selectedIndex = Math.max(0, choices.findIndex((each) => same(each.value, value)));
  return { control, read: () => choices[control.selectedIndex]?.value };
}

/** @param {Input} input */
function toggle({ value }) {
  const control = element("input", { type: "checkbox", role: "switch", checked: !!value });
  return { control, read: () => control.checked };
}

/** @param {Input} input */
function typed({ kind, value, min, max, optional, like }) {
  const control = element("input", { type: kind === "number" ? kind : "text", autocomplete: "off" });
  control.required = !optional && !like;
  control.value = [value ?? []].flat().join(", ");
  if (optional) control.placeholder = kind === "list" ? "Names, with commas" : "–";
  if (min !== undefined) control.min = String(min);
  if (max !== undefined) control.max = String(max);
  const items = () => control.value.split(",").map((each) => each.trim());
  return { control, read: () => (kind === "list" ? items().filter(Boolean) : typedValue(control)) };
}
