import { signed } from "../../widgets/index.mjs";
import { aside, element, stack } from "./dom.mjs";
import { counted } from "./format.mjs";

const MOST = 8;

/**
 * What differs for each character between today's house rules and others.
 * @param {WhatIf} whatIf
 * @param {boolean} [withScores]  show each score, which is the first measure, even where it does not differ
 */
export function drawComparison({ characters, party }, withScores = false) {
  const rolled = characters.filter(({ rolls }) => rolls);
  if (!rolled.length) return aside("There are no rolls to compare yet.");
  const differs = (/** @type {Compared} */ { in_force, whatif }) => in_force !== whatif;
  const same =
    !rolled.some(({ measures }) => measures.some(differs)) && aside("These rolls would have gone just the same.");
  if (same && !withScores) return same;
  const cards = [...(rolled.length > 1 ? [party] : []), ...rolled.slice(0, MOST)].map(({ name, rolls, measures }) => {
    const lines = measures
      .filter((measure, index) => differs(measure) || (withScores && !index))
      .flatMap(({ label, unit, in_force, whatif }) => [
        element("dt", "", label),
        element("dd", "", in_force !== whatif && `${signed(in_force)}${unit} → `, element("b", "", `${signed(whatif)}${unit}`)),
      ]);
    const heading = element("p", "", element("b", "", name), element("span", "aside", ` · ${counted(rolls, "roll")}`));
    return element("li", "", heading, lines.length ? element("dl", "", ...lines) : aside("No difference"));
  });
  const more = rolled.length > MOST && aside(`And ${rolled.length - MOST} more, who rolled less often.`);
  return stack(same, element("ul", "comparison", ...cards), more);
}
