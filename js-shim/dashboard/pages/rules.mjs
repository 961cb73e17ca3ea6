/** @import {Connection} from "../connection.mjs" */
import { appliesFrom } from "../parts/applies-from.mjs";
import { drawCheckup } from "../parts/checkup.mjs";
import { drawComparison } from "../parts/comparison.mjs";
import { aside, button, element, fill, folded, form, inline, panel, stack, submitButton } from "../parts/dom.mjs";
import { Fields, same } from "../parts/form.mjs";
import { pastPlay } from "../parts/past-play.mjs";
import { debounced, refresher } from "../parts/throttle.mjs";
import { notify, statusLine } from "../parts/toast.mjs";

/**
 * @param {Connection} connection
 * @param {Forms} forms
 */
export function rulesPage(connection, forms) {
  const [rules, numbers] = [new Fields("settings"), new Fields("settings")];
  const [about, comparison, checkup] = [aside(), element("div"), element("div")];
  const numbersPanel = folded("panel", "The rule's numbers", numbers.root);
  const { line, say } = statusLine();
  const saveButton = submitButton("Save", "primary");
  const unsavedKey = `unsaved rules:${connection.welcome.campaign_id}`; // they outlast another page and a reload
  const drawn = () => [...rules.drawn, ...numbers.drawn];
  const changes = () => ({ ...rules.changes(), ...numbers.changes() });
  const dirty = () => Object.keys(changes()).length > 0;
  const since = appliesFrom(connection, changes);
  const past = pastPlay(connection, () => [...forms.rules, ...forms.numbers], () => check());
  const actions = stack(inline(saveButton, since.select, button("Discard", () => draw({}))), since.effect);
  const before = panel("Before you save", actions, line, about, comparison);

  const check = refresher(async () => {
    const found = await connection.query("whatif", { alternatives: true });
    if (found) fill(checkup, drawCheckup(found, "Had today's house rules held from the start, with one change:", tryRules));
  });

  /** @param {Record<string, unknown>} set */
  function tryRules(set) {
    draw({ ...changes(), ...set });
    drawn().find(({ input }) => input.name in set)?.control.focus();
  }

  const compare = debounced(async (isLatest) => {
    if (!dirty()) return;
    const asked = { set: changes(), form: true };
    const whatIf = await connection.query("whatif", asked, (...refusal) => isLatest() && say(...refusal));
    if (!whatIf || !isLatest()) return;
    say("");
    fill(comparison, drawComparison(whatIf));
    saveButton.disabled = false;
  });

  function edited() {
    sessionStorage.setItem(unsavedKey, JSON.stringify(changes()));
    for (const { root, input, read } of drawn()) root.classList.toggle("edited", !same(read(), input.value));
    before.classList.toggle("waiting", dirty());
    actions.hidden = !dirty();
    saveButton.disabled = true;
    about.textContent = dirty()
      ? "What if these rules had held from the start? Each line is as played → what if."
      : "Change a rule to see what it would have done to this campaign's own rolls.";
    fill(comparison);
    say(dirty() ? "Comparing…" : "");
    since.edited();
    past.redraw();
    compare();
  }

  /** @param {Record<string, unknown>} edits  that are not saved yet */
  function draw(edits) {
    rules.show(forms.rules, edits);
    numbers.show(forms.numbers, edits);
    numbersPanel.hidden = !forms.numbers.length;
    edited();
  }

  /** Shows the rules as they are saved now, unless some are being edited. */
  async function reload() {
    const now = await connection.query("forms");
    if (!now || dirty() || same(now, forms)) return;
    forms = now;
    const at = drawn().findIndex(({ control }) => control === document.activeElement);
    draw({});
    void check();
    drawn()[at]?.control.focus({ preventScroll: true });
  }

  async function save() {
    const command = since.command();
    const reply = await connection.send({ type: "press", command }, say);
    if (!reply) return;
    notify(`Saved. ${command.from_session ? "The rolls since are ruled again." : (reply.summary ?? "")}`);
    for (const { input } of drawn()) if (input.name in command.set) input.value = command.set[input.name];
    edited();
    void check();
    await reload();
  }

  before.classList.add("before-saving");
  before.tabIndex = 0; // it scrolls
  const editor = form("columns", save, stack(panel("", rules.root), numbersPanel), before);
  editor.noValidate = true; // the service's refusal is already on show
  editor.addEventListener("input", edited);
  draw(JSON.parse(sessionStorage.getItem(unsavedKey) ?? "{}"));
  void check();
  const warn = () => dirty() && notify("Your changes to the house rules are not saved. They wait on that page.", "error");
  addEventListener("hashchange", warn, { once: true });
  const root = stack(element("h1", "", "House rules"), panel("How it is going", checkup), editor, past.root);
  return { root, refresh: refresher(reload) };
}
