import { signed } from "../../widgets/index.mjs";
import { aside, element, stack } from "./dom.mjs";
import { counted } from "./format.mjs";

const MOST = 8;

/**
 * For each character, how their rolls went beside how they would have gone under other house rules.
 * @param {WhatIf} whatIf
 * @param {boolean} [withScores]  show each score, which is the first measure, even where it does not differ
 */
export function drawComparison({ characters, party }, withScores = false) {
  const rolled = characters.filter(({ rolls }) => rolls);
  if (!rolled.length) return aside("There are no rolls to compare yet.");
  const matters = rolled.some(({ measures }) => measures.some(({ in_force, whatif }) => in_force !== whatif));
  const same = !matters && aside("This would have made no difference to these rolls.");
  if (same && !withScores) return same;
  const cards = [...(rolled.length > 1 ? [party] : []), ...rolled.slice(0, MOST)].map(({ name, rolls, measures }) => {
    const lines = measures
      .filter(({ played, whatif }, index) => played !== whatif || (withScores && !index))
      .flatMap(({ label, unit, played, whatif }) => [
        element("dt", "", label),
        element("dd", "", played !== whatif && `${signed(played)}${unit} → `, element("b", "", `${signed(whatif)}${unit}`)),
      ]);
    const heading = element("p", "", element("b", "", name), element("span", "aside", ` · ${counted(rolls, "roll")}`));
    return element("li", "", heading, lines.length ? element("dl", "", ...lines) : aside("No difference"));
  });
  const more = rolled.length > MOST && aside(`And ${rolled.length - MOST} more, who rolled less often.`);
  return stack(same, element("ul", "comparison", ...cards), more);
}
