/** @import {Connection} from "../connection.mjs" */
/** @import {Admin} from "./admin.mjs" */
import { element } from "../parts/dom.mjs";
import { backupsPanel } from "./backups.mjs";
import { campaignPanel, deletedPanel } from "./campaigns.mjs";
import { computerPanel } from "./computer.mjs";
import { importPanel } from "./import.mjs";
import { phonesPanel } from "./phones.mjs";
import { streamPanel } from "./stream.mjs";
import { tokensPanel } from "./tokens.mjs";
import { vttPanel } from "./vtt.mjs";

const LOOK_MS = 3000; // nothing announces that a shim has connected

/**
 * @param {Admin} admin
 * @param {Connection} table
 */
export function setUpPage(admin, table) {
  const campaign = table.welcome.campaign ?? "";
  const vtt = vttPanel(admin, table);
  const imports = importPanel(admin.connection, table);
  /** @type {{root: HTMLElement, draw?: () => void}[][]} */
  const columns = [
    [vtt, imports, campaignPanel(admin, campaign), deletedPanel(admin), backupsPanel(admin)],
    [phonesPanel(admin, campaign), streamPanel(admin, campaign), computerPanel(admin), tokensPanel(admin, campaign)],
  ];
  const root = element(
    "div",
    "stack",
    element("h1", "", "Set-up"),
    element("div", "columns", ...columns.map((panels) => element("div", "stack", ...panels.map((each) => each.root)))),
  );
  admin.onState = () => columns.flat().forEach((each) => each.draw?.());
  admin.onState();
  void vtt.listen();
  async function keepLooking() {
    if (!root.isConnected) return;
    if (!document.hidden) await admin.refresh();
    setTimeout(keepLooking, LOOK_MS);
  }
  return { root, shown: keepLooking, refresh: () => Promise.all([vtt.listen(), imports.refresh()]) };
}
