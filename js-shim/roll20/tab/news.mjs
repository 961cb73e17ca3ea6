// Players have no panel and no rows, so they are told in chat. Only a reply's public part is used.
/** @import {Party, Reply} from "../../link/frames.mjs" */
/** @import {MessageInfo, Lines, Sender} from "../types.mjs" */
import { messageIdOf } from "../../link/index.mjs";

/**
 * The lines that tell of a change.
 * @param {Reply} reply
 * @param {object} before
 * @param {Lines} before.lines
 * @param {Party} [before.party]  as players last knew it
 * @param {(entry: string) => string | undefined} before.lineOf  what a card said
 * @param {(message: string) => MessageInfo | undefined} before.infoOf
 * @returns {{text: string, to?: Sender}[]}
 */
export function news(reply, { lines, party, lineOf, infoOf }) {
  if (lines === "off") return [];
  const cards = (reply.public?.cards ?? []).flatMap((card) => {
    const message = infoOf(messageIdOf(card.entry, "roll20") ?? "");
    const worth = card.news && card.line !== lineOf(card.entry) && (lines === "all" || card.matters);
    return message && worth && card.line ? [{ ...card, line: card.line, ...message }] : [];
  });
  // A whispered roll's line would give it away, so only a player who rolled it is told.
  const told = cards
    .filter(({ whispered, sender }) => !(whispered && sender.gm))
    .map(({ name, line, whispered, sender }) => ({
      text: `${name}: ${line.replace(/^Momentum /, "")}`,
      to: whispered ? sender : undefined,
    }));
  if (lines === "matters") return told;

  // Scores that no line ends on: after an undo, an adjustment, or later rolls ruled again.
  const notices = (reply.notices ?? []).filter(({ to }) => to === "everyone").map(({ text }) => text);
  const moved = reply.public?.party?.seats.filter(({ character, momentum }) => {
    const was = party?.seats.find((seat) => seat.character === character)?.momentum ?? momentum;
    const said = [...notices, ...cards.filter((card) => card.character === character).map(({ line }) => line)];
    return was !== momentum && !said.some((text) => new RegExp(`→ ${momentum}\\b`).test(text));
  });
  return moved?.length ? [...told, { text: scores(moved) }] : told;
}

/** @param {Party["seats"]} seats */
export function scores(seats) {
  return seats.map(({ name, momentum }) => `${name} is now at ${momentum}`).join(", ");
}
