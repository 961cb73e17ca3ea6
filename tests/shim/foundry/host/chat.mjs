// The chat log, its input and the dice.
/* global ChatMessage, game, Hooks */
import { finishCard, summaryOf } from "./systems.mjs";

const log = document.getElementById("chat-log");
const bar = document.getElementById("sidebar");
const TOAST_MS = 5000;
const BATCH = 100; // of the newest messages, drawn when the page loads

export const sidebar = {
  changeTab: (tab) => (bar.dataset.tab = tab),
  expand: () => bar.classList.remove("collapsed"),
  collapse: () => bar.classList.add("collapsed"),
};

export const chat = {
  activate() {
    sidebar.changeTab("chat");
    if (game.release.generation >= 13) sidebar.expand();
  },
  get isAtBottom() {
    return log.scrollHeight - log.scrollTop - log.clientHeight < 2;
  },
  scrollBottom: () => (log.scrollTop = log.scrollHeight),
  /** From Foundry 14 the content is HTML, with whatever formatting was pasted. */
  async processMessage(content) {
    const speaker = { actor: game.user.character?.id ?? null, alias: game.user.character?.name };
    if (Hooks.call("chatMessage", chat, content, { user: game.user.id, speaker })) {
      await ChatMessage.create({ content, speaker });
    }
  },
};

/** Foundry puts a notification's text into the page as HTML. */
export const notifications = {
  notify: (text, type) =>
    document.getElementById("notifications").insertAdjacentHTML("beforeend", `<li class="${type}">${text}</li>`),
};

/** The hook sees the element before it is in the page, and the system then writes the content anew. */
async function render(message) {
  await null;
  const html = document.createElement("li");
  html.className = "chat-message message";
  html.dataset.messageId = message.id;
  html.innerHTML = `<header><span class="message-sender"></span><span class="flavor-text"></span></header>
    <div class="message-content"></div>`;
  html.querySelector(".message-sender").textContent = message.speaker.alias ?? message.author?.name;
  if (game.release.generation >= 13) Hooks.callAll("renderChatMessageHTML", message, html, {});
  else Hooks.callAll("renderChatMessage", message, { 0: html, length: 1 }, {});
  const shown = message.isContentVisible;
  const totals = message.rolls.map((roll) => `<div class="dice-total">${shown ? roll.total : "?"}</div>`);
  html.querySelector(".flavor-text").innerHTML = shown ? message.flavor : "privately rolled some dice";
  html.querySelector(".message-content").innerHTML = (shown && message.content) || totals.join("");
  finishCard(message, html);
  return html;
}

const cardOf = ({ id }) => log.querySelector(`:scope > [data-message-id="${id}"]`);

/** While the log is out of sight, Foundry 13 draws a new message a second time, for a few seconds. */
async function toast(message) {
  if (game.release.generation < 13 || !message.visible || log.checkVisibility()) return;
  const html = document.getElementById("chat-notifications").appendChild(await render(message));
  setTimeout(() => html.remove(), TOAST_MS);
}

async function post(message) {
  if (!message.visible) return;
  const html = await render(message);
  const [old, atBottom] = [cardOf(message), chat.isAtBottom];
  if (old) old.replaceWith(html);
  else log.append(html);
  if (atBottom) chat.scrollBottom();
}

export async function openChat() {
  for (const message of game.messages.contents.slice(-BATCH)) await post(message);
  Hooks.on("createChatMessage", toast);
  Hooks.on("createChatMessage", post);
  Hooks.on("createChatMessage", (message) => summaryOf(message) && post(summaryOf(message)));
  Hooks.on("updateChatMessage", post);
  Hooks.on("deleteChatMessage", (message) => cardOf(message)?.remove());
  document.getElementById("chat-message").addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    const typed = event.target.value;
    event.target.value = "";
    chat.processMessage(game.release.generation >= 14 ? `<p>${new Option(typed).innerHTML}</p>` : typed);
  });
}

/** It throws the faces in `Roll.loaded`, and then the highest. The chat is left on private rolls, as a GM often leaves it. */
export class Roll {
  static loaded = [];
  constructor(formula) {
    this.formula = formula;
  }
  async evaluate() {
    this.dice = this.formula.split(" + ").map((term) => {
      const total = Roll.loaded.shift() ?? Number(term.slice(2));
      const results = [{ result: total, active: true }];
      return { class: "Die", number: 1, faces: Number(term.slice(2)), total, results };
    });
    this.total = this.dice.reduce((sum, die) => sum + die.total, 0);
    return this;
  }
  toMessage(data, { rollMode, messageMode } = {}) {
    const open = game.release.generation >= 14 ? messageMode === "public" : rollMode === "publicroll";
    const { kind = "Roll", formula, dice: terms, total, options } = this;
    const roll = { class: kind, formula, terms, total, options, evaluated: true };
    return ChatMessage.create({ ...data, rolls: [JSON.stringify(roll)], whisper: open ? [] : [game.user.id] });
  }
}
