/**
 * @typedef {{label: string, unit: string, played: number, whatif: number}} Compared
 * @typedef {{characters: {name: string, rolls: number, measures: Compared[]}[]}} WhatIf
 */
import { signed } from "../../widgets/index.mjs";
import { aside, element } from "./dom.mjs";
import { counted } from "./format.mjs";

const MOST = 8;

/**
 * What differs for each character between the rolls as played and under other house rules.
 * @param {WhatIf} whatIf
 */
export function drawComparison({ characters }) {
  const rolled = characters.filter(({ rolls }) => rolls);
  if (!rolled.length) return aside("There are no rolls to compare yet.");
  const differs = (/** @type {Compared} */ { played, whatif }) => played !== whatif;
  if (!rolled.some(({ measures }) => measures.some(differs)))
    return aside("These rolls would have gone just the same.");
  const cards = rolled.slice(0, MOST).map(({ name, rolls, measures }) => {
    const lines = measures
      .filter(differs)
      .flatMap(({ label, unit, played, whatif }) => [
        element("dt", "", label),
        element("dd", "", `${signed(played)}${unit} → `, element("b", "", `${signed(whatif)}${unit}`)),
      ]);
    const heading = element("p", "", element("b", "", name), element("span", "aside", ` · ${counted(rolls, "roll")}`));
    return element("li", "", heading, lines.length ? element("dl", "", ...lines) : aside("No difference"));
  });
  const more = rolled.length > MOST && aside(`And ${rolled.length - MOST} more, who rolled less often.`);
  return element("div", "stack", element("ul", "comparison", ...cards), more);
}
