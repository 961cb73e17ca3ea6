// Hands out a reply from the leading window: the GM's view to GMs, the public one to players.
import { say } from "../../link/catalogue.mjs";
import { gmIds } from "./election.mjs";
import { sendPrivately, send } from "./socket.mjs";
import { ID, asHtml } from "../words.mjs";

/**
 * What one window is to draw.
 * @typedef {object} View
 * @property {Card[]} [cards]
 * @property {Party} [party]
 * @property {boolean} [stale]  ask again for the cards on show
 * @property {string[]} [notes]
 * @property {import("../burns/burn-buttons.mjs").Asked} [asked]
 */

/**
 * @param {Reply} reply
 * @param {Frame | undefined} sent
 * @param {(view: View) => void} show  draws in this window
 */
export function sendViews(reply, sent, show) {
  // A rescan brings many duplicates, and every window asks for its cards after one.
  if (reply.duplicate) return;
  /** @param {View} view */
  function toGms(view) {
    show(view);
    sendPrivately("view", { view, gm: true }, gmIds());
  }
  const { cards, party, stale } = reply;
  if (cards || party || stale) toGms({ cards, party, stale });
  if (reply.public && Object.keys(reply.public).length) send("view", { view: reply.public });
  for (const card of reply.whispered ?? []) toPlayersOf(card.character, { cards: [card] });

  for (const { text, to, player, character, tone, request, offers } of reply.notices ?? []) {
    if (request) {
      const news = { asked: { character, state: request, offers } };
      if (request === "granted") toGms(news);
      if (to === "everyone") send("view", { view: news });
      else toPlayersOf(character, news);
    }
    const view = { notes: [text] };
    // An approved press has the player as its `who`, and only words addressed to them are theirs.
    const reader = player?.id ?? (sent?.approved ? undefined : sent?.who?.id);
    if (to === "everyone") announce(text, tone, offers);
    else if (character) toPlayersOf(character, view);
    // Not a whisper, which Foundry sends to every browser and merely hides.
    else if (to === "gm" || !reader) toGms(view);
    else if (reader === game.user.id) show(view);
    else sendPrivately("view", { view, gm: game.users.get(reader)?.isGM }, [reader]);
  }
}

/**
 * @param {string | undefined} character
 * @param {View} view
 */
function toPlayersOf(character, view) {
  const actor = game.actors.get(character);
  const players = game.users.filter((user) => !user.isGM && !!actor?.testUserPermission(user, "OWNER")).map(({ id }) => id);
  if (players.length) sendPrivately("view", { view }, players);
}

/**
 * @param {string} text  to post in the chat, for everyone
 * @param {Notice["tone"]} tone  makes a loud card of it
 * @param {Notice["offers"]} offers  each player gets a button for them
 */
function announce(text, tone, offers) {
  const line = asHtml(text);
  const card = `<div class="mo mo-card mo-loud" data-tone="${tone}"><p class="mo-lines"><span class="mo-line">${line}</span></p></div>`;
  void ChatMessage.implementation.create({ content: tone ? card : line, speaker: { alias: say("Momentum") }, flags: offers ? { [ID]: { offers } } : {} });
}
