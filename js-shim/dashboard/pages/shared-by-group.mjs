/** @import {DrawnInput, Fields} from "../parts/form.mjs" */

const GROUP_MS = 120_000; // as long as the service waits for the next roll of a group

/**
 * Keeps the roll form's `shared` inputs, such as what a roll is for, through a group's rolls. They are emptied when
 * the group is over: another kind of roll is chosen, a character rolls again, or two minutes have passed.
 * @param {Fields} fields
 * @param {HTMLSelectElement} who
 */
export function sharedByGroup(fields, who) {
  /** @type {{controls: DrawnInput["control"][], kind: string, at: number} | undefined} What was kept, and not typed. */
  let kept;
  /** @type {Set<string>} */
  const rolled = new Set();
  const kind = () => JSON.stringify(fields.drawn.map(({ input, read }) => input.kind === "choice" && read()));

  function end() {
    kept = undefined;
    rolled.clear();
  }

  return {
    /** Call it as a roll is entered, and the function that it returns once the form has been emptied. */
    entered() {
      const staying = fields.drawn
        .filter(({ input, control }) => input.shared && control.value)
        .filter(({ input, control }) => !(input.unless && new RegExp(input.unless, "i").test(control.value)))
        .map(({ control }) => ({ control, text: control.value }));
      rolled.add(who.value);
      kept = { controls: staying.map(({ control }) => control), kind: kind(), at: Date.now() };
      return () => staying.forEach(({ control, text }) => (control.value = text));
    },

    /** @param {Event} event  the form's `input` */
    edited({ target }) {
      if (!kept || target instanceof HTMLSelectElement) return; // a search of a list passes through other choices
      if (target instanceof HTMLFormElement || kept.controls.some((control) => control === target)) return end();
      if (!rolled.has(who.value) && kept.kind === kind() && Date.now() - kept.at < GROUP_MS) return;
      for (const control of kept.controls) control.value = "";
      end();
    },
  };
}
