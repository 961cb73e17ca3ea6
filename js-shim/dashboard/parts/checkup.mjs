import { aside, button, element, stack } from "./dom.mjs";

/**
 * The check-up's sentences, and under a heading of their own the what-ifs, each with a button that tries it.
 * @param {WhatIf} whatIf
 * @param {string} supposing  what the what-ifs take as given
 * @param {(rules: Record<string, unknown>) => void} tryRules
 */
export function drawCheckup({ checkup, alternatives }, supposing, tryRules) {
  const remarks = checkup.map(({ text, rule_label: rule }) =>
    element("li", "", text, rule && element("span", "aside", ` See “${rule}”.`)),
  );
  const others = alternatives.map(({ text, label, set }) =>
    element("li", "", element("span", "", text), button(label, () => tryRules(set))),
  );
  const heading = element("div", "", element("h3", "", "What if"), aside(supposing));
  const whatIfs = others.length > 0 && element("div", "what-ifs", heading, element("ul", "items", ...others));
  return stack(element("ul", "checkup", ...remarks), whatIfs);
}
