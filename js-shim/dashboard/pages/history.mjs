/** @import {Connection} from "../connection.mjs" */
/** @import {Row} from "../parts/row.mjs" */
/** @typedef {{number: number, title: string | null, at: number, entry?: string}} Session */
/** @typedef {{rows: Row[], cursor: string, kinds: string[], sessions: Session[], characters: string[][]}} Log */
import { button, drawList, element, fill, make, panel } from "../parts/dom.mjs";
import { openEntry } from "../parts/entry.mjs";
import { same } from "../parts/form.mjs";
import { recapButton } from "../parts/recap.mjs";
import { refresher, whenSettled } from "../parts/throttle.mjs";
import { drawLinks, drawRow } from "../parts/row.mjs";
import { statusLine } from "../parts/toast.mjs";
import { day, inWords } from "../parts/format.mjs";
import { remember, route } from "../route.mjs";
import { momentumChart } from "./chart.mjs";
import { openExports, verifyButton } from "./records.mjs";

const SCREENFUL = 30;
const MOST_SESSIONS = 12; // that a chart can show at once and still be read

/**
 * The chart and the log. The address holds the filters, and the controls only show and change it.
 * @param {Connection} table
 */
export function historyPage(table) {
  const [who, session, kind] = ["Character", "Session", "Kind of entry"].map((ariaLabel) =>
    make("select", "", { ariaLabel }),
  );
  const corrected = make("input", "", { type: "checkbox", role: "switch" });
  const search = make("input", "grow", { type: "search", ariaLabel: "Search", placeholder: "Search", maxLength: 100 });
  const [list, status, verified] = [element("ol", "rows log"), statusLine(), statusLine()];
  /** @type {number | undefined} The session that a long campaign shows until one is chosen. */
  let latest;
  const chosen = () => ({
    character: route().get("character") || undefined,
    session: route().get("session") || undefined,
    kind: route().get("kind") || undefined,
    corrected: (table.gm && route().has("corrected")) || undefined,
    search: route().get("search")?.trim() || undefined,
  });
  const scope = () => ({ character: chosen().character, session: Number(chosen().session ?? latest) || undefined });
  const chart = momentumChart(table, scope);
  /** @type {string[]} The cursor of each page that was turned to. */
  let cursors = [];
  let [next, turn, filtered] = ["", 0, chosen()];
  const newer = button("Newer", () => turnTo(cursors.slice(0, -1)));
  const older = button("Older", () => turnTo([...cursors, next]));

  /** @returns {Promise<Log | undefined>} */
  const ask = (/** @type {object} */ only) => table.query("log", { ...only, limit: SCREENFUL }, status.say);

  async function drawLog() {
    const mine = ++turn;
    const only = chosen();
    /** @type {Log | undefined} */
    let page;
    if (only.session || only.kind || only.corrected || only.search) latest = undefined;
    else if (!cursors.length) {
      page = await ask({ character: only.character });
      if (mine !== turn) return;
      const played = page?.rows.find((row) => row.character)?.session;
      if (page) latest = page.sessions.length > MOST_SESSIONS ? played : undefined;
    }
    if (!page || latest) page = await ask({ ...only, ...scope(), cursor: cursors.at(-1) });
    if (mine !== turn || (!page && table.status.state !== "connected")) return;
    // With no page, the scores are hidden from players, or the address names what is no longer there.
    list.hidden = !page;
    const usable = !!page || Object.values(only).some(Boolean);
    for (const control of [who, session, kind, search]) control.hidden = !usable;
    [newer.hidden, older.hidden] = [!page || !cursors.length, !page?.cursor];
    drawFilters(page);
    if (!page) return void (chart.root.hidden = true);
    status.say(page.rows.length ? "" : "No entries to show.");
    drawList(list, withHeadings(page), ({ key }) => key, drawItem);
    next = page.cursor;
    void chart.refresh();
  }

  function drawFilters(/** @type {Log | undefined} */ page) {
    const sessions = page?.sessions.map((each) => [`${each.number}`, `${named(each)} · ${day(each.at)}`]);
    const kinds = page?.kinds.map((each) => [each, inWords(each)]);
    offer(who, "Everyone", page?.characters, chosen().character);
    offer(session, "All sessions", sessions?.toReversed(), scope().session);
    offer(kind, "All entries", kinds, chosen().kind);
  }

  function drawItem(/** @type {{row?: Row, heading?: Session}} */ { row, heading }) {
    if (heading) return drawHeading(table, heading);
    const open = (/** @type {string} */ entry) => openEntry(table, entry);
    return element("li", "", row && drawRow(row, ({ id }) => open(id)), row && drawLinks(row, open));
  }

  async function turnTo(/** @type {string[]} */ pages) {
    cursors = pages;
    await drawLog();
    /** @type {HTMLElement | null} */ (list.querySelector(".row"))?.focus();
  }

  function filter() {
    if (same(filtered, (filtered = chosen()))) return;
    cursors = [];
    void drawLog();
  }

  function moved() {
    [search.value, corrected.checked] = [route().get("search") ?? "", !!chosen().corrected];
    filter();
  }

  function choose(/** @type {Record<string, string | null>} */ changes) {
    remember(changes);
    filter();
  }
  who.onchange = () => choose({ character: who.value || null });
  session.onchange = () => choose({ session: session.value || "all" });
  kind.onchange = () => choose({ kind: kind.value || null });
  corrected.onchange = () => choose({ corrected: corrected.checked ? "yes" : null });
  const searchSoon = whenSettled(() => root.isConnected && filter());
  search.oninput = () => {
    remember({ search: search.value || null }, route().has("search") && !!search.value);
    searchSoon();
  };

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
      element("div", "heading", element("h2", "", "Log"), element("div", "inline", search, narrow, kind)),
      list,
      status.line,
      element("div", "inline", newer, older),
    ),
  );
  moved();
  const refresh = refresher(drawLog);
  return { root, refresh, shown: refresh, moved };
}

/** @param {Session} session */
function named({ number, title }) {
  return `Session ${number}${title ? `: ${title}` : ""}`;
}

/**
 * The rows, with a heading wherever the session changes. Imported play can make one come twice.
 * @param {Log} page
 */
function withHeadings({ rows, sessions }) {
  let headings = 0;
  return rows.flatMap((row, index) => {
    const heading = row.session !== rows[index - 1]?.session && sessions.find(({ number }) => number === row.session);
    const line = { key: `entry ${row.id}`, row };
    return heading ? [{ key: `heading ${++headings}`, heading }, line] : [line];
  });
}

/**
 * @param {Connection} table
 * @param {Session} session
 */
function drawHeading(table, session) {
  const recap = !!session.entry && recapButton(table, session.entry);
  if (recap) recap.ariaLabel = `Copy recap of session ${session.number}`;
  const title = element("h3", "", named(session), " ", element("span", "aside", day(session.at)));
  return element("li", "heading session", title, recap);
}

/**
 * Sets a filter's choices, unless they are the same: that would close it under the pointer.
 * @param {HTMLSelectElement} select
 * @param {string} all
 * @param {string[][]} [choices]  a value and a label each
 * @param {string | number} [chosen]  it is offered too, so that a filter in force can always be seen and lifted
 */
function offer(select, all, choices = [], chosen = "") {
  const [wanted, value] = [[["", all], ...choices], String(chosen)];
  if (!wanted.some(([each]) => each === value)) wanted.push([value, value]);
  const offered = [...select.options].map((option) => [option.value, option.textContent]);
  if (!same(wanted, offered)) fill(select, ...wanted.map(([each, label]) => new Option(label, each)));
  if (select.value !== value) select.value = value;
}
