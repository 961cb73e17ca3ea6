/** @import {Connection} from "../connection.mjs" */
import { BRIEF_REST, refresher } from "../parts/throttle.mjs";
import { statusLine } from "../parts/toast.mjs";

/**
 * Says how the roll that was entered last came out, and keeps up with a re-roll, a burn or a correction of it.
 * @param {Connection} connection
 */
export function resultLine(connection) {
  const { line, say } = statusLine();
  /** @type {{entry: string, name: string} | undefined} */
  let last;

  /** @param {Card[] | undefined} cards */
  function draw(cards) {
    const card = cards?.find(({ entry }) => entry === last?.entry);
    const text = [card?.name || last?.name, card?.line || "no change", card?.gm_line].filter(Boolean).join(" · ");
    if (text !== line.textContent) say(text);
  }

  return {
    line,

    /**
     * @param {string} entry
     * @param {string} name  what to call the roll if it has no card
     * @param {Reply} reply  to it, which has a summary if the dice went to a replay of an earlier roll
     */
    show(entry, name, { cards, summary }) {
      last = summary ? undefined : { entry, name };
      if (summary) say(`Rolled again · ${summary}`);
      else draw(cards);
    },

    refresh: refresher(async () => {
      const asked = last;
      const found = asked && (await connection.query("cards", { entries: [asked.entry] }));
      if (found && asked === last) draw(found.cards);
    }, BRIEF_REST),
  };
}
