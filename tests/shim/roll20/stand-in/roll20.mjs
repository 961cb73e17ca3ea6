// One user's page. The address says who they are, in which game, and whether the engine has a feed.
// Pages share the chat through a channel, and its history through local storage.
/** @import {Message} from "./macro.mjs" */
import { draw } from "./draw.mjs";
import { calls, dice, run } from "./macro.mjs";

const PLAYERS = { "-gm": "Dana", "-ann": "Ann", "-bob": "Bob", "-hal": "Hal" };
const CHARACTERS = { Mira: "-ann", Tor: "-bob", Goblin: "" };
const PUSH_DIGITS = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz";

const query = Object.fromEntries(new URLSearchParams(location.search));
const user = { id: /** @type {keyof PLAYERS} */ (`-${query.user}`), gm: ["gm", "hal"].includes(query.user) };
const channel = new BroadcastChannel(query.game);
const log = /** @type {HTMLElement} */ (document.getElementById("textchat"));
const box = /** @type {HTMLTextAreaElement} */ (document.querySelector("textarea"));
const speaker = /** @type {HTMLSelectElement} */ (document.getElementById("speakingas"));
/** @type {Message[]} All that reached this page, drawn or not. */
const received = [];
/** @type {string[]} Keys that Roll20 would take for shortcuts. */
const shortcuts = [];

const textchat = {
  chatstartingup: true,
  /** @type {(sound: boolean, message: Message, ...again: boolean[]) => void} */
  incoming(_sound, message, ...again) {
    if (again.length || received.some(({ id, content }) => id === message.id && content === message.content)) return;
    received.push(message);
    const overwritten = log.querySelector(`[data-messageid="${message.id}"] .sheetroll`);
    if (overwritten) overwritten.innerHTML = message.content;
    else log.firstElementChild?.insertAdjacentHTML("beforeend", draw(message, user));
    log.scrollTop = log.scrollHeight;
  },
  talktomyself: false,
  $speakingas: [speaker],
  doChatInput: (/** @type {string} */ line) => void send(line),
};

/** @type {Message[] | undefined} What a slow connection has yet to bring. */
let late;

function lag() {
  late = [];
}

function catchUp() {
  const messages = late ?? [];
  late = undefined;
  messages.forEach(deliver);
}

/** @param {Message} message */
function deliver(message) {
  if (late) return void late.push(message);
  textchat.incoming(true, structuredClone(message));
  if (!message.inlinerolls) return;
  textchat.incoming(true, structuredClone(message));
  textchat.incoming(true, structuredClone(message), true, true);
}

let lastSent = 0;

/** @param {string | Message} line  or the fields of a Beacon sheet's card, with an `id` if it overwrites one */
function send(line) {
  if (line === "/talktomyself") return void (textchat.talktomyself = !textchat.talktomyself);
  const time = (lastSent = Math.max(Date.now(), lastSent + 1));
  const digits = Array.from({ length: 20 }, (_, place) => (place < 8 ? time / 64 ** (7 - place) : Math.random() * 64));
  const id = digits.map((digit) => PUSH_DIGITS[Math.floor(digit % 64)]).join("");
  const playerCalled = (/** @type {string} */ name) =>
    Object.entries(PLAYERS).find(([, called]) => called === name)?.[0] ?? CHARACTERS[/** @type {"Tor"} */ (name)];
  const fields = typeof line === "string" ? run(line, playerCalled) : line;
  const message = { id, ".priority": time, who: speaker.selectedOptions[0].text, playerid: user.id, ...fields };
  if (!textchat.talktomyself) {
    localStorage.setItem(`${query.game}/${message.id}`, JSON.stringify(message));
    channel.postMessage(message);
  }
  setTimeout(() => deliver(message));
  return message.id;
}

function join() {
  const history = Object.keys(localStorage).filter((key) => key.startsWith(`${query.game}/`));
  for (const key of history.sort()) deliver(JSON.parse(localStorage[key]));
  channel.onmessage = ({ data }) => deliver(data);
  textchat.chatstartingup = false;
  document.body.dataset.joined = "";
}

const played = Object.entries(CHARACTERS).filter(([, player]) => user.gm || player === user.id);
speaker.append(new Option(PLAYERS[user.id] + (user.gm ? " (GM)" : "")), ...played.map(([name]) => new Option(name)));
document.getElementById("chatSendBtn")?.addEventListener("click", () => {
  box.value.trim().split("\n").forEach(send);
  box.value = "";
  box.focus();
});
log.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.dataset.sends) send(target.dataset.sends);
});
document.addEventListener("keydown", ({ key, target }) => target !== box && shortcuts.push(key));

Object.assign(window, {
  campaign_id: Number(query.game),
  is_gm: user.gm,
  currentPlayer: { id: user.id, ...(query.source === "feed" && { d20: { textchat } }) },
  Campaign: {
    characters: { models: Object.entries(CHARACTERS).map(([name, controlledby]) => ({ attributes: { name, controlledby } })) },
    players: { models: Object.entries(PLAYERS).map(([id, displayname]) => ({ id, attributes: { displayname } })) },
  },
  standIn: { calls, catchUp, dice, lag, received, send, shortcuts },
});
setTimeout(join, 300); // The history comes a while after the page.
