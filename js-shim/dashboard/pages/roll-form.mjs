/** @import {Connection} from "../connection.mjs" */
import { newId } from "../../link/index.mjs";
import { sendTyped, takeTyped } from "../../widgets/index.mjs";
import { aside, button, element, form, kbd, panel, submitButton } from "../parts/dom.mjs";
import { Fields, drawInput } from "../parts/form.mjs";
import { notify } from "../parts/toast.mjs";
import { resultLine } from "./result-line.mjs";
import { sharedByGroup } from "./shared-by-group.mjs";
import { whoRolled } from "./who-rolled.mjs";

const NPC = { character: "an-npc", called: "An NPC", npc: true }; // the other side of a contest

/**
 * A roll of real dice. Enter empties the form at once, so the next roll can be typed while this one is on its way.
 * A DC is cleared with the dice, so none is used twice by mistake.
 * @param {Connection} connection
 * @param {Forms} forms
 */
export function rollForm(connection, forms) {
  const who = whoRolled();
  const npcName = drawInput({ name: "called", label: "NPC's name", kind: "text", optional: true });
  const choices = forms.rolls.map((value) => ({ value, label: value.title }));
  const sort = drawInput({ name: "sort", label: "Roll", kind: "choice", choices });
  const [fields, refused, result] = [new Fields("contents"), element("ul", "not-entered"), resultLine(connection)];
  /** Why the browser found the form invalid at the last Enter, if nothing has been typed since. */
  let whyInvalid = "";
  const group = sharedByGroup(fields, who.list);
  const drawFields = () => fields.show(sort.read().inputs);
  const drawWho = () => (npcName.root.hidden = who.list.value !== NPC.character);
  const whoLabel = element("label", { className: "label", htmlFor: who.list.id }, "Who");
  const whoInput = element("div", "input choice", whoLabel, who.list);
  const roll = form("roll", enter, whoInput, npcName.root, choices.length > 1 && sort.root, fields.root);
  roll.append(submitButton("Enter roll", "primary"));
  const firstDie = () => /** @type {HTMLInputElement | null} */ (roll.querySelector("input[type=number]"));

  /** Who rolled, as the fields of a command, and by name. */
  function roller() {
    if (who.list.value !== NPC.character) return { by: { character: who.list.value }, name: who.name() };
    const called = npcName.read();
    const by = called ? { ...NPC, character: `npc:${called.toLowerCase()}`, called } : NPC;
    return { by, name: by.called };
  }

  /** Returns a function that puts the form back as it is now. */
  function snapshot() {
    const controls = () => [who.list, npcName.control, sort.control, ...fields.drawn.map(({ control }) => control)];
    const values = controls().map(({ value }) => value);
    return () => {
      sort.control.value = values[2];
      drawFields();
      for (const [index, control] of controls().entries()) control.value = values[index];
      roll.dispatchEvent(new Event("input"));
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
    const problem = element("p", { className: "problem", role: "alert" }, text);
    /** @type {HTMLElement} */
    const item = element("li", "", problem, again, button("Dismiss", () => item.remove(), "bare"));
    refused.append(item);
  }

  /** Empties the form for the next roll. Returns the roll that it held, and what to call if that does not count. */
  function takeRoll() {
    const [{ by, name }, putBack] = [roller(), snapshot()];
    const command = { ...fields.values(sort.read().command), ...by };
    const typed = fields.drawn.flatMap(({ input, control }) =>
      control instanceof HTMLInputElement && input.kind !== "toggle" ? [control] : [],
    );
    const refillShared = group.entered();
    const texts = [name, ...takeTyped(typed).filter(Boolean)].join(", ");
    npcName.control.value = whyInvalid = "";
    refillShared();
    const refuse = (/** @type {string} */ why) => keepRefused(`Not entered: ${texts}. ${why}`, putBack);
    return { command, name, refuse };
  }

  async function enter() {
    const { command, name, refuse } = takeRoll();
    who.begin();
    if (!command.character) return refuse("Nobody in the party has that name.");
    const reply = await connection.send({ type: "press", command }, refuse);
    if (reply) result.show(reply.id ?? "", name, reply);
  }
  roll.addEventListener("keydown", (event) => {
    if (!(event.target instanceof HTMLSelectElement)) return;
    if (event.key === "Enter") {
      event.preventDefault(); // it would open the list, which swallows the next roll's keys
      if (firstDie()?.value) roll.requestSubmit();
    } else if (/^\d$/.test(event.key)) {
      // A number typed while a list has the focus is the die.
      firstDie()?.focus();
      firstDie()?.select();
    }
  });
  roll.addEventListener("input", group.edited);
  roll.addEventListener("input", () => (whyInvalid = ""));
  roll.addEventListener("invalid", ({ target }) => (whyInvalid ||= describeInvalid(target)), true);
  who.list.addEventListener("shortcut", () => {
    const why = whyInvalid;
    if (why) takeRoll().refuse(why); // the next roll is starting, and must not inherit this one's numbers
  });
  who.list.addEventListener("change", drawWho);
  sort.control.addEventListener("change", drawFields);
  drawFields();
  const keys = aside(kbd("R"), ", a name's first letter, the die, ", kbd("Tab"), " for more, ", kbd("Enter"));
  keys.classList.add("keys");
  const root = panel("Enter a roll", roll, refused, result.line, keys);

  function refresh() {
    const { seats } = connection.party;
    root.hidden = !seats.length;
    void result.refresh();
    who.offer([...seats, ...(forms.dcs && seats.length ? [{ name: NPC.called, character: NPC.character }] : [])]);
    drawWho();
  }
  return { root, refresh };
}

/** @param {EventTarget | null} control */
function describeInvalid(control) {
  const { labels, validationMessage } = /** @type {HTMLInputElement} */ (control);
  return `${labels?.[0].textContent}: ${validationMessage}`;
}

/** @param {Connection} connection */
export function newCharacterForm(connection) {
  const name = element("input", { className: "grow", required: true, maxLength: 200, placeholder: "Name" });
  name.ariaLabel = "New character's name";
  async function add() {
    const typed = name.value.trim();
    if (connection.party.seats.some((seat) => seat.name.toLowerCase() === typed.toLowerCase())) {
      name.select();
      return notify(`${typed} is in the party already.`, "error");
    }
    // The name is the id too, as on the command line, unless a renamed character has it.
    const character = connection.party.seats.some((seat) => seat.character === typed) ? newId() : typed;
    const command = { type: "character", character, name: typed, tracked: true };
    const reply = await sendTyped(name, () => connection.ask({ type: "press", command }));
    if (reply.type === "refused") notify(reply.message ?? "", "error");
  }
  return form("inline new-character", add, name, submitButton("Add a character"));
}
