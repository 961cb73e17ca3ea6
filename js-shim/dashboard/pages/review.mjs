/** @import {Viewer} from "../../widgets/viewer.mjs" */
/** @import {Connection} from "../connection.mjs" */
import { TAKEN, drawButtons, keyOf, typedValue } from "../../widgets/index.mjs";
import { aside, button, drawList, element, fill, headingRow, inline, kbd, panel } from "../parts/dom.mjs";
import { openEntry } from "../parts/entry.mjs";
import { counted, unbroken, when } from "../parts/format.mjs";
import { debounced, refresher } from "../parts/throttle.mjs";
import { notify, statusLine } from "../parts/toast.mjs";
import { linkTo } from "../route.mjs";
import { lastAct } from "./last-act.mjs";

const GROUPS = 12;

/**
 * @param {Connection} connection
 * @param {Forms} forms
 */
export function reviewPage(connection, forms) {
  const [list, more, older] = [element("ol", "stack groups"), aside(), element("div", "dismiss-older")];
  const rules = element("a", { href: linkTo({ page: "rules" }) }, "usual DC");
  const none = panel(
    "Nothing is waiting",
    forms.dcs
      ? aside("Likely re-rolls and contests gather here, and rolls that have no DC, unless you set a ", rules, ".")
      : aside("Bursts of rolls gather here, and characters who seem to be in the party twice."),
  );
  const fields = () => [...list.querySelectorAll("input")];
  /** @type {Set<ReturnType<typeof keyOf>>} The keys of the groups whose DC has been sent. */
  const sent = new Set();
  const isWaiting = (/** @type {HTMLInputElement} */ field) => !!field.value || !sent.has(keyOf(field));
  /** @type {number | undefined} The place of the group from which a field gets the keyboard after the next drawing. */
  let next = matchMedia("(hover: hover)").matches ? 0 : undefined;
  const [last, effect] = [lastAct(connection), statusLine()];
  /** @type {ReviewItem[]} Those on show. */
  let items = [];
  /** @type {string | undefined} The kind whose older items are unfolded. */
  let show;
  const groupsShown = () => [...list.querySelectorAll(".group")];

  /** Says, under the DC that is being typed, what Enter would do. */
  const showEffect = debounced(async (isLatest) => {
    const typed = fields().filter(({ value }) => value);
    const field = typed.find((each) => each.matches(":focus")) ?? typed.at(0);
    const group = field?.closest(".group");
    const settle = group && items[groupsShown().indexOf(group)].buttons.find((each) => each.field);
    if (!field || !settle) return effect.line.remove();
    const command = { ...settle.command, dc: typedValue(field) };
    const reply = await connection.ask({ type: "press", command, preview: true });
    if (!isLatest()) return;
    effect.say(reply.summary ?? reply.message ?? "", reply.summary ? "info" : "error");
    group.firstElementChild?.after(effect.line);
  });
  list.addEventListener("focusin", showEffect);
  for (const change of ["input", TAKEN]) {
    list.addEventListener(change, () => {
      effect.say(""); // it was about what was typed before
      showEffect();
    });
  }

  const refresh = refresher(async () => {
    const review = await connection.query("review", { limit: GROUPS, fold: true, show });
    if (!review) return;
    const lines = [...review.items, ...review.folded.flatMap((fold) => [fold, ...fold.items])];
    const focused = document.activeElement;
    const at = [...list.children].findIndex((group) => group.contains(focused));
    const typing = focused instanceof HTMLInputElement && isWaiting(focused);
    drawList(list, lines, (line) => ("entries" in line ? `${line.kind}:${line.entries[0]}` : line.kind), drawLine);
    items = lines.filter((line) => "entries" in line);
    showEffect();
    if (at >= 0 && !list.contains(document.activeElement)) {
      // What is left of a DC for a group that has gone must not land in another.
      if (!typing) next = at;
      else if (focused.value) notify(`That group has been settled, so your “${focused.value}” was not used.`, "error");
    }
    for (const key of sent) if (![...list.children].some((group) => keyOf(group) === key)) sent.delete(key);
    if (next !== undefined) {
      // Many groups have no field, so the next one may be far down the page.
      const field = list.querySelector(`.group:nth-child(n + ${next + 1}) input`) ?? fields().at(-1);
      /** @type {HTMLElement | undefined} */ (field)?.focus({ preventScroll: true });
    }
    next = undefined;
    none.hidden = lines.length > 0;
    keys.hidden = !fields().length;
    fill(older, review.dismiss_folded && drawButtons([review.dismiss_folded], last.viewer));
    const left = review.total - review.items.length;
    more.textContent = left ? `${counted(left, "more item")} from the latest session will appear as these go.` : "";
  });

  /** @param {ReviewItem | Folded} line */
  function drawLine(line) {
    if ("entries" in line) return drawGroup(connection, last.viewer, line);
    const isOpen = line.items.length > 0;
    const toggle = button(isOpen ? "Hide" : "Show", () => ((show = isOpen ? undefined : line.kind), void refresh()), "bare");
    toggle.ariaLabel = `${toggle.textContent} ${line.label}`;
    const about = element("div", "", element("b", "", line.label), aside("From earlier sessions"));
    return element("li", "panel fold", headingRow(about, inline(toggle, drawButtons([line.dismiss], last.viewer))));
  }

  // The keyboard moves on with Enter, and not when the reply comes.
  list.addEventListener(TAKEN, ({ target }) => {
    const field = /** @type {HTMLInputElement} */ (target);
    sent.add(keyOf(field));
    if (!field.matches(":focus")) return;
    const [all, at] = [fields(), fields().indexOf(field)];
    (all.slice(at).find(isWaiting) ?? all.findLast(isWaiting))?.focus();
  });
  list.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    fields()[fields().indexOf(event.target) + step]?.focus();
  });
  none.hidden = true;
  void refresh();
  const keys = element("p", "aside keys", "One DC settles a whole group: type it and press ", kbd("Enter"), ". ");
  keys.append(kbd("↑"), " ", kbd("↓"), " move between groups.");
  keys.hidden = true;
  const lead = aside("Nothing here changes a score until you say so, and what you leave does no harm.");
  const top = element("div", "", element("h1", "", "Review"), lead, forms.dcs && keys);
  return { root: element("div", "narrow stack", top, none, list, older, more, last.root), refresh };
}

/**
 * A DC goes to the whole group, and a verdict to one roll.
 * @param {Connection} connection
 * @param {Viewer} viewer
 * @param {ReviewItem} group
 */
function drawGroup(connection, viewer, { kind, label, entries, rows, buttons, verdicts, dismiss }) {
  const shown = (/** @type {Button[]} */ some) => drawButtons(some, viewer);
  const rolls = rows.toReversed().map((row) => {
    const what = button("", () => openEntry(connection, row.id), "bare");
    what.append(element("b", "", row.name), ` ${unbroken(row.text)}`);
    return element("li", "", what, row.id in verdicts && shown(verdicts[row.id]));
  });
  const count = aside(`${kind === "twins" ? "A roll of each" : counted(entries.length, "roll")} · ${when(rows[0].at)}`);
  const about = element("div", "", element("h2", "", label), count);
  return element("li", "panel group", headingRow(about, shown([...buttons, dismiss])), element("ul", "", ...rolls));
}
