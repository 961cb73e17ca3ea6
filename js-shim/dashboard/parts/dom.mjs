/** @typedef {Node | string | null | undefined | false} Child */
import { drawnFrom, element, redraw } from "../../widgets/index.mjs";

export { element };

/**
 * An element with properties.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, className, properties, ...children) {
  return Object.assign(element(tag, className, ...children), properties);
}

/**
 * @param {Element} container
 * @param {...Child} children
 */
export function fill(container, ...children) {
  container.replaceChildren(...children.filter((child) => !!child).map((child) => /** @type {Node} */ (child)));
}

/**
 * @param {string} title
 * @param {...Child} children
 */
export function panel(title, ...children) {
  return element("section", "panel", title && element("h2", "", title), ...children);
}

/** @param {...Child} children */
export function aside(...children) {
  return element("p", "aside", ...children);
}

/** @param {string} key */
export function kbd(key) {
  return element("kbd", "", key);
}

/**
 * @param {string} label
 * @param {() => unknown} act
 * @param {string} [className]
 */
export function button(label, act, className = "") {
  const made = make("button", `button ${className}`.trim(), { type: "button" }, label);
  made.addEventListener("click", () => whileBusy(made, act));
  return made;
}

/**
 * A second Enter is one press, unless something has been typed since the first.
 * @param {HTMLFormElement} form
 * @param {() => unknown} act
 */
export function onSubmit(form, act) {
  let typed = false;
  form.addEventListener("input", () => (typed = true));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (typed) form.ariaBusy = null;
    typed = false;
    void whileBusy(form, act);
  });
}

/**
 * A double click is one press.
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
 * Hands the person a file.
 * @param {string} name
 * @param {Blob} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  make("a", "", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
