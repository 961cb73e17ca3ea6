/** @import {Connection} from "../connection.mjs" */
/** @import {Dropped} from "./upload.mjs" */
import { drawComparison } from "../parts/comparison.mjs";
import { aside, button, element, fill, make, panel } from "../parts/dom.mjs";
import { whenSettled } from "../parts/throttle.mjs";
import { statusLine } from "../parts/toast.mjs";
import { counted } from "../parts/format.mjs";
import { chosenFiles, droppedFiles, sendChat } from "./chat-files.mjs";

// A file that misses the page's drop zone would otherwise be opened in its place.
for (const name of ["dragover", "drop"]) addEventListener(name, (event) => event.preventDefault());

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
  const file = make("input", "", { type: "file", multiple: true, hidden: true, ariaLabel: "Saved chat" });
  const folder = make("input", "", { type: "file", webkitdirectory: true, hidden: true, ariaLabel: "World folder" });
  let [game, vtt, reading] = ["", "", false];

  const compare = whenSettled(async (isLatest) => {
    keeping.hidden = game !== form.game();
    const set = form.answers();
    const whatIf = !keeping.hidden && (await admin.result({ type: "try_rules", set }, trouble.say));
    if (!isLatest()) return;
    if (whatIf) trouble.say("");
    fill(
      comparison,
      whatIf && Object.keys(set).length > 0 && aside("The rules as written → with your answers. A chat holds no conditions."),
      whatIf && drawComparison(whatIf, true),
    );
  });

  async function read(/** @type {Promise<Dropped[]> | Dropped[]} */ files) {
    if (reading) return;
    [game, reading, keep.checked] = ["", true, false];
    compare();
    const tried = await sendChat(admin, files, say);
    reading = false;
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
  }

  const zone = element(
    "div",
    "drop",
    element("p", "", "Drop a Foundry world (its folder or a zip) or a saved Roll20 chat archive here."),
    element(
      "div",
      "inline",
      button("Choose a file…", () => file.click()),
      button("Choose a folder…", () => folder.click()),
    ),
    file,
    folder,
  );
  for (const picker of [file, folder]) {
    picker.addEventListener("change", async () => {
      await read(chosenFiles(picker));
      picker.value = "";
    });
  }
  const lead = aside("Optional. See what these answers would have done to your own group.");
  const root = panel("Try it on an old chat", lead, zone, line, trouble.line, comparison, keeping);
  for (const name of ["dragover", "dragleave", "drop"]) {
    root.addEventListener(name, () => zone.classList.toggle("over", name === "dragover"));
  }
  root.addEventListener("drop", ({ dataTransfer }) => dataTransfer && read(droppedFiles(dataTransfer)));
  return { root, compare, vtt: () => vtt, keep: () => keep.checked && game === form.game() };
}
