// Roll20 carries a typed line to every browser, drawn or not, and a GM's command may hold a DC.
import { newId } from "../../link/index.mjs";
import { fromFeed } from "./messages.mjs";
import { session } from "./roll20.mjs";

const BOX = "#textchat-input textarea";
const COMMAND = /^(?:\/w gm +)?(!momentum(?: .*)?)$/i;
const MACRO = /[?@%&]\{|\[\[|#\p{L}/u; // only Roll20 can fill these in

/**
 * Takes each command that the GM types out of the chat box before Roll20 sends it.
 * @param {(message: import("./messages.mjs").Message) => void} take  gets it as if the feed had brought it
 * @param {AbortSignal} signal  ends it
 */
export function takeTypedCommands(take, signal) {
  /** @param {Event} event */
  function sending(event) {
    const box = document.querySelector(BOX);
    // A script's click is Check this game, which asks what Roll20 does with a command.
    if (!event.isTrusted || !(box instanceof HTMLTextAreaElement)) return;
    const [{ me }, content] = [session(), COMMAND.exec(box.value.trim())?.[1]];
    if (!me || !content || MACRO.test(content)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    box.value = "";
    const speaker = document.getElementById("speakingas");
    const who = (speaker instanceof HTMLSelectElement && speaker.selectedOptions[0]?.text) || "GM";
    take(fromFeed({ message: { id: newId(), type: "api", who, playerid: me, content }, replaying: false }, me));
  }
  const isOn = (/** @type {Event} */ { target }, /** @type {string} */ part) => target instanceof Element && !!target.closest(part);
  const first = { capture: true, signal };
  addEventListener("keydown", (event) => event.key === "Enter" && !event.shiftKey && !event.isComposing && isOn(event, BOX) && sending(event), first);
  addEventListener("click", (event) => isOn(event, "#chatSendBtn") && sending(event), first);
}
