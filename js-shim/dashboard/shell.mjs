/** @import {Connection} from "./connection.mjs" */
/** @import {Admin} from "./set-up/admin.mjs" */
/**
 * @typedef {object} Page
 * @property {HTMLElement} root
 * @property {() => void} [shown]  called once it is in the document
 * @property {() => void} [refresh]  called when the campaign may have changed
 * @property {() => void} [addressChanged]  called when the address changes within this page
 */
import { inEachLanguage, language, say, toSay } from "../link/catalogue.mjs";
import { drawLight } from "../widgets/index.mjs";
import { NAVIGATED } from "./parts/dialog.mjs";
import { element } from "./parts/dom.mjs";
import { clock } from "./parts/format.mjs";
import { linkTo } from "./route.mjs";

/** @type {import("../widgets/light-states.mjs").Wording} */
const WORDING = { connected: [toSay("Live")], offline: [toSay("Stale")], stalled: ["Cannot save"] };

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

inEachLanguage(() => {
  document.documentElement.lang = language();
  part("pages").ariaLabel = say("Pages");
  part("demo").textContent = say("A demo: the play is simulated, and nothing is kept.");
  delete part("light").dataset.state;
});

/**
 * @param {Page} page
 * @param {string} title
 */
export function show(page, title) {
  document.title = `${title} · Momentum Bridge`;
  document.querySelector("dialog")?.close(NAVIGATED);
  part("page").replaceChildren(page.root);
  part("page").focus({ preventScroll: true });
  scrollTo(0, 0);
  page.shown?.();
}

/** @param {Connection} connection */
export function drawStatus({ status, lastReplyAt, welcome }) {
  const { state, detail } = status;
  if (part("light").dataset.state === state || state === "refused") return;
  part("light").dataset.state = state;
  part("light").replaceChildren(drawLight({ state }, {}, WORDING));
  const away = welcome.role
    ? say(
        "Momentum Bridge is not answering. What you see is from {time}, and may be out of date. This page reconnects by itself.",
        { time: clock(lastReplyAt) },
      )
    : say("Momentum Bridge is not answering. This page reconnects by itself.");
  if (state !== "connecting") part("stale").textContent = state === "connected" ? "" : (detail ?? away);
}

export function drawSignedOut() {
  for (const id of ["campaign", "pages", "light", "stale"]) part(id).replaceChildren();
  delete part("light").dataset.state;
}

/**
 * @param {string | undefined} campaign
 * @param {Admin} [admin]  an owner may open any campaign
 */
export function drawCampaign(campaign, admin) {
  part("demo").hidden = !admin?.state.demo;
  if (!admin?.campaigns.length) return part("campaign").replaceChildren(campaign ?? "");
  const optionsFor = (/** @type {string} */ state) =>
    admin.state.listings.filter((each) => each.state === state).map(({ name }) => new Option(name, name));
  const archived = element("optgroup", { label: "Archived" }, ...optionsFor("archived"));
  const options = [...optionsFor("active"), new Option("New campaign…", ""), archived.hasChildNodes() && archived];
  const select = element("select", { ariaLabel: "Campaign" }, ...options);
  select.value = campaign ?? "";
  part("campaign").replaceChildren(select);
}

/** @param {(campaign: string) => void} chosen  with no name, a new one */
export function onCampaignChosen(chosen) {
  part("campaign").addEventListener("change", (event) => chosen(/** @type {HTMLSelectElement} */ (event.target).value));
}

/**
 * @param {{name: string, title: string}[]} pages
 * @param {string} current
 */
export function drawPages(pages, current) {
  const counts = new Map([...part("pages").querySelectorAll(".count")].map((count) => [count.id, count]));
  const links = pages.map(({ name, title }) => {
    const count = counts.get(`count-${name}`) ?? element("span", { className: "count", id: `count-${name}` });
    const ariaCurrent = name === current ? "page" : null;
    return element("a", { href: linkTo({ page: name }), ariaCurrent }, element("span", "", title), count);
  });
  part("pages").replaceChildren(...links);
}

/**
 * @param {string} page
 * @param {number} count
 */
export function drawCount(page, count) {
  document.getElementById(`count-${page}`)?.replaceChildren(count > 99 ? "99+" : String(count || ""));
}
