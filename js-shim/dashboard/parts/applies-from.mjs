/** @import {Connection} from "../connection.mjs" */
import { element, setOptions } from "./dom.mjs";
import { debounced } from "./throttle.mjs";

const UNSAVED = { label: "Applies from", none: "From now on", idle: "Saving changes only the rolls to come." };

/**
 * The list of sessions from which a change of house rules may hold. For an earlier one, it shows what saving would do.
 * @param {Connection} connection
 * @param {() => Record<string, unknown>} changes
 * @param {typeof UNSAVED} [words]  the list's name, its first choice, and what is said of that choice
 */
export function appliesFrom(connection, changes, { label, none, idle } = UNSAVED) {
  const select = element("select", { ariaLabel: label }, new Option(none, ""));
  const effect = element("p", { className: "aside past-effect", tabIndex: 0 }); // it scrolls
  const isIdle = () => !Object.keys(changes()).length;
  const command = () => ({ type: "rules", set: changes(), from_session: Number(select.value) || undefined });

  const preview = debounced(async (isLatest) => {
    if (isIdle()) return;
    const reply = select.value && (await connection.ask({ type: "press", command: command(), preview: true }));
    const sessions = (await connection.query("log", { limit: 1 }))?.sessions ?? [];
    if (!isLatest()) return;
    if (reply) effect.textContent = reply.summary ?? reply.message ?? "";
    const earlier = sessions.map(({ number }) => [`${number}`, `From session ${number} on`]);
    setOptions(select, [["", none], ...earlier.toReversed()]);
  });

  function edited() {
    select.hidden = effect.hidden = isIdle();
    if (isIdle()) select.value = "";
    effect.textContent = select.value ? "Ruling those sessions again…" : idle;
    preview();
  }
  return { select, effect, command, edited };
}
