// The forms in an entry's dialog. Each previews its command before it sends it.
/** @import {Viewer} from "../../widgets/viewer.mjs" */
import { drawButtons, valueAt } from "../../widgets/index.mjs";
import { aside, element, fill } from "./dom.mjs";
import { Fields, same } from "./form.mjs";

/**
 * A roll's own values, to be typed over. Only those that differ are sent.
 * @param {Row} row
 * @param {Input[]} inputs
 * @param {Party} party
 * @param {Viewer} viewer
 */
export function amendForm(row, inputs, party, viewer) {
  const present = { ...row.fields, character: row.character };
  const names = new Map([row, ...party.seats].map(({ character, name = "" }) => [character, name]));
  const choices = [...names].map(([value, label]) => ({ value, label }));
  /** @type {Input} */
  const who = { name: "character", label: "Who", kind: "choice", choices };
  const fields = new Fields("inline").show(
    [who, ...inputs]
      .map((input) => ({ ...input, value: valueAt(present, input.name) ?? null }))
      .filter((input) => input.value !== null || input.optional) // a roll of another sort has no such die
      .map(withItsValue),
  );
  function read() {
    const changes = fields.changes(present);
    return { command: { type: "amend", targets: [row.id], ...changes }, ready: Object.keys(changes).length > 0 };
  }
  return previewedForm([fields.root], "Amend", read, viewer);
}

/**
 * A list that lacks the present value, such as a custom move, would amend it to its first choice.
 * @param {Input} input
 */
function withItsValue(input) {
  const { choices, value } = input;
  if (!choices || choices.some((each) => same(each.value, value))) return input;
  return { ...input, choices: [{ value, label: "Leave as it is" }, ...choices] };
}

/**
 * Replays a roll, or both sides of a contest, with dice that are typed in.
 * @param {Answers["new_dice"]} described
 * @param {Viewer} viewer
 */
export function newDiceForm({ target, sides }, viewer) {
  const rows = sides.map(({ name, inputs }) =>
    new Fields("inline").show(inputs.map((each) => ({ ...each, label: `${name}: new ${each.label.toLowerCase()}` }))),
  );
  const drawn = rows.flatMap((row) => row.drawn);
  const hint = drawn.some(({ input }) => input.optional) && aside("Leave a total empty to keep the roll's modifier.");
  const read = () => ({
    command: { type: "replay", target, dice: rows.map((row) => row.values()) },
    ready: drawn.every(({ control }) => control.checkValidity()),
  });
  return previewedForm([...rows.map(({ root }) => root), hint], "Replay with these dice", read, viewer);
}

/**
 * Inputs with a button that previews their command. Enter presses it.
 * @param {(HTMLElement | false)[]} rows
 * @param {string} label
 * @param {() => {command: Command, ready: boolean}} read
 * @param {Viewer} viewer
 */
function previewedForm(rows, label, read, viewer) {
  const send = element("div");
  const form = element("div", "amend", ...rows, send);

  // A new button for each change, so that no preview outlives the values that it was for.
  function drawButton() {
    const { command, ready } = read();
    fill(send, drawButtons([{ label, who: "gm", command, confirm: true }], viewer));
    send.querySelector("button")?.toggleAttribute("disabled", !ready);
  }
  form.addEventListener("input", drawButton);
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    send.querySelector("button")?.click();
  });
  drawButton();
  return form;
}
