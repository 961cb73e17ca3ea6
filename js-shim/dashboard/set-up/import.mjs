/** @import {Connection} from "../connection.mjs" */
/** @import {Drawn, Forms} from "../parts/form.mjs" */
/** @import {Row} from "../parts/row.mjs" */
/** @import {Report} from "./import-report.mjs" */
import { drawButtons } from "../../widgets/index.mjs";
import { aside, button, drawList, element, fill, make, panel } from "../parts/dom.mjs";
import { changed, drawInput } from "../parts/form.mjs";
import { refresher, whenSettled } from "../parts/throttle.mjs";
import { notify, statusLine } from "../parts/toast.mjs";
import { sendChat } from "./chat-files.mjs";
import { dropZone } from "./drop-zone.mjs";
import { drawReport, harmsOffer } from "./import-report.mjs";

/**
 * Imports saved chats into the open campaign, after showing what that would do, and takes imports back.
 * @param {Connection} admin
 * @param {Connection} table
 */
export function importPanel(admin, table) {
  const campaign = table.welcome.campaign;
  const [{ line, say }, harms, foreseen] = [statusLine(), harmsOffer(), element("div", "")];
  const [inputs, earlier] = [element("div", "settings"), element("ul", "items")];
  const rules = element("details", "", element("summary", "", "House rules for these rolls"), inputs);
  const go = button("Import", store, "primary");
  const actions = element("div", "inline", go, button("Cancel", close));
  const pending = make("div", "stack", { hidden: true }, harms.root, foreseen, rules, actions);
  /** @type {Drawn[]} */
  let drawn = [];
  const set = () => changed(drawn, Object.fromEntries(drawn.map(({ input }) => [input.name, input.value])));

  const preview = whenSettled(async (isLatest) => {
    const wanted = () => isLatest() && !pending.hidden;
    const frame = { type: "preview_import", campaign, set: set() };
    /** @type {Report | undefined} */
    const report = wanted() && (await admin.result(frame, (...refusal) => wanted() && say(...refusal)));
    if (!report || !wanted()) return;
    say(report.adds ? "Nothing is stored yet." : "This chat adds nothing to the campaign.");
    harms.show(report.harms);
    fill(foreseen, drawReport(report));
    go.disabled = !report.adds;
  });

  function edited() {
    go.disabled = true;
    say("Trying it…");
    preview();
  }

  function close() {
    pending.hidden = true;
    harms.show();
    fill(foreseen);
    say("");
  }

  async function store() {
    say("Importing…");
    const frame = { type: "import_drop", campaign, set: set(), clear_exhaustion: harms.accepted() };
    /** @type {Report | undefined} */
    const done = await admin.result(frame, say);
    if (!done) return;
    close();
    notify(`Imported. ${done.lines[0].text}.`, "info");
  }

  const zone = dropZone(async (files) => {
    close();
    const chat = await sendChat(admin, files, say);
    if (!chat) return;
    /** @type {Forms | undefined} */
    const forms = await table.query("forms");
    drawn = forms && forms.game === chat.game ? [...forms.rules, ...forms.numbers].map(drawInput) : [];
    fill(inputs, ...drawn.map(({ root }) => root));
    [rules.hidden, pending.hidden] = [!drawn.length, false];
    edited();
  });

  function drawImport(/** @type {Row} */ { id, text }) {
    const command = { type: "undo", targets: [id] };
    const back = drawButtons([{ label: "Take back", who: "gm", command, confirm: true }], table.viewer);
    return element("li", "", element("span", "", text), back);
  }
  const refresh = refresher(async () => {
    /** @type {Row[] | undefined} */
    const rows = (await table.query("log", { kind: "import" }))?.rows;
    const counting = rows?.filter(({ undone }) => !undone);
    if (counting) drawList(earlier, counting, ({ id }) => id, drawImport);
  });

  inputs.addEventListener("input", edited);
  const lead = aside("Each roll counts where it was played. You see the effect first, and can take it all back.");
  const root = panel("Import an old chat", lead, zone.root, line, pending, earlier);
  zone.listen(root);
  void refresh();
  return { root, refresh };
}
