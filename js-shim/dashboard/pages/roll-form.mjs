/** @import {Connection} from "../connection.mjs" */
/** @import {Drawn, Forms} from "../parts/form.mjs" */
import { OFFLINE, newId } from "../../link/index.mjs";
import { aside, element, fill, kbd, make, onSubmit, panel } from "../parts/dom.mjs";
import { drawInput, filled } from "../parts/form.mjs";
import { statusLine, notify } from "../parts/toast.mjs";
import { whoRolled } from "./who-rolled.mjs";

const NPC = { character: "an-npc", called: "An NPC", npc: true }; // the other side of a contest

/**
 * A roll of real dice. A name's first letter picks it. A DC is cleared with the dice, so none is used twice by mistake.
 * @param {Connection} table
 * @param {Forms} forms
 */
export function rollForm(table, forms) {
  const who = whoRolled();
  const choices = forms.rolls.map((value) => ({ value, label: value.title }));
  const sort = drawInput({ name: "sort", label: "Roll", kind: "choice", choices });
  const [fields, { line, say }] = [element("div", "contents"), statusLine()];
  /** @type {Drawn[]} */
  let drawn = [];
  let seated = "";

  function drawFields() {
    drawn = sort.read().inputs.map(drawInput);
    fill(fields, ...drawn.map(({ root }) => root));
  }
  const form = element(
    "form",
    "roll",
    element("div", "input choice", make("label", "label", { htmlFor: who.id }, "Who"), who),
    choices.length > 1 && sort.root,
    fields,
    element("button", "button primary", "Enter roll"),
  );
  onSubmit(form, async () => {
    const command = {
      ...filled(drawn, sort.read().command),
      ...(who.value === NPC.character ? NPC : { character: who.value }),
    };
    const reply = await table.ask({ type: "press", command });
    if (reply.type === "refused") return say(reply.message ?? "", "error");
    const card = reply.cards?.find(({ entry }) => entry === reply.id);
    say([who.selectedOptions[0].text, card?.line || "no change", card?.gm_line].filter(Boolean).join(" · "));
    for (const { input, control } of drawn) if (input.kind !== "choice") control.value = "";
    who.focus();
  });
  form.addEventListener("keydown", (event) => {
    if (!(event.target instanceof HTMLSelectElement)) return;
    if (event.key === "Enter") {
      event.preventDefault(); // it would open the list, which swallows the next roll's keys
      if (form.checkValidity()) form.requestSubmit();
    } else if (/^\d$/.test(event.key)) {
      // A number typed while a list has the focus is the die.
      const die = form.querySelector("input");
      die?.focus();
      die?.select();
    }
  });
  sort.control.addEventListener("change", drawFields);
  drawFields();
  const keys = aside(kbd("R"), ", a name's first letter, the die, ", kbd("Tab"), " for more, ", kbd("Enter"));
  keys.classList.add("keys");
  const root = panel("Enter a roll", form, line, keys);

  function refresh() {
    if (line.textContent === OFFLINE.message) say("");
    const names = table.party.seats.map(({ name, character }) => [name, character]);
    root.hidden = !names.length;
    if (JSON.stringify(names) === seated) return;
    seated = JSON.stringify(names);
    if (forms.dcs) names.push([NPC.called, NPC.character]);
    const chosen = who.value === NPC.character ? "" : who.value;
    fill(who, ...names.map(([name, id]) => new Option(name, id, false, id === chosen)));
  }
  return { root, refresh };
}

/** @param {Connection} table */
export function newCharacterForm(table) {
  const name = make("input", "grow", {
    required: true,
    maxLength: 200,
    placeholder: "Name",
    ariaLabel: "New character's name",
  });
  const form = element("form", "inline new-character", name, element("button", "button", "Add a character"));
  onSubmit(form, async () => {
    const typed = name.value.trim();
    if (table.party.seats.some((seat) => seat.name.toLowerCase() === typed.toLowerCase())) {
      return notify(`${typed} is in the party already.`, "error");
    }
    // The name is the id too, as on the command line, unless a renamed character has it.
    const character = table.party.seats.some((seat) => seat.character === typed) ? newId() : typed;
    const reply = await table.ask({
      type: "press",
      command: { type: "character", character, name: typed, tracked: true },
    });
    if (reply.type === "refused") notify(reply.message ?? "", "error");
    else name.value = "";
  });
  return form;
}
