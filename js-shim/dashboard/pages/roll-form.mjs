/** @import {Entered} from "./unsent-rolls.mjs" */
import { throwDie } from "../parts/dice.mjs";
import { button, element, form, inline, setOptions, submitButton } from "../parts/dom.mjs";
import { Fields, drawInput } from "../parts/form.mjs";

const WHO = "who-rolled";
const NPC = { character: "an-npc", called: "An NPC", npc: true }; // the other side of a contest

/**
 * The form for a roll, for mouse and touch. Entering a roll empties its fields, and leaves its lists as they are.
 * @param {Forms} forms
 * @param {(roll: Entered) => void} enter
 */
export function rollForm(forms, enter) {
  const who = element("select", { id: WHO, required: true });
  const npcName = drawInput({ name: "called", label: "NPC's name", kind: "text", optional: true });
  const choices = forms.rolls.map((value) => ({ value, label: value.title }));
  const sort = drawInput({ name: "sort", label: "Kind", kind: "choice", choices });
  const fields = new Fields("contents");
  const controls = () => [who, npcName.control, sort.control, ...fields.drawn.map(({ control }) => control)];
  const thrower = button("Roll", throwDice, { title: "Throws the dice for you" });
  const whoInput = element("div", "input choice", element("label", { className: "label", htmlFor: WHO }, "Who"), who);
  const root = form("roll", submit, whoInput, npcName.root, choices.length > 1 && sort.root, fields.root);
  root.append(inline(thrower, submitButton("Enter roll", "primary")));
  const drawWho = () => (npcName.root.hidden = who.value !== NPC.character);

  function drawFields() {
    fields.show(sort.read().inputs);
    thrower.hidden = !sort.read().thrown.length;
  }

  /** Who rolled, as the fields of a command. */
  function roller() {
    if (who.value !== NPC.character) return { character: who.value };
    const called = npcName.read();
    return called ? { ...NPC, character: `npc:${called.toLowerCase()}`, called } : NPC;
  }

  function submit() {
    const command = { ...fields.values(sort.read().command), ...roller() };
    const values = controls().map(({ value }) => value);
    const typed = controls().filter((control) => control instanceof HTMLInputElement);
    const text = [who.selectedOptions[0].text, ...typed.map(({ value }) => value)].filter(Boolean).join(", ");
    for (const control of typed) control.value = "";
    enter({ command, text, values });
  }

  function throwDice() {
    const dice = fields.drawn.filter(({ input }) => sort.read().thrown.includes(input.name));
    const rest = controls().filter((control) => !dice.some((die) => die.control === control));
    if (!rest.every((control) => control.reportValidity())) return;
    for (const { input, control } of dice) control.value = String(throwDie(input.max ?? 1));
    submit();
  }

  who.addEventListener("change", drawWho);
  sort.control.addEventListener("change", drawFields);
  drawFields();
  return {
    root,

    /**
     * Sets the names to choose from. If the one that was chosen has gone, nobody is chosen.
     * @param {Seat[]} seats
     */
    offer(seats) {
      const presentFirst = seats.toSorted((one, other) => Number(!!one.absent) - Number(!!other.absent));
      const options = presentFirst.map(({ character, name }) => [character, name]);
      if (forms.dcs && seats.length) options.push([NPC.character, NPC.called]);
      setOptions(who, options, who.options.length ? who.value : options[0]?.[0]);
      drawWho();
    },

    /** @param {string[]} values  of a roll that this form gave */
    putBack(values) {
      sort.control.value = values[2];
      drawFields();
      for (const [index, control] of controls().entries()) control.value = values[index];
      drawWho();
      who.focus();
    },
  };
}
