/** @import {Notify} from "../../widgets/viewer.mjs" */
import { say } from "../../link/catalogue.mjs";
import { button, element } from "./dom.mjs";
import { notify } from "./toast.mjs";

/**
 * Selects a field's text and copies it. A page on plain http has no clipboard, so there it says how to.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {Notify} tell
 */
export async function copy(field, tell) {
  field.focus();
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    tell(say("Copied."));
  } catch {
    tell(say("It is selected; copy it with Ctrl+C."));
  }
}

/**
 * A value with a button that copies it.
 * @param {string} name
 * @param {string} value
 */
export function copyable(name, value) {
  const input = element("input", { className: "grow code", value, readOnly: true, ariaLabel: name });
  input.addEventListener("focus", () => input.select());
  const ariaLabel = `Copy the ${name.toLowerCase()}`;
  return element("div", "inline copyable", input, button("Copy", () => copy(input, notify), { ariaLabel }));
}
