/** @import {Connection} from "../connection.mjs" */
/** @import {Input} from "./form.mjs" */
import { appliesFrom } from "./applies-from.mjs";
import { element, fill, make, onSubmit } from "./dom.mjs";
import { notify, statusLine } from "./toast.mjs";

/**
 * Applies a house rule that is already saved from an earlier session on.
 * @param {Connection} table
 * @param {() => Input[]} saved  the house rules as they stand
 */
export function pastPlay(table, saved) {
  const rule = make("select", "", { ariaLabel: "Saved rule" }, new Option("Choose a saved rule…", ""));
  const chosen = () => saved().filter(({ name }) => name === rule.value);
  const changes = () => Object.fromEntries(chosen().map(({ name, value }) => [name, value ?? null]));
  const since = appliesFrom(table, changes, { label: "First session", none: "Choose a session…", idle: "" });
  const apply = make("button", "button primary", { hidden: true }, "Apply");
  const { line, say } = statusLine();
  const form = element("form", "stack", rule, since.root, line, element("div", "inline", apply));

  function edited() {
    say("");
    since.edited();
    apply.hidden = !since.command().from_session;
  }

  function redraw() {
    const name = rule.value;
    fill(rule, rule.options[0], ...saved().map((input) => new Option(`${input.label}: ${shown(input)}`, input.name)));
    rule.value = name;
    edited();
  }

  form.addEventListener("input", edited);
  onSubmit(form, async () => {
    const command = since.command();
    if (!command.from_session) return;
    const reply = await table.ask({ type: "press", command });
    if (reply.type === "refused") return say(reply.message ?? "", "error");
    notify("The rolls since are ruled again.", "info");
    rule.value = "";
    edited();
  });
  return { root: element("details", "panel", element("summary", "", "Apply a saved rule to past play"), form), redraw };
}

/** @param {Input} input */
function shown({ kind, value, choices = [] }) {
  if (kind === "toggle") return value ? "on" : "off";
  return choices.find((each) => each.value === value)?.label ?? ([value ?? []].flat().join(", ") || "none");
}
