/** @import {Viewer} from "../../widgets/viewer.mjs" */
import { drawButtons } from "../../widgets/index.mjs";
import { element, fill } from "./dom.mjs";

/**
 * Inputs with a button that previews their command before it sends it. Enter presses it.
 * @param {HTMLElement[]} rows
 * @param {string} label
 * @param {() => {command: Record<string, any>, ready: boolean}} read
 * @param {Viewer} viewer
 */
export function previewedForm(rows, label, read, viewer) {
  const send = element("div", "");
  const form = element("div", "amend", ...rows, send);

  // A new button for each change, so that no preview outlives the values that it was for.
  function offer() {
    const { command, ready } = read();
    fill(send, drawButtons([{ label, who: "gm", command, confirm: true }], viewer));
    send.querySelector("button")?.toggleAttribute("disabled", !ready);
  }
  form.addEventListener("input", offer);
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    send.querySelector("button")?.click();
  });
  offer();
  return form;
}
