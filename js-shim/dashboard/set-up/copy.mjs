import { button, element, make } from "../parts/dom.mjs";
import { notify } from "../parts/toast.mjs";

/**
 * A value to copy. It can be selected too, because a page on plain http has no clipboard.
 * @param {string} name
 * @param {string} value
 */
export function copyable(name, value) {
  const input = make("input", "grow code", { value, readOnly: true, ariaLabel: name, onfocus: () => input.select() });
  const copy = button("Copy", async () => {
    input.focus();
    try {
      await navigator.clipboard.writeText(value);
      notify("Copied.", "info");
    } catch {
      notify("It is selected; copy it with Ctrl+C.", "info");
    }
  });
  copy.ariaLabel = `Copy the ${name.toLowerCase()}`;
  return element("div", "inline copyable", input, copy);
}
