import { signed } from "../../widgets/index.mjs";
import { aside, element, fill, folded, stack } from "../parts/dom.mjs";

/** @param {ImportReport} report */
export function drawReport({ lines, scores, warnings }) {
  const party = scores.map(({ name, was, now }) => {
    const from = was === null ? "new, " : was === now ? "" : `${signed(was)} → `;
    return element("li", "", element("span", "", name), element("span", "", from, element("b", "", signed(now))));
  });
  const drawnLines = lines.map(({ text, details }) =>
    details.length ? folded("", text, ...details.map((each) => aside(each.trim()))) : element("p", "", text),
  );
  return stack(
    ...warnings.map((warning) => element("p", "alarm", warning)),
    element("ul", "import-scores", ...party),
    element("div", "import-lines", ...drawnLines),
  );
}

/** Warns of exhaustion that an import would cause, and offers to clear it. Hidden while there is none. */
export function exhaustionWarning() {
  const [sentences, clear] = [element("div"), element("input", { type: "checkbox", checked: true })];
  const offer = element("label", "switch", clear, "Clear that exhaustion");
  const root = element("div", { className: "alarm loud", hidden: true, role: "alert" }, sentences, offer);

  function show(/** @type {string[]} */ harms = []) {
    root.hidden = !harms.length;
    fill(sentences, ...harms.map((harm) => element("p", "", harm)));
  }
  return { root, show, clears: () => !root.hidden && clear.checked };
}
