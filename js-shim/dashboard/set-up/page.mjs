/** @import {Connection} from "../connection.mjs" */
/** @import {Admin} from "./admin.mjs" */
import { element, folded, stack } from "../parts/dom.mjs";
import { backupsPanel } from "./backups.mjs";
import { campaignPanel, deletedPanel } from "./campaigns.mjs";
import { computerPanel } from "./computer.mjs";
import { importPanel } from "./import.mjs";
import { phonesPanel, streamPanel, tokensPanel } from "./tokens.mjs";
import { vttPanel } from "./vtt.mjs";

const POLL_MS = 3000; // nothing announces that a shim has connected

/**
 * @param {Admin} admin
 * @param {Connection} connection
 */
export function setUpPage(admin, connection) {
  admin.clearWatchers();
  const { campaign = "" } = connection.welcome;
  const [vtt, imports] = [vttPanel(admin, connection), importPanel(admin, connection)];
  const seldom = [streamPanel, campaignPanel, computerPanel, tokensPanel].map((draw) => foldedAway(draw(admin, campaign)));
  const often = [vtt.root, phonesPanel(admin, campaign), imports.root, backupsPanel(admin)];
  const root = element("div", "narrow stack", element("h1", "", "Set-up"), ...often, ...seldom, deletedPanel(admin));
  async function poll() {
    if (!root.isConnected) return;
    if (!document.hidden) await admin.refresh();
    setTimeout(poll, POLL_MS);
  }
  return { root, shown: poll, refresh: () => Promise.all([vtt.refresh(), imports.refresh()]) };
}

/** A panel that shows only its title until it is opened. */
function foldedAway(/** @type {HTMLElement} */ panel) {
  const [title, ...rest] = /** @type {HTMLElement[]} */ ([...panel.children]);
  return folded("panel", title.textContent ?? "", stack(...rest));
}
