/** @import {Connection} from "../connection.mjs" */
import { element, fill, make } from "./dom.mjs";
import { whenSettled } from "./throttle.mjs";

const UNSAVED = { label: "Applies from", none: "From now on", idle: "Saving changes only the rolls to come." };

/**
 * From when a change of house rules holds. For an earlier session, it shows what saving would do.
 * @param {Connection} table
 * @param {() => Record<string, any>} changes
 * @param {typeof UNSAVED} [words]  the list's name, its first choice, and what is said of that choice
 */
export function appliesFrom(table, changes, { label, none, idle } = UNSAVED) {
  const select = make("select", "", { ariaLabel: label }, new Option(none, ""));
  const effect = make("p", "aside reaching-back", { tabIndex: 0 }); // it scrolls
  const root = element("div", "stack", select, effect);
  const command = () => ({ type: "rules", set: changes(), from_session: Number(select.value) || undefined });

  const foresee = whenSettled(async (isLatest) => {
    if (root.hidden) return;
    const reply = select.value && (await table.ask({ type: "press", command: command(), preview: true }));
    /** @type {{number: number}[]} */
    const sessions = (await table.query("log", { limit: 1 }))?.sessions ?? [];
    if (!isLatest()) return;
    if (reply) effect.textContent = reply.summary ?? reply.message ?? "";
    if (select.length === sessions.length + 1) return;
    const chosen = Number(select.value);
    const earlier = sessions.map(({ number }) => new Option(`From session ${number} on`, `${number}`, false, number === chosen));
    fill(select, select.options[0], ...earlier.toReversed());
    select.value = chosen ? `${chosen}` : "";
  });

  function edited() {
    root.hidden = !Object.keys(changes()).length;
    if (root.hidden) select.value = "";
    effect.textContent = select.value ? "Ruling those sessions again…" : idle;
    foresee();
  }
  return { root, command, edited };
}
