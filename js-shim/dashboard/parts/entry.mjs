/** @import {Button, Card, Frame} from "../../link/frames.mjs" */
/** @import {Viewer} from "../../widgets/viewer.mjs" */
/** @import {Connection} from "../connection.mjs" */
/** @import {Input} from "./form.mjs" */
/** @import {Row} from "./row.mjs" */
import { drawButtons, redraw } from "../../widgets/index.mjs";
import { remember, route } from "../route.mjs";
import { amendForm } from "./amend.mjs";
import { FOLLOWED, isWithheld, openDialog } from "./dialog.mjs";
import { element, fill, make } from "./dom.mjs";
import { newDiceForm } from "./new-dice.mjs";
import { refresher } from "./throttle.mjs";
import { drawLinks, headline } from "./row.mjs";
import { statusLine, notify } from "./toast.mjs";
import { inFull, inWords } from "./format.mjs";

const TAKE_A_REASON = ["undo", "amend", "contest", "replay", "settle", "add_to_total"];

/**
 * Opens the entry that the address names, and closes any other dialog.
 * @param {Connection} table
 */
export function openEntryInAddress(table) {
  const entry = route().get("entry");
  document.querySelector("dialog")?.close(FOLLOWED);
  if (entry) void openEntry(table, entry);
}

/**
 * One entry: what was announced, what holds now, and for the GM every way to correct it.
 * @param {Connection} table
 * @param {string} entry  an id, or for the GM `#12`
 */
export async function openEntry(table, entry) {
  const from = location.hash;
  /** @type {Row | undefined} */
  const first = (await table.query("log", { entry }, notify))?.rows[0];
  /** @type {Input[]} */
  const inputs = first?.rolled && table.gm ? ((await table.query("forms"))?.amend ?? []) : [];
  const named = route().get("entry") === entry;
  if (!first && named && table.status.state === "connected") remember({ entry: null }, true);
  if (!first || from !== location.hash || document.querySelector("dialog[open]")) return;
  remember({ entry: first.id }, named);

  const [facts, buttons, amend] = [element("dl", "facts"), element("div", "corrections"), element("div", "")];
  const again = element("div", "");
  const reason = make("input", "grow", { ariaLabel: "Reason", placeholder: "Reason (optional)" });
  const { line, say } = statusLine();
  /** @type {Viewer} */
  const viewer = {
    gm: table.gm,
    notify: say,
    ask(frame) {
      say(""); // it was about the press before
      return table.ask(withReason(frame, reason.value.trim()));
    },
    show,
  };
  function show(/** @type {string} */ other) {
    remember({ entry: other });
    openEntryInAddress(table);
  }
  const tools =
    table.gm &&
    element(
      "div",
      "stack",
      element("div", "heading why-correct", element("h3", "", "Correct it"), reason),
      buttons,
      again,
      amend,
      line,
    );
  const { dialog, heading } = openDialog(headline(first), facts, tools);
  let [amending, replaying] = ["", ""];

  async function draw(/** @type {Row} */ row) {
    heading.textContent = dialog.ariaLabel = headline(row);
    fill(
      facts,
      ...factsOf(row, show).flatMap(([name, value]) => (value ? [element("dt", "", name), element("dd", "", value)] : [])),
    );
    if (!table.gm) return;
    const rows = await corrections(table, row);
    redraw(buttons, ...rows.map((each) => drawButtons(each, viewer)));
    const now = JSON.stringify([row.undone, row.character, row.fields]);
    if (now !== amending) fill(amend, row.rolled && !row.undone && amendForm(row, inputs, table.party, viewer));
    amending = now;
    const dice = await table.query("new_dice", { entry: row.id });
    const thrown = JSON.stringify([dice, row.text]);
    if (thrown !== replaying) fill(again, dice?.sides.length > 0 && newDiceForm(dice, viewer));
    replaying = thrown;
    if (!dialog.contains(document.activeElement)) dialog.querySelector("button")?.focus();
  }
  const refresh = refresher(async () => {
    const reply = await table.ask({ type: "query", ask: "log", entry: first.id });
    if (reply.result) await draw(reply.result.rows[0]);
    else if (isWithheld(reply)) dialog.close();
  });
  dialog.addEventListener("close", () => {
    if (dialog.returnValue !== FOLLOWED && route().get("entry") === first.id) remember({ entry: null });
  });
  dialog.addEventListener("refresh", refresh);
  await draw(first);
}

/**
 * @param {Row} row
 * @param {(entry: string) => void} show
 * @returns {[string, string | HTMLElement | undefined][]}
 */
function factsOf(row, show) {
  const place = [row.position && `#${row.position}`, `session ${row.session}`, inFull(row.at)];
  return [
    ["Entry", place.filter(Boolean).join(" · ")],
    ["About", drawLinks(row, show)],
    ["Sent by", row.sent_by],
    [row.type === "contest" ? "Result" : "Against", row.target],
    ["First sent as", row.was],
    ["Then", row.told ? drawTold(row.told) : row.then && inWords(row.then.line)],
    [
      row.then || row.told ? "Now" : "Ruling",
      row.undone ? "Undone, as if it had never been sent" : row.now && inWords(row.now.line),
    ],
    [row.rolled ? "Since then" : "Notes", row.notes?.join(", ")],
    ["Reason", row.reason],
    ["Head hash", row.head],
  ];
}

/** @param {NonNullable<Row["told"]>} told */
function drawTold(told) {
  const items = told.map(({ line, cause }) => element("li", "", inWords(line), " ", element("span", "aside", cause)));
  return element("ol", "told", ...items);
}

/**
 * Two rows: the usual corrections with the card's own buttons, then the rest of its menu. Each has a preview.
 * @param {Connection} table
 * @param {Row} row
 * @returns {Promise<Button[][]>}
 */
async function corrections(table, row) {
  /** @type {(label: string, targets: string[]) => Button[][]} */
  const undo = (label, targets) => [[{ label, who: "gm", command: { type: "undo", targets }, confirm: true }]];
  if (row.undone) return undo("Redo", row.undone_by ?? []);
  /** @type {Card | undefined} */
  const card = (await table.query("cards", { entries: [row.id] }))?.cards.find(
    (/** @type {Card} */ c) => c.entry === row.id,
  );
  const more = card?.buttons?.find((button) => button.menu?.menu === "roll");
  const own = card?.buttons?.filter((button) => button !== more) ?? [];
  if (!more) {
    if (own.some(({ command }) => command?.type === "undo" && command.targets[0] === row.id)) return [own];
    return undo(row.type === "undo" ? "Redo what this undid" : "Undo", [row.id]);
  }
  /** @type {Button[]} */
  const whole = (await table.query("menu", more.menu))?.buttons ?? [];
  const menu = whole.filter(({ label }) => !own.some((button) => button.label === label));
  const isUsual = (/** @type {Button} */ { command }) =>
    String(command?.targets ?? command?.target) === more.menu?.about && ["undo", "replay"].includes(command?.type);
  return [[...menu.filter(isUsual), ...own], menu.filter((button) => !isUsual(button))].map((buttons) =>
    buttons.map((button) => ({ ...button, quiet: false, confirm: true })),
  );
}

/**
 * @param {Frame} frame
 * @param {string} reason
 */
function withReason(frame, reason) {
  return reason && TAKE_A_REASON.includes(frame.command?.type)
    ? { ...frame, command: { ...frame.command, reason } }
    : frame;
}
