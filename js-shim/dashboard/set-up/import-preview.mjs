/** @import {Admin} from "./admin.mjs" */
import { drawCheckup } from "../parts/checkup.mjs";
import { drawComparison } from "../parts/comparison.mjs";
import { aside, element, fill, folded, panel, stack } from "../parts/dom.mjs";
import { counted } from "../parts/format.mjs";
import { debounced } from "../parts/throttle.mjs";
import { statusLine } from "../parts/toast.mjs";
import { chatDropZone } from "./chat-drop.mjs";
import { partyPicker } from "./import-party.mjs";
import { exhaustionChoice } from "./import-report.mjs";

/**
 * Tries a new campaign's answers on a saved chat. Nothing of it is kept unless the GM asks.
 * @param {Admin} admin
 * @param {object} form
 * @param {() => object} form.answers
 * @param {(answers: Record<string, unknown>) => void} form.answer
 * @param {() => string} form.game
 * @param {(game: string) => void} form.setGame
 */
export function importPreviewPanel(admin, form) {
  const [{ line, say }, comparison, trouble] = [statusLine(), stack(), statusLine()];
  const [checkup, legend] = [stack(), aside("The rules as written → with your answers. A chat holds no conditions.")];
  const numbers = Object.assign(folded("", "The numbers for each character", stack(legend, comparison)), { hidden: true });
  const exhaustion = exhaustionChoice(() => compare());
  const party = partyPicker(() => compare());
  const keep = element("input", { type: "checkbox" });
  const keeping = element("label", { className: "switch", hidden: true }, keep);
  keeping.append("Count these rolls in the new campaign, so that they set its scores");
  let [game, vtt] = ["", ""];

  const compare = debounced(async (isLatest) => {
    keeping.hidden = game !== form.game();
    const set = form.answers();
    if (!keeping.hidden && numbers.hidden) trouble.say("Trying your answers on these rolls…");
    const whatIf = !keeping.hidden && (await admin.request({ type: "try_rules", set }, trouble.say));
    const preview = /** @type {const} */ ({ type: "preview_import", set, party: party.choices(), ...exhaustion.choice() });
    const kept = keep.checked && !keeping.hidden && (await admin.request(preview, trouble.say));
    if (!isLatest()) return;
    party.show(kept ? kept.party : []);
    exhaustion.show(kept ? kept.harms : []);
    if (whatIf || keeping.hidden) trouble.say("");
    [numbers.hidden, legend.hidden] = [!whatIf, !Object.keys(set).length];
    const heading = element("h3", "", "Had you played these rolls with momentum");
    // The house rules that its sentences point to are not on this page.
    const told = whatIf && { ...whatIf, checkup: whatIf.checkup.map(({ text }) => ({ text, rule: "", rule_label: "" })) };
    fill(checkup, told && heading, told && drawCheckup(told, "Your answers, with one change:", form.answer));
    fill(comparison, whatIf && drawComparison(whatIf, true));
  });

  const zone = chatDropZone(admin, say, {
    start() {
      [game, keep.checked] = ["", false];
      party.reset();
      compare();
    },
    read(chat) {
      const withoutDc = chat.without_dc ? `, ${chat.without_dc.toLocaleString()} of them with no DC` : "";
      const sentences = [
        `${counted(chat.rolls, "roll")} by players${withoutDc}.`,
        chat.unreadable && `${counted(chat.unreadable, "message")} could not be read.`,
        ...chat.warnings,
      ];
      say(sentences.filter(Boolean).join(" "));
      ({ vtt, game } = chat);
      form.setGame(game);
      compare();
    },
  });

  keep.addEventListener("change", compare);
  const lead = aside("Optional. See what these answers would have done to your own group.");
  const root = panel("Try it on an old chat", lead, zone.root, line, trouble.line, checkup, numbers, keeping, party.root, exhaustion.root);
  zone.listen(root);
  const choices = () => ({ keep_rolls: keep.checked && game === form.game(), party: party.choices(), ...exhaustion.choice() });
  return { root, compare, choices, vtt: () => vtt };
}
