/** @import {Child} from "./dom.mjs" */
import { button, element } from "./dom.mjs";

export const FOLLOWED = "followed"; // the `returnValue` of a dialog that was closed to follow the address

/**
 * Whether what a dialog shows is no longer this person's to see. A lost connection is not that.
 * @param {{code?: string}} reply
 */
export function isWithheld({ code }) {
  return ["unknown_target", "forbidden", "invalid"].includes(code ?? "");
}

/**
 * Opens a dialog over the page. It hears a `refresh` event whenever the campaign changes.
 * @param {string} title
 * @param {...Child} children
 */
export function openDialog(title, ...children) {
  const heading = element("h2", "", title);
  const close = button("×", () => dialog.close(), "bare");
  close.ariaLabel = "Close";
  const dialog = element("dialog", "", element("div", "stack", element("div", "heading", heading, close), ...children));
  dialog.ariaLabel = title;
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
  return { dialog, heading };
}

/**
 * Asks before something that cannot be taken back.
 * @param {string} title
 * @param {string} consequence
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function confirmed(title, consequence, yes) {
  const buttons = [button(yes, () => dialog.close("yes"), "danger"), button("Cancel", () => dialog.close())];
  const { dialog } = openDialog(title, element("p", "", consequence), element("div", "inline", ...buttons));
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}
