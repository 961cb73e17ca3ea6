/**
 * Forms as the service describes them, in views/inputs.py.
 *
 * @typedef {object} Input
 * @property {string} name
 * @property {string} label
 * @property {"number" | "text" | "choice" | "toggle" | "list"} kind
 * @property {{value: any, label: string}[]} [choices]
 * @property {number} [min]
 * @property {number} [max]
 * @property {boolean} [optional]
 * @property {string} [like]
 * @property {boolean} [shared]
 * @property {string} [unless]
 * @property {any} [value]
 * @property {string} [help]
 *
 * @typedef {{title: string, command: Record<string, any>, inputs: Input[]}} RollForm
 * @typedef {{game: string, dcs: boolean, rolls: RollForm[], amend: Input[], rules: Input[], numbers: Input[]}} Forms
 * @typedef {{input: Input, root: HTMLElement, control: HTMLInputElement | HTMLSelectElement, read: () => any}} Drawn
 */
import { newId } from "../../link/index.mjs";
import { element, make } from "./dom.mjs";

/** @type {(one: any, other: any) => boolean} */
export const same = (one, other) => JSON.stringify(one ?? null) === JSON.stringify(other ?? null);

/**
 * @param {Input} input
 * @returns {Drawn}
 */
export function drawInput(input) {
  const { control, read } =
    input.kind === "choice" ? choice(input) : input.kind === "toggle" ? toggle(input) : typed(input);
  control.id = newId();
  const label = make("label", "label", { htmlFor: control.id }, input.label);
  const help = input.help && make("p", "aside", { id: newId() }, input.help);
  if (help) control.setAttribute("aria-describedby", help.id);
  return { input, control, read, root: element("div", `input ${input.kind}`, label, help, control) };
}

/** @param {Input} input */
function choice({ choices = [], value }) {
  const control = element("select", "", ...choices.map(({ label }) => new Option(label)));
  control.selectedIndex = Math.max(
    0,
    choices.findIndex((each) => same(each.value, value)),
  );
  return { control, read: () => choices[control.selectedIndex]?.value };
}

/** @param {Input} input */
function toggle({ value }) {
  const control = make("input", "", { type: "checkbox", role: "switch", checked: !!value });
  return { control, read: () => control.checked };
}

/** @param {Input} input */
function typed({ kind, value, min, max, optional, like }) {
  const control = make("input", "", { type: kind === "number" ? kind : "text", autocomplete: "off" });
  control.required = !optional && !like;
  control.value = kind === "list" ? (value ?? []).join(", ") : (value ?? "");
  if (optional) control.placeholder = kind === "list" ? "Names, with commas" : "–";
  if (min !== undefined) control.min = String(min);
  if (max !== undefined) control.max = String(max);
  function read() {
    const text = control.value.trim();
    if (kind === "list")
      return text
        .split(",")
        .map((each) => each.trim())
        .filter(Boolean);
    return text === "" ? null : kind === "number" ? Number(text) : text;
  }
  return { control, read };
}

/**
 * Puts what was entered into a command, by each input's name.
 * @param {Drawn[]} drawn
 * @param {Record<string, any>} [command]
 */
export function filled(drawn, command = {}) {
  const made = structuredClone(command);
  for (const { input, read } of drawn) {
    const [key, index] = input.name.split(".");
    const value = read() ?? (input.like ? made[input.like] : null);
    if (index) (made[key] ??= [])[Number(index)] = value;
    else made[key] = value;
  }
  return made;
}

/**
 * What was entered that differs from how things stand.
 * @param {Drawn[]} drawn
 * @param {Record<string, any>} standing
 */
export function changed(drawn, standing) {
  return Object.fromEntries(Object.entries(filled(drawn)).filter(([name, value]) => !same(value, standing[name])));
}
