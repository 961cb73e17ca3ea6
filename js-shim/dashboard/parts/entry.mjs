/** @import {Viewer} from "../../widgets/viewer.mjs" */
/** @import {Connection} from "../connection.mjs" */
import { say } from "../../link/catalogue.mjs";
import { drawButtons, redraw } from "../../widgets/index.mjs";
import { remember, route } from "../route.mjs";
import { amendForm, newDiceForm } from "./correction-forms.mjs";
import { NAVIGATED, keepCurrent, openDialog, setTitle } from "./dialog.mjs";
import { element, fill, stack } from "./dom.mjs";
import { capitalized, inFull } from "./format.mjs";
import { drawLinks, headline } from "./row.mjs";
import { notify, statusLine } from "./toast.mjs";

const TAKE_A_REASON = ["undo", "amend", "contest", "replay", "settle", "add_to_total"];

/**
 * Opens the entry that the address names, and closes any other dialog.
 * @param {Connection} connection
 */
export function openEntryInAddress(connection) {
  const entry = route().get("entry");
  document.querySelector("dialog")?.close(NAVIGATED);
  if (entry) void openEntry(connection, entry);
}

/**
 * One entry: what was announced, what holds now, and for the GM every way to correct it.
 * @param {Connection} connection
 * @param {string} entry  an id, or for the GM `#12`
 */
export async function openEntry(connection, entry) {
  const from = location.hash;
  const first = (await connection.query("log", { entry }, notify))?.rows[0];
  const inputs = first?.rolled && connection.gm ? ((await connection.query("forms"))?.amend ?? []) : [];
  const named = route().get("entry") === entry;
  if (!first && named && connection.status.state === "connected") remember({ entry: null }, true);
  if (!first || from !== location.hash || document.querySelector("dialog[open]")) return;
  remember({ entry: first.id }, named);

  const [facts, buttons] = [element("dl", "facts"), element("div", "corrections")];
  const [newDice, amend] = [element("div"), element("div")];
  const reason = element("input", { className: "grow", ariaLabel: "Reason", placeholder: "Reason (optional)" });
  const { line, say: tell } = statusLine();
  /** @type {Viewer} */
  const viewer = {
    gm: connection.gm,
    notify: tell,
    ask(frame) {
      tell(""); // it was about the press before
      return connection.ask(withReason(frame, reason.value.trim()));
    },
    show,
  };
  function show(/** @type {string} */ other) {
    remember({ entry: other });
    openEntryInAddress(connection);
  }
  const heading = element("div", "heading why-correct", element("h3", "", "Correct it"), reason);
  const dialog = openDialog(headline(first), facts, connection.gm && stack(heading, buttons, newDice, amend, line));
  // What each form was drawn from. It is drawn again only if that changes, since someone may be typing in it.
  let [amendSource, diceSource] = ["", ""];

  async function draw(/** @type {Row} */ row) {
    setTitle(dialog, headline(row));
    const given = factsOf(row, show).filter(([, value]) => value);
    fill(facts, ...given.flatMap(([name, value]) => [element("dt", "", name), element("dd", "", value)]));
    if (!connection.gm) return;
    const corrections = await connection.query("corrections", { entry: row.id });
    if (corrections) redraw(buttons, ...corrections.rows.map((each) => drawButtons(each, viewer)));
    const values = JSON.stringify([row.undone, row.character, row.fields]);
    const amendable = row.rolled && !row.undone;
    if (values !== amendSource) fill(amend, amendable && amendForm(row, inputs, connection.party, viewer));
    amendSource = values;
    const dice = await connection.query("new_dice", { entry: row.id });
    const thrown = JSON.stringify([dice, row.text]);
    if (thrown !== diceSource) fill(newDice, !!dice?.sides.length && newDiceForm(dice, viewer));
    diceSource = thrown;
    if (!dialog.contains(document.activeElement)) dialog.querySelector("button")?.focus();
  }
  keepCurrent(dialog, connection, { ask: "log", entry: first.id }, ({ rows }) => draw(rows[0]));
  dialog.addEventListener("close", () => {
    if (dialog.returnValue !== NAVIGATED && route().get("entry") === first.id) remember({ entry: null });
  });
  await draw(first);
}

/**
 * @param {Row} row
 * @param {(entry: string) => void} show
 * @returns {[string, string | HTMLElement | undefined][]}
 */
function factsOf(row, show) {
  const place = [row.position && `#${row.position}`, say("session {number}", { number: row.session }), inFull(row.at)];
  const now = row.undone ? say("Undone, as if it had never been sent") : row.now && capitalized(row.now.line);
  return [
    [say("Entry"), place.filter(Boolean).join(" · ")],
    [say("About"), drawLinks(row, show)],
    [say("Sent by"), row.sent_by],
    [row.type === "contest" ? say("Result") : say("Against"), row.target],
    [say("First sent as"), row.was],
    [say("Then"), row.told ? drawAnnounced(row.told) : row.then && capitalized(row.then.line)],
    [row.then || row.told ? say("Now") : say("Ruling"), now],
    [row.rolled ? say("Since then") : say("Notes"), row.notes?.join(", ")],
    [say("Reason"), row.reason],
    [say("Head hash"), row.head],
  ];
}

/** @param {NonNullable<Row["told"]>} rulings */
function drawAnnounced(rulings) {
  const items = rulings.map(({ line, cause }) =>
    element("li", "", capitalized(line), " ", element("span", "aside", cause)),
  );
  return element("ol", "told", ...items);
}

/**
 * @param {Frame} frame
 * @param {string} reason
 */
function withReason(frame, reason) {
  const { command } = frame;
  return reason && TAKE_A_REASON.includes(command?.type ?? "") ? { ...frame, command: { ...command, reason } } : frame;
}
