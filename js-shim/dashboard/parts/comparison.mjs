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
 * @param {boolean} [withScores]  show each score, which is the first measure, even where it does not differ
 */
export function drawComparison({ characters }, withScores = false) {
  const rolled = characters.filter(({ rolls }) => rolls);
  if (!rolled.length) return aside("There are no rolls to compare yet.");
  const differs = (/** @type {Compared} */ { played, whatif }) => played !== whatif;
  const same =
    !rolled.some(({ measures }) => measures.some(differs)) && aside("These rolls would have gone just the same.");
  if (same && !withScores) return same;
  const cards = rolled.slice(0, MOST).map(({ name, rolls, measures }) => {
    const lines = measures
      .filter((measure, index) => differs(measure) || (withScores && !index))
      .flatMap(({ label, unit, played, whatif }) => [
        element("dt", "", label),
        element("dd", "", played !== whatif && `${signed(played)}${unit} → `, element("b", "", `${signed(whatif)}${unit}`)),
      ]);
    const heading = element("p", "", element("b", "", name), element("span", "aside", ` · ${counted(rolls, "roll")}`));
    return element("li", "", heading, lines.length ? element("dl", "", ...lines) : aside("No difference"));
  });
  const more = rolled.length > MOST && aside(`And ${rolled.length - MOST} more, who rolled less often.`);
  return element("div", "stack", same, element("ul", "comparison", ...cards), more);
}
