/** @import {Connection} from "../connection.mjs" */
/** @import {Admin} from "./admin.mjs" */
import { drawButtons } from "../../widgets/index.mjs";
import { aside, button, drawList, element, fill, folded, inline, panel, stack } from "../parts/dom.mjs";
import { Fields } from "../parts/form.mjs";
import { debounced, refresher } from "../parts/throttle.mjs";
import { notify, statusLine } from "../parts/toast.mjs";
import { chatDropZone } from "./chat-drop.mjs";
import { partyPicker } from "./import-party.mjs";
import { drawReport, exhaustionChoice } from "./import-report.mjs";

/**
 * Imports saved chats into the open campaign, after showing what that would do, and takes imports back.
 * @param {Admin} admin
 * @param {Connection} connection
 */
export function importPanel(admin, connection) {
  const { campaign } = connection.welcome;
  const [{ line, say }, exhaustion, effect] = [statusLine(), exhaustionChoice(edited), element("div")];
  const [fields, earlier] = [new Fields("settings"), element("ul", "items")];
  const rules = folded("", "House rules for these rolls", fields.root);
  const importButton = button("Import", store, "primary");
  const party = partyPicker(edited);
  const pending = stack(party.root, effect, exhaustion.root, rules, inline(importButton, button("Cancel", close)));
  const choices = () => ({ set: fields.values(), party: party.choices(), ...exhaustion.choice() });

  const preview = debounced(async (isLatest) => {
    const wanted = () => isLatest() && !pending.hidden;
    const frame = /** @type {const} */ ({ type: "preview_import", campaign, ...choices() });
    const report = wanted() && (await admin.request(frame, (...refusal) => wanted() && say(...refusal)));
    if (!report || !wanted()) return;
    say(report.adds ? "Nothing is stored yet." : "This chat adds nothing to the campaign.");
    party.show(report.party);
    exhaustion.show(report.harms);
    fill(effect, drawReport(report));
    importButton.disabled = !report.adds;
  });

  function edited() {
    importButton.disabled = true;
    say("Trying it…");
    preview();
  }

  function close() {
    pending.hidden = true;
    party.reset();
    exhaustion.show();
    fill(effect);
    say("");
  }

  async function store() {
    say("Importing…");
    const frame = /** @type {const} */ ({ type: "import_drop", campaign, ...choices() });
    const done = await admin.request(frame, say);
    if (!done) return;
    close();
    notify(`Imported. ${done.lines[0].text}.`);
  }

  const zone = chatDropZone(admin, say, {
    start: close,
    async read() {
      const form = await admin.request({ type: "import_form", campaign }, say);
      if (!form) return;
      fields.show(form.inputs);
      [rules.hidden, pending.hidden] = [!fields.drawn.length, false];
      edited();
    },
  });

  function drawImport(/** @type {Row} */ { id, text }) {
    const command = { type: "undo", targets: [id] };
    const back = drawButtons([{ label: "Take back", who: "gm", command, confirm: true }], connection.viewer);
    return element("li", "", element("span", "", text), back);
  }
  const refresh = refresher(async () => {
    const counting = (await connection.query("log", { kind: "import" }))?.rows.filter(({ undone }) => !undone);
    if (counting) drawList(earlier, counting, ({ id }) => id, drawImport);
  });

  fields.root.addEventListener("input", edited);
  const lead = aside("Each roll counts where it was played. You see the effect first, and can take it all back.");
  const root = panel("Import an old chat", lead, zone.root, line, pending, earlier);
  zone.listen(root);
  close();
  void refresh();
  return { root, refresh };
}
