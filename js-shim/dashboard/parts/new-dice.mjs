/** @import {Viewer} from "../../widgets/viewer.mjs" */
/** @import {Input} from "./form.mjs" */
/** @typedef {{target: string, sides: {name: string, inputs: Input[]}[]}} DiceForm */
import { aside, element } from "./dom.mjs";
import { drawInput, filled } from "./form.mjs";
import { previewedForm } from "./previewed-form.mjs";

/**
 * Replays a roll, or both sides of a contest, with dice that are typed in.
 * @param {DiceForm} described
 * @param {Viewer} viewer
 */
export function newDiceForm({ target, sides }, viewer) {
  const drawn = sides.map(({ name, inputs }) =>
    inputs.map((input) => drawInput({ ...input, label: `${name}: new ${input.label.toLowerCase()}` })),
  );
  /** @type {HTMLElement[]} */
  const rows = drawn.map((side) => element("div", "inline", ...side.map(({ root }) => root)));
  if (sides.some(({ inputs }) => inputs.some(({ optional }) => optional))) {
    rows.push(aside("Leave a total empty to keep the roll's modifier."));
  }
  const read = () => ({
    command: { type: "replay", target, dice: drawn.map((side) => filled(side)) },
    ready: drawn.flat().every(({ control }) => control.checkValidity()),
  });
  return previewedForm(rows, "Replay with these dice", read, viewer);
}
