// `/mo` lines, typed in the chat box or bound to keys.
import { say, toSay } from "../../link/catalogue.mjs";
import { actorOf, playsIronsworn } from "../sheets/actors.mjs";
import { api } from "../api.mjs";
import { ID, notify } from "../words.mjs";

const COMMAND = /^\s*\/(?:momentum|mo)\b/i;
/** On Shift and 1 to 4, in the order of the buttons on a card. Foundry has the plain digits, and those with Alt. */
const VERDICTS = [
  ["missedByALot", "fail!", toSay("The latest roll missed by a lot")],
  ["missed", "fail", toSay("The latest roll missed")],
  ["madeIt", "pass", toSay("The latest roll made it")],
  ["madeItByALot", "pass!", toSay("The latest roll made it by a lot")],
];

/** Foundry takes keybindings only during `init`. */
export function registerCommands() {
  Hooks.on("chatMessage", (_log, sent, { speaker }) => {
    const text = game.release.generation >= 14 ? textOf(sent) : sent;
    if (!COMMAND.test(text)) return;
    void runAndNotify(text, actorOf(speaker));
    return false; // It is no chat message, and may hold a DC.
  });
  const fold = () => document.querySelector(`#${ID} .mo-fold`)?.dispatchEvent(new Event("click"));
  bind("fold", say("Fold or unfold the panel"), null, false, fold);
  if (playsIronsworn()) return; // Its dice give their own verdict.
  for (const [index, [action, line, name]] of VERDICTS.entries()) {
    bind(action, say(name), `Digit${index + 1}`, true, () => runAndNotify(line));
  }
}

/** @param {string} html  from Foundry 14's chat box, which keeps the formatting of what is pasted */
function textOf(html) {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  for (const block of body.querySelectorAll("p, br, div, li, td, pre, h1, h2, h3, h4, h5, h6")) block.after(" ");
  return body.textContent ?? "";
}

/**
 * @param {string} line
 * @param {Actor | null} [actor]
 */
export async function runAndNotify(line, actor) {
  const { ok, message } = await api.run(line, { actor });
  if (message) notify(message, ok ? "info" : "error");
}

/**
 * @param {string} action
 * @param {string} name  in Configure Controls
 * @param {string | null} key  pressed with Shift, until the user chooses another
 * @param {boolean} restricted  to GMs
 * @param {() => unknown} act
 */
function bind(action, name, key, restricted, act) {
  game.keybindings.register(ID, action, {
    name,
    editable: key ? [{ key, modifiers: ["Shift"] }] : [],
    restricted,
    onDown: () => {
      act();
      return true; // No other binding gets the key.
    },
  });
}
