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

/**
 * Says how much exhaustion the rule gives for an import, and offers to keep it. Hidden while there is none.
 * @param {() => void} changed
 */
export function exhaustionChoice(changed) {
  const [sentences, keep] = [element("div"), element("input", { type: "checkbox", onchange: changed })];
  const offer = element("label", "switch", keep, "Keep that exhaustion: we played these rolls with momentum");
  const root = element("div", { hidden: true }, sentences, offer);

  function show(/** @type {string[]} */ harms = []) {
    root.hidden = !harms.length;
    keep.checked &&= !root.hidden;
    fill(sentences, ...harms.map((harm) => element("p", "", harm)));
  }
  return { root, show, choice: () => ({ keep_exhaustion: keep.checked }) };
}
