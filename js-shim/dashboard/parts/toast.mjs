import { WORDS } from "../../widgets/index.mjs";
import { button, element } from "./dom.mjs";

const MOST = 3;

/**
 * Shows a refusal, or what a press did, for long enough to read it. News replaces older news, and no refusal.
 * @param {string} text
 * @param {"info" | "error"} tone
 */
export function notify(text, tone) {
  const toasts = /** @type {HTMLElement} */ (document.getElementById("toasts"));
  const dismiss = button("×", () => note.remove(), "bare");
  dismiss.ariaLabel = WORDS.dismiss;
  const note = element("div", `toast ${tone}`, element("p", "", text), dismiss);
  for (const old of toasts.querySelectorAll(".info")) old.remove();
  toasts.append(note);
  if (toasts.children.length > MOST) toasts.firstElementChild?.remove();
  setTimeout(() => note.remove(), 4000 + 60 * text.length);
}

export function clearRefusals() {
  for (const old of document.querySelectorAll(".toast.error")) old.remove();
}

/** A line that stays beside the controls that it is about. `say` has the shape of `notify`. */
export function statusLine() {
  const line = element("p", "status-line");
  line.role = "status";
  /**
   * @param {string} text
   * @param {"info" | "error"} [tone]
   */
  function say(text, tone = "info") {
    line.textContent = text;
    line.classList.toggle("problem", tone === "error");
  }
  return { line, say };
}
