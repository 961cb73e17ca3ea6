/** @import {Connection} from "../connection.mjs" */
import { appliesFrom } from "./applies-from.mjs";
import { element, folded, form, inline, setOptions, submitButton } from "./dom.mjs";
import { notify, statusLine } from "./toast.mjs";

/**
 * Applies a house rule that is already saved from an earlier session on.
 * @param {Connection} connection
 * @param {() => Input[]} saved  the house rules as they stand
 * @param {() => unknown} applied
 */
export function pastPlay(connection, saved, applied) {
  const rule = element("select", { ariaLabel: "Saved rule" });
  const chosen = () => saved().filter(({ name }) => name === rule.value);
  const changes = () => Object.fromEntries(chosen().map(({ name, value }) => [name, value ?? null]));
  const since = appliesFrom(connection, changes, { label: "First session", none: "Choose a session…", idle: "" });
  const applyButton = submitButton("Apply", "primary");
  const { line, say } = statusLine();

  function edited() {
    say("");
    since.edited();
    applyButton.hidden = !since.command().from_session;
  }

  function redraw() {
    const options = saved().map((input) => [input.name, `${input.label}: ${shown(input)}`]);
    setOptions(rule, [["", "Choose a saved rule…"], ...options]);
    edited();
  }

  async function apply() {
    const command = since.command();
    if (!command.from_session || !(await connection.send({ type: "press", command }, say))) return;
    notify("The rolls since are ruled again.");
    rule.value = "";
    edited();
    applied();
  }
  const choices = form("stack", apply, rule, inline(since.select, applyButton), since.effect, line);
  const root = folded("panel", "Apply a saved rule to past play", choices);
  root.addEventListener("input", edited);
  return { root, redraw };
}

/** @param {Input} input */
function shown({ kind, value, choices = [] }) {
  if (kind === "toggle") return value ? "on" : "off";
  return choices.find((each) => each.value === value)?.label ?? ([value ?? []].flat().join(", ") || "none");
}
