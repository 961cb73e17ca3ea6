/** @import {Connection} from "../connection.mjs" */
import { say, toSay } from "../../link/catalogue.mjs";
import { drawButtons, drawParty, drawRequests, redraw } from "../../widgets/index.mjs";
import { button, drawList, element, headingRow, panel, stack } from "../parts/dom.mjs";
import { openEntry } from "../parts/entry.mjs";
import { recapButton } from "../parts/recap.mjs";
import { drawRow } from "../parts/row.mjs";
import { BRIEF_REST, refresher } from "../parts/throttle.mjs";
import { openWhy } from "../parts/why.mjs";
import { enterRoll } from "./enter-roll.mjs";
import { newCharacterForm } from "./new-character.mjs";

const SWATCHES = { low: toSay("low zone"), reset: toSay("reset"), lost: toSay("above the maximum") };

/**
 * @param {Connection} connection
 * @param {Forms} [forms]  the GM's alone
 */
export function partyPage(connection, forms) {
  const [party, rows] = [element("div", "party"), element("ol", "rows")];
  const roll = forms && enterRoll(connection, forms);
  const latest = panel(say("Latest"), rows);
  const legend = element("p", "aside legend");
  for (const [kind, name] of Object.entries(SWATCHES)) {
    legend.append(element("span", "", element("span", `swatch ${kind}`), say(name)));
  }
  const howToJoin = "Nobody is here yet. Characters join with their first roll, or add them below.";
  const empty = connection.gm ? howToJoin : say("No scores to show yet.");

  const drawLatest = refresher(async () => {
    const entries = (await connection.query("latest"))?.entries ?? [];
    if (connection.status.state !== "connected") return;
    latest.hidden = !entries.length;
    drawList(rows, entries, ({ row }) => row.id, (entry) => drawEntry(connection, entry));
  }, BRIEF_REST);

  function refresh() {
    const drawn = drawParty(connection.party, connection.viewer, empty);
    for (const { character, name } of connection.party.seats) {
      const heading = drawn.querySelector(`[data-character="${CSS.escape(character)}"] .mo-heading`);
      const ariaLabel = say("Why {name} has this score", { name });
      heading?.append(button(say("Why?"), () => openWhy(connection, character), { className: "bare why", ariaLabel }));
    }
    redraw(party, ...drawRequests(connection.party, connection.viewer), drawn);
    legend.hidden = !connection.party.seats.length;
    roll?.refresh();
    void drawLatest();
  }
  latest.hidden = true;
  refresh();
  const left = stack(party, headingRow(legend, forms && newCharacterForm(connection)));
  const root = element("div", "columns", element("h1", "unseen", say("Party")), left, stack(roll?.root, latest));
  return { root, refresh };
}

/**
 * @param {Connection} connection
 * @param {LatestEntry} entry
 */
function drawEntry(connection, { row, line, loud, tone, buttons }) {
  return element(
    "li",
    loud ? `loud ${tone}` : "",
    drawRow(row, () => openEntry(connection, row.id), line),
    drawButtons(buttons, connection.viewer),
    connection.gm && row.type === "end_session" && !row.undone && recapButton(connection, row.id),
  );
}
