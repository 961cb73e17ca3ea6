import { element } from "../../widgets/index.mjs";

const sheet = new CSSStyleSheet();
const read = async (/** @type {string} */ path) => (await fetch(chrome.runtime.getURL(path))).text();
void Promise.all(["widgets/widgets.css", "widgets/panel.css", "tab/tab.css"].map(read)).then((css) => sheet.replace(css.join("\n")));

/**
 * A place to draw. Roll20's styles and keys stay out of it, and a saved or copied page holds none of it.
 * @param {string} className  of the element to put in the page
 */
export function shadowHost(className) {
  const host = element("div", className);
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [sheet];
  // Roll20 cannot tell that these come from a field, and Backspace would delete the selected token.
  for (const type of ["keydown", "keypress", "keyup"]) host.addEventListener(type, (event) => event.stopPropagation());
  return { host, body: root.appendChild(element("div", "body")) };
}
