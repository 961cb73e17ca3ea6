import { aside, element, fill, folded } from "../parts/dom.mjs";
import { counted } from "../parts/format.mjs";

const OPEN_UP_TO = 6; // speakers who are left out; a longer list starts folded

/**
 * A preview's first step: a tick for each speaker, and one for each likely twin. Hidden while there is nobody.
 * @param {() => unknown} changed  should preview the import again, with the new `choices()`
 */
export function partyPicker(changed) {
  const [played, doubted] = [element("ul", "candidates"), element("ul", "candidates")];
  const why = aside("No player owns them or rolled for them. Tick any that you want to track.");
  const leftOut = /** @type {HTMLDetailsElement} */ (folded("", "", why, doubted));
  const legend = element("legend", "", "Who is in the party?");
  const root = element("fieldset", { className: "party-picker", hidden: true }, legend, played, leftOut);
  /** @type {{tracked: Record<string, boolean>, same_as: Record<string, string>}} */
  let choices = { tracked: {}, same_as: {} };

  /**
   * @param {Partial<HTMLInputElement>} properties
   * @param {(checked: boolean) => void} choose
   */
  function tick(properties, choose) {
    const input = element("input", { type: "checkbox", ...properties });
    input.addEventListener("change", () => {
      choose(input.checked);
      changed();
    });
    return input;
  }

  /** @type {(character: string, twin: NonNullable<Candidate["twin"]>) => HTMLElement} */
  function drawTwin(character, twin) {
    const merge = tick({ name: `merge ${character}`, checked: twin.merged }, (checked) => {
      if (checked) choices.same_as[character] = twin.character;
      else delete choices.same_as[character];
    });
    return element("label", "switch twin", merge, `Merge into ${twin.name}`);
  }

  function drawCandidate(/** @type {Candidate} */ { character, name, rolls, tracked, seated, twin }) {
    const properties = { name: `track ${character}`, checked: tracked, disabled: seated || !!twin?.merged };
    const track = tick(properties, (checked) => (choices.tracked[character] = checked));
    const label = element("label", "switch", track, name, element("span", "aside", counted(rolls, "roll")));
    return element("li", "", label, twin && drawTwin(character, twin));
  }

  function show(/** @type {Candidate[]} */ party = []) {
    const focused = root.contains(document.activeElement) && document.activeElement?.getAttribute("name");
    const others = party.filter((each) => each.doubted);
    if (root.hidden) leftOut.open = others.length <= OPEN_UP_TO;
    [root.hidden, leftOut.hidden] = [!party.length, !others.length];
    leftOut.children[0].textContent = `Taken for NPCs: ${others.length.toLocaleString()}`;
    fill(played, ...party.filter((each) => !each.doubted).map(drawCandidate));
    fill(doubted, ...others.map(drawCandidate));
    [...root.querySelectorAll("input")].find(({ name }) => name === focused)?.focus();
  }

  function reset() {
    choices = { tracked: {}, same_as: {} };
    show();
  }
  return { root, show, reset, choices: () => choices };
}
