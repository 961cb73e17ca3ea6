/**
 * What an import would do, as the service words it in app/import_report.py.
 *
 * @typedef {object} Report
 * @property {boolean} adds
 * @property {string[]} summary
 * @property {{name: string, was: number | null, now: number}[]} scores
 * @property {string[]} review
 * @property {string[]} warnings
 * @property {string[]} harms
 */
import { signed } from "../../widgets/index.mjs";
import { element, fill, make } from "../parts/dom.mjs";

/** @param {Report} report */
export function drawReport({ summary, scores, review, warnings }) {
  const party = scores.map(({ name, was, now }) => {
    const from = was === null ? "new, " : was === now ? "" : `${signed(was)} → `;
    return element("li", "", element("span", "", name), element("span", "", from, element("b", "", signed(now))));
  });
  return element(
    "div",
    "stack",
    ...warnings.map((warning) => element("p", "alarm", warning)),
    element("ul", "import-scores", ...party),
    element("div", "import-lines", ...drawLines([...summary, ...review])),
  );
}

/** A line that starts with a space is folded under the one before it. */
function drawLines(/** @type {string[]} */ lines) {
  /** @type {string[][]} */
  const groups = [];
  for (const line of lines) {
    if (line.startsWith(" ")) groups.at(-1)?.push(line.trim());
    else groups.push([line]);
  }
  return groups.map(([head, ...rest]) =>
    rest.length
      ? element("details", "", element("summary", "", head), ...rest.map((line) => element("p", "aside", line)))
      : element("p", "", head),
  );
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
