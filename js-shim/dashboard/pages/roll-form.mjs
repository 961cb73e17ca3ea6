/** @import {Connection} from "../connection.mjs" */
/** @import {Drawn, Forms} from "../parts/form.mjs" */
import { newId } from "../../link/index.mjs";
import { sendTyped, takeTyped } from "../../widgets/index.mjs";
import { aside, button, element, fill, kbd, make, onSubmit, panel } from "../parts/dom.mjs";
import { drawInput, filled } from "../parts/form.mjs";
import { notify } from "../parts/toast.mjs";
import { resultLine } from "./result-line.mjs";
import { sharedByGroup } from "./shared-by-group.mjs";
import { whoRolled } from "./who-rolled.mjs";

const NPC = { character: "an-npc", called: "An NPC", npc: true }; // the other side of a contest

/**
 * A roll of real dice. Enter empties the form at once, so the next roll can be typed while this one is on its way.
 * A DC is cleared with the dice, so none is used twice by mistake.
 * @param {Connection} table
 * @param {Forms} forms
 */
export function rollForm(table, forms) {
  const who = whoRolled();
  const npcName = drawInput({ name: "called", label: "NPC's name", kind: "text", optional: true });
  const choices = forms.rolls.map((value) => ({ value, label: value.title }));
  const sort = drawInput({ name: "sort", label: "Roll", kind: "choice", choices });
  const [fields, refused, result] = [element("div", "contents"), element("ul", "not-entered"), resultLine(table)];
  /** @type {Drawn[]} */
  let drawn = [];
  /** Why the browser turned down the last Enter, if nothing has been typed since. */
  let turnedDown = "";
  const group = sharedByGroup(() => drawn, who.list);

  function drawFields() {
    drawn = sort.read().inputs.map(drawInput);
    fill(fields, ...drawn.map(({ root }) => root));
  }
  const drawWho = () => (npcName.root.hidden = who.list.value !== NPC.character);
  const form = element(
    "form",
    "roll",
    element("div", "input choice", make("label", "label", { htmlFor: who.list.id }, "Who"), who.list),
    npcName.root,
    choices.length > 1 && sort.root,
    fields,
    element("button", "button primary", "Enter roll"),
  );
  const firstDie = () => /** @type {HTMLInputElement | null} */ (form.querySelector("input[type=number]"));

  /** Who rolled, as the fields of a command, and by name. */
  function roller() {
    if (who.list.value !== NPC.character) return { by: { character: who.list.value }, name: who.name() };
    const called = npcName.read();
    const by = called ? { ...NPC, character: `npc:${called.toLowerCase()}`, called } : NPC;
    return { by, name: by.called };
  }

  /** Returns a function that makes the form as it is now. */
  function remember() {
    const controls = () => [who.list, npcName.control, sort.control, ...drawn.map(({ control }) => control)];
    const values = controls().map(({ value }) => value);
    return () => {
      sort.control.value = values[2];
      drawFields();
      for (const [index, control] of controls().entries()) control.value = values[index];
      form.dispatchEvent(new Event("input"));
      drawWho();
    };
  }

  /**
   * A roll that did not count stays under the form until it is put back or dismissed.
   * @param {string} text
   * @param {() => void} putBack
   */
  function keepRefused(text, putBack) {
    const again = button("Put it back", () => {
      putBack();
      item.remove();
      (who.list.value ? firstDie() : who.list)?.focus();
    });
    /** @type {HTMLElement} */
    const item = element(
      "li",
      "",
      make("p", "problem", { role: "alert" }, text),
      again,
      button("Dismiss", () => item.remove(), "bare"),
    );
    refused.append(item);
  }

  /** Empties the form for the next roll. Returns the roll that it held, and what to call if that does not count. */
  function takeRoll() {
    const [{ by, name }, putBack] = [roller(), remember()];
    const command = { ...filled(drawn, sort.read().command), ...by };
    const typed = drawn.flatMap(({ input, control }) =>
      control instanceof HTMLInputElement && input.kind !== "toggle" ? [control] : [],
    );
    const carryOn = group.entered();
    const texts = [name, ...takeTyped(typed).filter(Boolean)].join(", ");
    npcName.control.value = turnedDown = "";
    carryOn();
    const refuse = (/** @type {string} */ why) => keepRefused(`Not entered: ${texts}. ${why}`, putBack);
    return { command, name, refuse };
  }

  onSubmit(form, async () => {
    const { command, name, refuse } = takeRoll();
    who.begin();
    if (!command.character) return refuse("Nobody in the party has that name.");
    const reply = await table.ask({ type: "press", command });
    if (reply.type === "refused") return refuse(reply.message ?? "");
    result.show(reply.id ?? "", name, reply);
  });
  form.addEventListener("keydown", (event) => {
    if (!(event.target instanceof HTMLSelectElement)) return;
    if (event.key === "Enter") {
      event.preventDefault(); // it would open the list, which swallows the next roll's keys
      if (firstDie()?.value) form.requestSubmit();
    } else if (/^\d$/.test(event.key)) {
      // A number typed while a list has the focus is the die.
      firstDie()?.focus();
      firstDie()?.select();
    }
  });
  form.addEventListener("input", group.edited);
  form.addEventListener("input", () => (turnedDown = ""));
  form.addEventListener("invalid", ({ target }) => (turnedDown ||= whyInvalid(target)), true);
  who.list.addEventListener("shortcut", () => {
    const why = turnedDown;
    if (why) takeRoll().refuse(why); // the next roll is starting, and must not inherit this one's numbers
  });
  who.list.addEventListener("change", drawWho);
  sort.control.addEventListener("change", drawFields);
  drawFields();
  const keys = aside(kbd("R"), ", a name's first letter, the die, ", kbd("Tab"), " for more, ", kbd("Enter"));
  keys.classList.add("keys");
  const root = panel("Enter a roll", form, refused, result.line, keys);

  function refresh() {
    const { seats } = table.party;
    root.hidden = !seats.length;
    void result.refresh();
    who.offer([...seats, ...(forms.dcs && seats.length ? [{ name: NPC.called, character: NPC.character }] : [])]);
    drawWho();
  }
  return { root, refresh };
}

/** @param {EventTarget | null} control */
function whyInvalid(control) {
  const { labels, validationMessage } = /** @type {HTMLInputElement} */ (control);
  return `${labels?.[0].textContent}: ${validationMessage}`;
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
      name.select();
      return notify(`${typed} is in the party already.`, "error");
    }
    // The name is the id too, as on the command line, unless a renamed character has it.
    const character = table.party.seats.some((seat) => seat.character === typed) ? newId() : typed;
    const command = { type: "character", character, name: typed, tracked: true };
    const reply = await sendTyped(name, () => table.ask({ type: "press", command }));
    if (reply.type === "refused") notify(reply.message ?? "", "error");
  });
  return form;
}
