import { say } from "../link/catalogue.mjs";


/** @typedef {Node | string | null | undefined | false} Child */

/**
 * Makes an element. Strings become text, never markup, and empty children are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} [properties]  or just its class
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  if (properties) Object.assign(made, typeof properties === "string" ? { className: properties } : properties);
  for (const child of children) if (child) made.append(child);
  return made;
}

/** The name of the button that the pointer last pressed. */
let lastClicked = "";

/**
 * A button that a double click presses once, even if the first click has put another button under the pointer.
 * @param {string} label
 * @param {() => unknown} act
 * @param {string} [className]
 * @param {boolean} [repeatable]  each of a run of clicks on it counts
 */
export function plainButton(label, act, className = "", repeatable = false) {
  const button = element("button", { className: `mo-button ${className}`.trim(), type: "button" }, label);
  button.addEventListener("click", (event) => {
    event.stopPropagation(); // A VTT folds or opens a chat card that is clicked.
    // Left in focus by a mouse, it would take the VTT's keys: Space would press it again, and not pause the game.
    if (event.detail && !button.ariaExpanded) button.blur();
    const name = button.ariaLabel ?? label;
    if (event.detail > 1 && !(repeatable && name === lastClicked)) return;
    lastClicked = name;
    act();
  });
  return button;
}

/** @param {() => unknown} dismiss */
export function dismissButton(dismiss) {
  return Object.assign(plainButton("×", dismiss, "mo-dismiss"), { title: say("Dismiss"), ariaLabel: say("Dismiss") });
}

/** @param {number} value  shown with a true minus sign */
export function signed(value) {
  return String(value).replace("-", "−");
}
