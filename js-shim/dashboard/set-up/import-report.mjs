/**
 * What an import would do, as the service words it in app/import_report.py.
 *
 * @typedef {{text: string, details: string[]}} Line
 *
 * @typedef {object} Report
 * @property {boolean} adds
 * @property {Line[]} lines
 * @property {{name: string, was: number | null, now: number}[]} scores
 * @property {string[]} warnings
 * @property {string[]} harms
 */
import { signed } from "../../widgets/index.mjs";
import { element, fill, make } from "../parts/dom.mjs";

/** @param {Report} report */
export function drawReport({ lines, scores, warnings }) {
  const party = scores.map(({ name, was, now }) => {
    const from = was === null ? "new, " : was === now ? "" : `${signed(was)} → `;
    return element("li", "", element("span", "", name), element("span", "", from, element("b", "", signed(now))));
  });
  return element(
    "div",
    "stack",
    ...warnings.map((warning) => element("p", "alarm", warning)),
    element("ul", "import-scores", ...party),
    element("div", "import-lines", ...lines.map(drawLine)),
  );
}

/** @param {Line} line */
function drawLine({ text, details }) {
  if (!details.length) return element("p", "", text);
  return element("details", "", element("summary", "", text), ...details.map((each) => element("p", "aside", each.trim())));
}

/** Tells of exhaustion that an import would cause, and offers to clear it. Hidden while there is none. */
export function harmsOffer() {
  const [told, clear] = [element("div", ""), make("input", "", { type: "checkbox", checked: true })];
  const offer = element("label", "switch", clear, "Clear that exhaustion");
  const root = make("div", "alarm loud", { hidden: true, role: "alert" }, told, offer);

  function show(/** @type {string[]} */ harms = []) {
    root.hidden = !harms.length;
    fill(told, ...harms.map((harm) => element("p", "", harm)));
  }
  return { root, show, accepted: () => !root.hidden && clear.checked };
}
