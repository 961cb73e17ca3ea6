// The probes of "Check this game" in Roll20. To check one more thing, add one here and its outcomes in the service.
/** @import {Probes, Seen} from "../../../widgets/check/probes.mjs" */
/** @import {GameCheck} from "./run.mjs" */
import { MARK, latest, placeOf } from "../../../widgets/index.mjs";
import { source } from "../roll20.mjs";

const BONUS = 3;
const ROLL = `/gr 1d20+${BONUS} ${MARK}`;
const PLACES = { sidebar: "#rightsidebar", tools: "#master-toolbar, #floatingtoolbar", hotbar: "#macrobar" };

/** @type {Probes<GameCheck>} */
export const PROBES = {
  feed: () => ({ saw: source() }),
  panel: () => placeOf(document.querySelector(".momentum-panel"), PLACES),
  chat_box: async (check) => ({ saw: (await check.send(ROLL)).outcome }),
  whispered_roll: (check) => toRead(check, ROLL, "roll", { kind: "d20", bonus: BONUS }),
  whispered_command: (check) => toRead(check, `/w gm !momentum ${MARK}`, "command", { kind: "command" }),
  // Roll20 never draws such a line, so only the feed can bring it.
  typed_command: (check) => (source() === "feed" ? toRead(check, `!momentum ${MARK}`, "command", { kind: "command" }) : undefined),
  recent: (check) => latest(check.rolls().filter((frame) => !JSON.stringify(frame).includes(MARK))),
};

/**
 * @param {GameCheck} check
 * @param {string} line
 * @param {"roll" | "command"} kind  what the tab has to take it for, or play would not forward it
 * @param {object} expected
 * @returns {Promise<Seen>}
 */
async function toRead(check, line, kind, expected) {
  const { outcome, message } = await check.send(line);
  if (!message) return { saw: outcome === "said" ? "unheard" : "unsent" };
  const frame = { type: "message", source: "roll20", message: message.form, actor: { gm: message.sender.gm } };
  return { saw: message.kind === kind ? undefined : "misread", frames: [frame], expected };
}
