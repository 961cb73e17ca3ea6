/** @import {Child} from "../../widgets/dom.mjs" */
/** @import {Connection} from "../connection.mjs" */
import { say } from "../../link/catalogue.mjs";
import { button, element, headingRow, inline, stack } from "./dom.mjs";
import { refresher } from "./throttle.mjs";

/** The `returnValue` of a dialog that was closed because the address changed. */
export const NAVIGATED = "navigated";

/**
 * Opens a dialog over the page. It is sent a `refresh` event whenever the campaign changes.
 * @param {string} title
 * @param {...Child} children
 */
export function openDialog(title, ...children) {
  const close = button("×", () => dialog.close(), { className: "bare", ariaLabel: say("Close") });
  /** @type {HTMLDialogElement} */
  const dialog = element("dialog", "", stack(headingRow(element("h2"), close), ...children));
  setTitle(dialog, title);
  dialog.setAttribute("closedby", "any");
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("keydown", (event) => {
    // Wherever the focus is, Escape closes an open preview before it closes the dialog.
    const tray = event.key === "Escape" && [...dialog.querySelectorAll(".mo-tray:not(:empty)")].at(-1);
    if (!tray) return;
    event.preventDefault();
    tray.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @type {(dialog: HTMLDialogElement, title: string) => void} */
export const setTitle = (dialog, title) => dialog.querySelector("h2")?.replaceChildren((dialog.ariaLabel = title));

/** @type {(dialog: HTMLDialogElement) => Promise<string>} Resolves with its `returnValue` once it has closed. */
export const closed = (dialog) =>
  new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue)));

/**
 * Draws a dialog again after each change, and closes it once what it shows is no longer this person's to see.
 * @template {keyof Answers} Name
 * @param {HTMLDialogElement} dialog
 * @param {Connection} connection
 * @param {{ask: Name} & Record<string, unknown>} query
 * @param {(answer: Answers[Name]) => unknown} draw
 */
export function keepCurrent(dialog, connection, query, draw) {
  const refresh = refresher(async () => {
    const { result, code = "" } = await connection.ask({ type: "query", ...query });
    if (result) await draw(result);
    else if (["unknown_target", "forbidden", "invalid"].includes(code)) dialog.close();
  });
  dialog.addEventListener("refresh", refresh);
}

/**
 * Asks before something that cannot be taken back, and resolves with the answer.
 * @param {string} title
 * @param {string} consequence
 * @param {string} yes
 */
export async function confirmed(title, consequence, yes) {
  const buttons = inline(button(yes, () => dialog.close("yes"), "danger"), button("Cancel", () => dialog.close()));
  const dialog = openDialog(title, element("p", "", consequence), buttons);
  return (await closed(dialog)) === "yes";
}
