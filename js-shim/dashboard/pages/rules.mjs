/** @import {Connection} from "../connection.mjs" */
/** @import {Drawn, Forms, Input} from "../parts/form.mjs" */
import { appliesFrom } from "../parts/applies-from.mjs";
import { drawCheckup, drawComparison } from "../parts/comparison.mjs";
import { aside, button, element, fill, make, onSubmit, panel } from "../parts/dom.mjs";
import { changed, drawInput, same } from "../parts/form.mjs";
import { pastPlay } from "../parts/past-play.mjs";
import { refresher, whenSettled } from "../parts/throttle.mjs";
import { statusLine, notify } from "../parts/toast.mjs";

/**
 * @param {Connection} table
 * @param {Forms} forms
 */
export function rulesPage(table, forms) {
  const [rules, numbers, comparison] = [element("div", "settings"), element("div", "settings"), element("div", "")];
  const folded = element("details", "panel", element("summary", "", "The rule's numbers"), numbers);
  const { line, say } = statusLine();
  const save = make("button", "button primary", {}, "Save");
  const actions = element(
    "div",
    "inline",
    save,
    button("Discard", () => draw({})),
  );
  const about = aside();
  const checkup = element("ul", "checkup");
  const unsaved = `unsaved rules:${table.welcome.campaign_id}`; // they outlast another page and a reload

  async function check() {
    const found = await table.query("whatif");
    if (found) fill(checkup, ...drawCheckup(found));
  }
  const since = appliesFrom(table, () => changes());
  const past = pastPlay(table, () => [...forms.rules, ...forms.numbers]);
  const before = panel("Before you save", about, comparison, line, since.root, actions);
  /** @type {Drawn[]} */
  let drawn = [];
  const changes = () => changed(drawn, Object.fromEntries(drawn.map(({ input }) => [input.name, input.value])));
  const dirty = () => Object.keys(changes()).length > 0;

  const compare = whenSettled(async (isLatest) => {
    if (!dirty()) return;
    const asked = { set: changes(), form: true };
    const whatIf = await table.query("whatif", asked, (...refusal) => isLatest() && say(...refusal));
    if (!whatIf || !isLatest()) return;
    say("");
    fill(comparison, drawComparison(whatIf));
    save.disabled = false;
  });

  function edited() {
    sessionStorage.setItem(unsaved, JSON.stringify(changes()));
    for (const { root, input, read } of drawn) root.classList.toggle("edited", !same(read(), input.value));
    before.classList.toggle("waiting", dirty());
    actions.hidden = !dirty();
    save.disabled = true;
    about.textContent = dirty()
      ? "This campaign's own rolls, under today's rules → with this change."
      : "Change a rule to see what it would have done to this campaign's own rolls.";
    fill(comparison);
    say(dirty() ? "Comparing…" : "");
    since.edited();
    past.redraw();
    compare();
  }

  /** @param {Record<string, unknown>} edits  that are not saved yet */
  function draw(edits) {
    const withEdit = (/** @type {Input} */ input) => ({
      ...drawInput(input.name in edits ? { ...input, value: edits[input.name] } : input),
      input,
    });
    const [main, rest] = [forms.rules.map(withEdit), forms.numbers.map(withEdit)];
    drawn = [...main, ...rest];
    fill(rules, ...main.map(({ root }) => root));
    fill(numbers, ...rest.map(({ root }) => root));
    folded.hidden = !rest.length;
    edited();
  }

  /** What is being edited is left alone. */
  async function reload() {
    const now = await table.query("forms");
    if (!now || dirty() || same(now, forms)) return;
    forms = now;
    const at = drawn.findIndex(({ control }) => control === document.activeElement);
    draw({});
    void check();
    drawn[at]?.control.focus({ preventScroll: true });
  }

  before.classList.add("before-saving");
  before.tabIndex = 0; // it scrolls
  const form = element("form", "columns", element("div", "stack", panel("", rules), folded), before);
  form.noValidate = true; // the service's refusal is already on show
  form.addEventListener("input", edited);
  onSubmit(form, async () => {
    const command = since.command();
    const reply = await table.ask({ type: "press", command });
    if (reply.type === "refused") return say(reply.message ?? "", "error");
    notify(`Saved. ${command.from_session ? "The rolls since are ruled again." : (reply.summary ?? "")}`, "info");
    for (const { input } of drawn) if (input.name in command.set) input.value = command.set[input.name];
    edited();
    await reload();
  });
  draw(JSON.parse(sessionStorage.getItem(unsaved) ?? "{}"));
  void check();
  const left = () => dirty() && notify("Your changes to the house rules are not saved. They wait on that page.", "error");
  addEventListener("hashchange", left, { once: true });
  return {
    root: element("div", "stack", element("h1", "", "House rules"), panel("How it is going", checkup), form, past.root),
    refresh: refresher(reload),
  };
}
