/** @import {Notify} from "../../widgets/viewer.mjs" */
import { say } from "../../link/catalogue.mjs";
import { button, element } from "./dom.mjs";

const MOST = 3;

/** @type {Notify} Shows a toast for long enough to read it. It replaces earlier ones, except errors. */
export function notify(text, tone = "info") {
  const toasts = /** @type {HTMLElement} */ (document.getElementById("toasts"));
  const dismiss = button("×", () => note.remove(), { className: "bare", ariaLabel: say("Dismiss") });
  /** @type {HTMLElement} */
  const note = element("div", `toast ${tone}`, element("p", "", text), dismiss);
  for (const old of toasts.querySelectorAll(".info")) old.remove();
  toasts.append(note);
  if (toasts.children.length > MOST) toasts.firstElementChild?.remove();
  setTimeout(() => note.remove(), 4000 + 60 * text.length);
}

export function clearRefusals() {
  for (const old of document.querySelectorAll(".toast.error")) old.remove();
}

/** A line that stays beside the controls that it is about, and `say`, which sets it. */
export function statusLine() {
  const line = element("p", { className: "status-line", role: "status" });
  /** @type {Notify} */
  function tell(text, tone) {
    line.textContent = text;
    line.classList.toggle("problem", tone === "error");
  }
  return { line, say: tell };
}
