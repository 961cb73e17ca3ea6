/** @import {Connection} from "../connection.mjs" */
/** @import {Admin} from "./admin.mjs" */
import { element, stack } from "../parts/dom.mjs";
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
  const left = stack(vtt.root, imports.root, campaignPanel(admin, campaign), deletedPanel(admin), backupsPanel(admin));
  const right = stack(...[phonesPanel, streamPanel, computerPanel, tokensPanel].map((draw) => draw(admin, campaign)));
  const root = stack(element("h1", "", "Set-up"), element("div", "columns", left, right));
  async function poll() {
    if (!root.isConnected) return;
    if (!document.hidden) await admin.refresh();
    setTimeout(poll, POLL_MS);
  }
  return { root, shown: poll, refresh: () => Promise.all([vtt.refresh(), imports.refresh()]) };
}
