/** @import {Connection} from "../connection.mjs" */
/** @import {Row} from "../parts/row.mjs" */
import { button, drawList, element, fill, make, panel } from "../parts/dom.mjs";
import { openEntry } from "../parts/entry.mjs";
import { same } from "../parts/form.mjs";
import { refresher } from "../parts/throttle.mjs";
import { drawRow } from "../parts/row.mjs";
import { statusLine } from "../parts/toast.mjs";
import { inWords } from "../parts/format.mjs";
import { momentumChart } from "./chart.mjs";
import { openExports, verifyButton } from "./records.mjs";

const SCREENFUL = 30;
const MOST_SESSIONS = 12; // that a chart can show at once and still be read

/** @param {Connection} table */
export function historyPage(table) {
  const [who, session, kind] = ["Character", "Session", "Kind of entry"].map((ariaLabel) =>
    make("select", "", { ariaLabel }),
  );
  const corrected = make("input", "", { type: "checkbox", role: "switch" });
  const [list, status, verified] = [element("ol", "rows log"), statusLine(), statusLine()];
  const scope = () => ({ character: who.value || undefined, session: Number(session.value) || undefined });
  const chart = momentumChart(table, scope);
  let opened = false;
  /** @type {string[]} The cursor of each page that was turned to. */
  let cursors = [];
  let next = "";
  const newer = button("Newer", () => turnTo(cursors.slice(0, -1)));
  const older = button("Older", () => turnTo([...cursors, next]));

  const open = (/** @type {Row} */ row) => openEntry(table, row.id);
  const drawLine = (/** @type {Row} */ row) => element("li", "", drawRow(row, open));

  async function drawLog() {
    const only = { ...scope(), kind: kind.value || undefined, corrected: corrected.checked };
    const page = await table.query("log", { ...only, cursor: cursors.at(-1), limit: SCREENFUL }, status.say);
    if (!page) {
      // The scores may have been hidden from players.
      if (table.status.state === "connected") [list.hidden, chart.root.hidden] = [true, true];
      return;
    }
    list.hidden = false;
    status.say(page.rows.length ? "" : "No entries to show.");
    drawList(list, page.rows, ({ id }) => id, drawLine);
    next = page.cursor;
    [newer.hidden, older.hidden] = [!cursors.length, !next];
    /** @type {{number: number, title: string | null}[]} */
    const sessions = page.sessions.toReversed();
    offer(
      session,
      "All sessions",
      sessions.map(({ number, title }) => [`${number}`, `Session ${number}${title ? `: ${title}` : ""}`]),
    );
    offer(
      kind,
      "All entries",
      page.kinds.map((/** @type {string} */ each) => [each, inWords(each)]),
    );
    if (opened) return;
    opened = true;
    const latest = page.rows.find((/** @type {Row} */ row) => row.now);
    if (sessions.length > MOST_SESSIONS && latest) {
      session.value = String(latest.session);
      await drawLog();
    }
    void chart.refresh();
  }

  async function turnTo(/** @type {string[]} */ pages) {
    cursors = pages;
    await drawLog();
    list.querySelector("button")?.focus();
  }

  const redrawLog = refresher(drawLog);
  function refresh() {
    offer(
      who,
      "Everyone",
      table.party.seats.map(({ character, name }) => [character, name]),
    );
    void redrawLog();
    if (opened) void chart.refresh();
  }
  for (const filter of [who, session, kind, corrected]) {
    filter.addEventListener("change", () => {
      cursors = [];
      void drawLog();
      if (filter === who || filter === session) void chart.draw();
    });
  }
  newer.hidden = older.hidden = true;
  const records =
    table.gm &&
    element(
      "div",
      "inline",
      button("Export…", () => openExports(table)),
      verifyButton(table, verified.say),
    );
  const narrow = table.gm && element("label", "switch", corrected, "Only corrections");
  const root = element(
    "div",
    "stack",
    element("div", "heading", element("h1", "", "History"), element("div", "inline filters", who, session), records),
    verified.line,
    chart.root,
    panel(
      "",
      element("div", "heading", element("h2", "", "Log"), element("div", "inline", narrow, kind)),
      list,
      status.line,
      element("div", "inline", newer, older),
    ),
  );
  return { root, refresh, shown: refresh };
}

/**
 * Sets a filter's choices, unless they are the same: that would close it under the pointer.
 * @param {HTMLSelectElement} select
 * @param {string} all
 * @param {string[][]} choices  a value and a label each
 */
function offer(select, all, choices) {
  const [wanted, chosen] = [[["", all], ...choices], select.value];
  const offered = [...select.options].map(({ value, textContent }) => [value, textContent]);
  if (same(wanted, offered)) return;
  fill(select, ...wanted.map(([value, label]) => new Option(label, value, false, value === chosen)));
}
