/** @import {Party} from "../../link/frames.mjs" */
/** @import {Viewer} from "../../widgets/viewer.mjs" */
/** @import {Input} from "./form.mjs" */
/** @import {Row} from "./row.mjs" */
import { element } from "./dom.mjs";
import { changed, drawInput, same } from "./form.mjs";
import { previewedForm } from "./previewed-form.mjs";

/**
 * A roll's own values, to be typed over. Only those that differ are sent.
 * @param {Row} row
 * @param {Input[]} inputs
 * @param {Party} party
 * @param {Viewer} viewer
 */
export function amendForm(row, inputs, party, viewer) {
  /** @type {Record<string, any>} */
  const standing = { ...row.fields, character: row.character };
  const names = new Map([
    [row.character, row.name ?? ""],
    ...party.seats.map((s) => /** @type {const} */ ([s.character, s.name])),
  ]);
  /** @type {Input} */
  const who = {
    name: "character",
    label: "Who",
    kind: "choice",
    choices: [...names].map(([value, label]) => ({ value, label })),
  };
  const drawn = [who, ...inputs]
    .map((input) => ({
      ...input,
      value: input.name.split(".").reduce((holder, key) => holder?.[key], standing) ?? null,
    }))
    .filter((input) => input.value !== null || input.optional) // a roll of another sort has no such die
    .map(withItsValue)
    .map(drawInput);
  function read() {
    const changes = changed(drawn, standing);
    return { command: { type: "amend", targets: [row.id], ...changes }, ready: Object.keys(changes).length > 0 };
  }
  return previewedForm([element("div", "inline", ...drawn.map(({ root }) => root))], "Amend", read, viewer);
}

/**
 * A list that lacks the standing value, such as a custom move, would amend it to its first choice.
 * @param {Input} input
 */
function withItsValue(input) {
  const { choices, value } = input;
  if (!choices || choices.some((each) => same(each.value, value))) return input;
  return { ...input, choices: [{ value, label: "Leave as it is" }, ...choices] };
}
