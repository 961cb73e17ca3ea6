/** @import {Connection} from "../connection.mjs" */
import { drawComparison } from "../parts/comparison.mjs";
import { aside, element, fill, make, panel } from "../parts/dom.mjs";
import { whenSettled } from "../parts/throttle.mjs";
import { statusLine } from "../parts/toast.mjs";
import { counted } from "../parts/format.mjs";
import { sendChat } from "./chat-files.mjs";
import { dropZone } from "./drop-zone.mjs";
import { harmsOffer } from "./import-report.mjs";

/**
 * Tries the first run's answers on a saved chat. Nothing of it is kept unless the GM asks.
 * @param {Connection} admin
 * @param {{answers: () => object, game: () => string, found: (game: string) => void}} form
 */
export function importPreviewPanel(admin, form) {
  const [{ line, say }, comparison, trouble] = [statusLine(), element("div", "stack"), statusLine()];
  const keep = make("input", "", { type: "checkbox" });
  const keeping = make(
    "label",
    "switch",
    { hidden: true },
    keep,
    "Count these rolls in the new campaign, so that they set its scores",
  );
  const harms = harmsOffer();
  let [game, vtt] = ["", ""];

  const compare = whenSettled(async (isLatest) => {
    keeping.hidden = game !== form.game();
    const set = form.answers();
    const whatIf = !keeping.hidden && (await admin.result({ type: "try_rules", set }, trouble.say));
    const kept = keep.checked && !keeping.hidden && (await admin.result({ type: "preview_import", set }, trouble.say));
    if (!isLatest()) return;
    harms.show(kept ? kept.harms : []);
    if (whatIf) trouble.say("");
    fill(
      comparison,
      whatIf && Object.keys(set).length > 0 && aside("The rules as written → with your answers. A chat holds no conditions."),
      whatIf && drawComparison(whatIf, true),
    );
  });

  const zone = dropZone(async (files) => {
    [game, keep.checked] = ["", false];
    compare();
    const tried = await sendChat(admin, files, say);
    if (!tried) return;
    const sentences = [
      `${counted(tried.rolls, "roll")} by players${tried.without_dc ? `, ${tried.without_dc.toLocaleString()} of them with no DC` : ""}.`,
      tried.unreadable && `${counted(tried.unreadable, "message")} could not be read.`,
      ...tried.warnings,
    ];
    say(sentences.filter(Boolean).join(" "));
    vtt = tried.vtt;
    form.found((game = tried.game));
    compare();
  });

  keep.addEventListener("change", compare);
  const lead = aside("Optional. See what these answers would have done to your own group.");
  const root = panel("Try it on an old chat", lead, zone.root, line, trouble.line, comparison, keeping, harms.root);
  zone.listen(root);
  return { root, compare, vtt: () => vtt, keep: () => keep.checked && game === form.game(), clear: harms.accepted };
}
