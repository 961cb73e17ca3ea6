/** @import {Viewer} from "./viewer.mjs" */
import { language, nearestLanguage } from "../link/catalogue.mjs";
import { TRANSLATIONS } from "../link/translations.mjs";
import { element, plainButton } from "./dom.mjs";
import { drawnFrom } from "./redraw.mjs";

const ANSWERED = "momentum-bridge-language-offered";

/**
 * Offers the GM of a table that is in English the VTT's own language, until this browser has answered.
 * Its words are English like the rest of the panel, and its first button is the language's own name.
 * @param {Viewer} viewer
 */
export function drawLanguageOffer({ gm, ask, notify, host }) {
  const code = nearestLanguage(host?.language);
  const key = `${ANSWERED}-${host?.world}`;
  if (!gm || code === "en" || language() !== "en" || localStorage.getItem(key)) return null;
  const { name } = TRANSLATIONS[code];
  function close() {
    localStorage.setItem(key, code);
    offer.remove();
  }
  async function accept() {
    const reply = await ask({ type: "press", command: { type: "rules", set: { language: code } } });
    if (reply.type === "refused") notify(reply.message ?? "", "error");
    else close();
  }
  const buttons = element("div", "mo-row", plainButton(name, accept, "mo-primary"), plainButton("Keep English", close));
  /** @type {HTMLElement} */
  const offer = element("div", "mo mo-request mo-language", element("p", "", `Use ${name} for the whole table?`), buttons);
  return drawnFrom(offer, code, "language");
}
