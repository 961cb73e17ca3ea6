/** @import {Child} from "../../widgets/dom.mjs" */
import { drawnFrom, element, redraw } from "../../widgets/index.mjs";

export { element };

/** @typedef {(...children: Child[]) => HTMLElement} Container */

/** @type {Container} Its children one under another. */
export const stack = (...children) => element("div", "stack", ...children);
/** @type {Container} Its children side by side. */
export const inline = (...children) => element("div", "inline", ...children);
/** @type {Container} Its first child on the left, and the rest on the right. */
export const headingRow = (...children) => element("div", "heading", ...children);
/** @type {Container} A paragraph of small print. */
export const aside = (...children) => element("p", "aside", ...children);
/** @type {Container} */
export const kbd = (key) => element("kbd", "", key);
/** @type {(title: string, ...children: Child[]) => HTMLElement} */
export const panel = (title, ...children) =>
  element("section", "panel", title && element("h2", "", title), ...children);
/** @type {(className: string, summary: string, ...children: Child[]) => HTMLElement} */
export const folded = (className, summary, ...children) =>
  element("details", className, element("summary", "", summary), ...children);
/** @type {(label: string, className?: string) => HTMLButtonElement} */
export const submitButton = (label, className = "") => element("button", `button ${className}`.trim(), label);

/** @type {(container: Element, ...children: Child[]) => void} Replaces its children, and leaves empty ones out. */
export const fill = (container, ...children) =>
  container.replaceChildren(...element("div", "", ...children).childNodes);

/**
 * Sets an element's text unless it is the same: that would lose a selection, and be read aloud again.
 * @param {HTMLElement} holder
 * @param {string} text
 */
export function setText(holder, text) {
  if (holder.textContent !== text) holder.textContent = text;
}

/**
 * Sets a list's options unless they are the same: that would close it under the pointer.
 * @param {HTMLSelectElement} select
 * @param {string[][]} options  a value and a label each
 * @param {string} [chosen]  by default, the value that it has
 */
export function setOptions(select, options, chosen = select.value) {
  const present = [...select.options].map(({ value, textContent }) => [value, textContent]);
  if (JSON.stringify(options) !== JSON.stringify(present)) {
    fill(select, ...options.map(([value, label]) => new Option(label, value)));
  }
  if (select.value !== chosen) select.value = chosen;
}

/**
 * @param {string} label
 * @param {() => unknown} act  further clicks do nothing until it has finished
 * @param {string | Partial<HTMLButtonElement>} [properties]  or just its class
 */
export function button(label, act, properties = {}) {
  const made = Object.assign(element("button", properties, label), { type: "button" });
  made.classList.add("button");
  made.addEventListener("click", () => whileBusy(made, act));
  return made;
}

/**
 * @param {string} className
 * @param {() => unknown} submit  a second Enter does nothing until it has finished, unless something was typed between
 * @param {...Child} children
 */
export function form(className, submit, ...children) {
  const made = element("form", className, ...children);
  let typed = false;
  made.addEventListener("input", () => (typed = true));
  made.addEventListener("submit", (event) => {
    event.preventDefault();
    if (typed) made.ariaBusy = null;
    typed = false;
    void whileBusy(made, submit);
  });
  return made;
}

/**
 * @param {HTMLElement} control
 * @param {() => unknown} act
 */
async function whileBusy(control, act) {
  if (control.ariaBusy) return;
  control.ariaBusy = "true";
  try {
    await act();
  } finally {
    control.ariaBusy = null;
  }
}

/**
 * Draws a list again. An item that is as it was stays untouched; one that changed keeps its focus and typing.
 * @template Item
 * @param {HTMLElement} list
 * @param {Item[]} items
 * @param {(item: Item) => string} keyOf
 * @param {(item: Item) => HTMLElement} draw
 */
export function drawList(list, items, keyOf, draw) {
  redraw(list, ...items.map((item) => drawnFrom(draw(item), item, keyOf(item))));
}

/**
 * Has the browser save a file.
 * @param {string} name
 * @param {Blob} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
