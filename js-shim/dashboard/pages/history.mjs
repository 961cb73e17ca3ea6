/** @import {Connection} from "../connection.mjs" */
import { say } from "../../link/catalogue.mjs";
import { button, drawList, element, headingRow, inline, panel, setOptions, stack } from "../parts/dom.mjs";
import { openEntry } from "../parts/entry.mjs";
import { same } from "../parts/form.mjs";
import { day, inWords } from "../parts/format.mjs";
import { recapButton } from "../parts/recap.mjs";
import { drawLinks, drawRow } from "../parts/row.mjs";
import { debounced, refresher } from "../parts/throttle.mjs";
import { statusLine } from "../parts/toast.mjs";
import { remember, route } from "../route.mjs";
import { momentumChart } from "./chart.mjs";
import { openExports, verifyButton } from "./records.mjs";

const SCREENFUL = 30;
const MOST_SESSIONS = 12; // that a chart can show at once and still be read

/**
 * The chart and the log. The address holds the filters, and the controls only show and change it.
 * @param {Connection} connection
 */
export function historyPage(connection) {
  const filterList = (/** @type {string} */ ariaLabel) => element("select", { ariaLabel });
  const [who, session, kind] = [say("Character"), say("Session"), say("Kind of entry")].map(filterList);
  const corrected = element("input", { type: "checkbox", role: "switch" });
  const search = element("input", { className: "grow", type: "search", maxLength: 100 });
  search.ariaLabel = search.placeholder = say("Search");
  const [list, verified, { line: status, say: tell }] = [element("ol", "rows log"), statusLine(), statusLine()];
  /** @type {number | undefined} The session that a long campaign shows until one is chosen. */
  let latest;
  const chosen = () => ({
    character: route().get("character") || undefined,
    session: route().get("session") || undefined,
    kind: route().get("kind") || undefined,
    corrected: (connection.gm && route().has("corrected")) || undefined,
    search: route().get("search")?.trim() || undefined,
  });
  const scope = () => ({ character: chosen().character, session: Number(chosen().session ?? latest) || undefined });
  const chart = momentumChart(connection, scope);
  /** @type {string[]} The cursor of each page that was turned to. */
  let cursors = [];
  let [nextCursor, draws, filtered] = ["", 0, chosen()];
  const newer = button(say("Newer"), () => turnTo(cursors.slice(0, -1)), { hidden: true });
  const older = button(say("Older"), () => turnTo([...cursors, nextCursor]), { hidden: true });
  const ask = (/** @type {object} */ only) => connection.query("log", { ...only, limit: SCREENFUL }, tell);

  async function drawLog() {
    const mine = ++draws;
    const only = chosen();
    let page;
    if (only.session || only.kind || only.corrected || only.search) latest = undefined;
    else if (!cursors.length) {
      page = await ask({ character: only.character });
      if (mine !== draws) return;
      const played = page?.rows.find((row) => row.character)?.session;
      if (page) latest = page.sessions.length > MOST_SESSIONS ? played : undefined;
    }
    if (!page || latest) page = await ask({ ...only, ...scope(), cursor: cursors.at(-1) });
    if (mine !== draws || (!page && connection.status.state !== "connected")) return;
    // With no page, the scores are hidden from players, or the address names what is no longer there.
    list.hidden = !page;
    const usable = !!page || Object.values(only).some(Boolean);
    for (const control of [who, session, kind, search]) control.hidden = !usable;
    [newer.hidden, older.hidden] = [!page || !cursors.length, !page?.cursor];
    drawFilters(page);
    if (!page) return void (chart.root.hidden = true);
    tell(page.rows.length ? "" : say("No entries to show."));
    drawList(list, withHeadings(page), ({ key }) => key, drawItem);
    nextCursor = page.cursor ?? "";
    void chart.refresh();
  }

  function drawFilters(/** @type {Answers["log"] | undefined} */ page) {
    const sessions = page?.sessions.map((each) => [`${each.number}`, `${named(each)} · ${day(each.at)}`]);
    const kinds = page?.kinds.map((each, index) => [each, inWords(page.kind_names[index])]);
    offer(who, say("Everyone"), page?.characters, chosen().character);
    offer(session, say("All sessions"), sessions?.toReversed(), scope().session);
    offer(kind, say("All entries"), kinds, chosen().kind);
  }

  function drawItem(/** @type {{row: Row} | {heading: SessionHeading}} */ item) {
    if ("heading" in item) return drawHeading(connection, item.heading);
    const open = (/** @type {string} */ entry) => openEntry(connection, entry);
    return element("li", "", drawRow(item.row, open), drawLinks(item.row, open));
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

  function addressChanged() {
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
  const searchSoon = debounced(() => root.isConnected && filter());
  search.oninput = () => {
    remember({ search: search.value || null }, route().has("search") && !!search.value);
    searchSoon();
  };

  const exportButton = button("Export…", () => openExports(connection));
  const records = connection.gm && inline(exportButton, verifyButton(connection, verified.say));
  const onlyCorrections = connection.gm && element("label", "switch", corrected, "Only corrections");
  const logHeading = headingRow(element("h2", "", say("Log")), inline(search, onlyCorrections, kind));
  const root = stack(
    headingRow(element("h1", "", say("History")), element("div", "inline filters", who, session), records),
    verified.line,
    chart.root,
    panel("", logHeading, list, status, inline(newer, older)),
  );
  addressChanged();
  const refresh = refresher(drawLog);
  return { root, refresh, shown: refresh, addressChanged };
}

/** @param {SessionHeading} session */
function named({ number, title }) {
  return title ? say("Session {number}: {title}", { number, title }) : say("Session {number}", { number });
}

/**
 * The rows, with a heading wherever the session changes.
 * @param {Answers["log"]} page
 */
function withHeadings({ rows, sessions }) {
  return rows.flatMap((row, index) => {
    const heading = row.session !== rows[index - 1]?.session && sessions.find(({ number }) => number === row.session);
    const line = { key: `entry ${row.id}`, row };
    return heading ? [{ key: `heading ${heading.number}`, heading }, line] : [line];
  });
}

/**
 * @param {Connection} connection
 * @param {SessionHeading} session
 */
function drawHeading(connection, session) {
  const recap = !!session.entry && recapButton(connection, session.entry);
  if (recap) recap.ariaLabel = say("Copy recap of session {number}", { number: session.number });
  const title = element("h3", "", named(session), " ", element("span", "aside", day(session.at)));
  return element("li", "heading session", title, recap);
}

/**
 * Sets a filter's choices, after one for no filter.
 * @param {HTMLSelectElement} select
 * @param {string} all
 * @param {string[][]} [choices]  a value and a label each
 * @param {string | number} [chosen]  it is offered too, so that a filter in force can always be seen and lifted
 */
function offer(select, all, choices = [], chosen = "") {
  const [options, value] = [[["", all], ...choices], String(chosen)];
  if (!options.some(([each]) => each === value)) options.push([value, value]);
  setOptions(select, options, value);
}
