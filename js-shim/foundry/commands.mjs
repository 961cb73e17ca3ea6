// `/mo` lines, typed in the chat box or bound to keys.
import { actorOf, playsIronsworn } from "./actors.mjs";
import { api } from "./api.mjs";
import { ID, notify } from "./words.mjs";

const COMMAND = /^\s*\/(?:momentum|mo)\b/i;
/** On Shift and 1 to 4, in the order of the buttons on a card. Foundry has the plain digits, and those with Alt. */
const VERDICTS = { missedByALot: "fail!", missed: "fail", madeIt: "pass", madeItByALot: "pass!" };

/** Foundry takes keybindings only during `init`. */
export function registerCommands() {
  Hooks.on("chatMessage", (_log, sent, { speaker }) => {
    const text = game.release.generation >= 14 ? textOf(sent) : sent;
    if (!COMMAND.test(text)) return;
    void runAndNotify(text, actorOf(speaker));
    return false; // It is no chat message, and may hold a DC.
  });
  bind("fold", null, false, () => document.querySelector(`.${ID}-fold`)?.dispatchEvent(new Event("click")));
  if (playsIronsworn()) return; // Its dice give their own verdict.
  for (const [index, [action, line]] of Object.entries(VERDICTS).entries()) {
    bind(action, `Digit${index + 1}`, true, () => runAndNotify(line));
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
async function runAndNotify(line, actor) {
  const { ok, message } = await api.run(line, { actor });
  if (message) notify(message, ok ? "info" : "error");
}

/**
 * @param {string} action
 * @param {string | null} key  pressed with Shift, until the user chooses another
 * @param {boolean} restricted  to GMs
 * @param {() => unknown} act
 */
function bind(action, key, restricted, act) {
  game.keybindings.register(ID, action, {
    name: `MOMENTUM.Keys.${action}`,
    editable: key ? [{ key, modifiers: ["Shift"] }] : [],
    restricted,
    onDown: () => {
      act();
      return true; // No other binding gets the key.
    },
  });
}
