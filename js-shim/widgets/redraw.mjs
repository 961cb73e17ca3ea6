// Replaces what a container shows without taking away a half-typed DC, an open menu or the keyboard's focus.
import { isEdited } from "./typed.mjs";

/** @type {WeakMap<Element, string>} What `drawnFrom` recorded, as JSON. */
const sources = new WeakMap();
/** @type {WeakMap<Element, (old: Element) => void>} What `onRedraw` recorded. */
const callbacks = new WeakMap();

/**
 * Records the data that an element was drawn from. `redraw` keeps the element on show while that stays the same.
 * @template {HTMLElement} Drawn
 * @param {Drawn} drawn
 * @param {unknown} data
 * @param {string} [key]  names an item of a list, so that its focus and typing pass to its next drawing
 */
export function drawnFrom(drawn, data, key) {
  sources.set(drawn, JSON.stringify(data));
  if (key) drawn.dataset.key = key;
  return drawn;
}

/**
 * Before `redraw` shows `drawn`, it calls `takeOver` with each old element that has such a callback and the same key.
 * @param {Element} drawn
 * @param {(old: Element) => void} takeOver
 */
export function onRedraw(drawn, takeOver) {
  callbacks.set(drawn, takeOver);
}

/**
 * Makes `widgets` the content of `container`, keeping each old element that was drawn from the same data.
 * @param {Element} container
 * @param {...(Element | null)} widgets
 */
export function redraw(container, ...widgets) {
  const active = /** @type {Document | ShadowRoot} */ (container.getRootNode()).activeElement;
  const focused = active instanceof HTMLElement && container.contains(active) ? active : null;
  const [focusedPlace, focusedKey] = focused ? [placeOf(focused), keyOf(focused)] : [];
  const all = (/** @type {string} */ selector) => [...container.querySelectorAll(selector)];
  const old = new Map(all("*").flatMap((each) => (sources.has(each) ? [[identityOf(each), each]] : [])));
  const earlier = all("*").flatMap((each) => (callbacks.has(each) ? [{ each, key: keyOf(each) }] : []));
  const typed = new Map([...container.querySelectorAll("input")].filter(isEdited).map((at) => [placeOf(at), at.value]));

  /** @type {(drawn: Element) => Element} */
  function reuse(drawn) {
    const kept = sources.has(drawn) && old.get(identityOf(drawn));
    if (kept && old.delete(identityOf(drawn))) return kept;
    const takeOver = callbacks.get(drawn);
    if (takeOver) for (const { each, key } of earlier) if (key === keyOf(drawn) && each !== drawn) takeOver(each);
    if (drawn instanceof HTMLInputElement) drawn.value = typed.get(placeOf(drawn)) ?? drawn.value;
    for (const child of [...drawn.children]) {
      const part = reuse(child);
      if (part !== child) child.replaceWith(part);
    }
    return drawn;
  }
  const wanted = widgets.filter((widget) => widget !== null).map(reuse);
  // An element that stays is not moved: a screen reader would read it again, and a click on it would be lost.
  for (const child of [...container.children]) if (!wanted.includes(child)) child.remove();
  for (const [index, child] of wanted.entries()) {
    if (container.children[index] !== child) container.insertBefore(child, container.children[index]);
  }

  if (!focused) return;
  const successor = focused.isConnected
    ? focused
    : (all("button, input").find((control) => placeOf(control) === focusedPlace) ??
      all("li[data-key] input, li[data-key] > button").find((control) => keyOf(control) === focusedKey));
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}

/** @type {(part: Element) => string | null | undefined} The key of the list item that holds an element. */
export const keyOf = (part) => part.closest("[data-key]")?.getAttribute("data-key");
/** @type {(drawn: Element) => string} */
const identityOf = (drawn) => `${keyOf(drawn)} ${sources.get(drawn)}`;
/** @type {(control: Element) => string} */
const placeOf = (control) => `${keyOf(control)} ${control.tagName} ${control.ariaLabel ?? control.textContent}`;
