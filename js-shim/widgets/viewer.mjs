/** @import {Button, Frame, Reply} from "../link/frames.mjs" */
import { word } from "./words.mjs";

/**
 * The person that a widget is drawn for, and their way to the service.
 *
 * @typedef {object} Viewer
 * @property {boolean} gm
 * @property {(character: string) => boolean} [owns]  for a player; nothing by default
 * @property {(frame: Frame) => Promise<Reply>} ask  sends a `press` or a `query`, which has no id yet: `Link.ask`
 * @property {(text: string, tone: "info" | "error") => void} notify  shows a refusal, or what a correction did
 * @property {(entry: string) => void} [show]  brings an entry's roll into view
 * @property {import("./words.mjs").Words} [words]  in place of the English ones
 */

/**
 * Whether to draw a button. The service checks again.
 * @param {Viewer} viewer
 * @param {Button} button
 * @param {string} [character]  whose card or seat it is on
 */
export function mayPress(viewer, button, character) {
  return viewer.gm || (button.who === "owner" && !!character && !!viewer.owns?.(character));
}

/**
 * Scrolls a VTT's chat to a roll's message and puts the focus there, or says that the chat lacks it.
 * @param {Viewer} viewer
 * @param {HTMLElement | null | undefined} message
 */
export function showMessage(viewer, message) {
  if (!message?.isConnected) return viewer.notify(word(viewer.words, "notInChat"), "info");
  message.scrollIntoView({ block: "center" });
  message.tabIndex = -1;
  message.focus({ preventScroll: true });
  message.animate({ opacity: [1, 0.3, 1] }, 700);
}
