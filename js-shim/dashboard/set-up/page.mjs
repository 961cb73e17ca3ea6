/** @import {Connection} from "../connection.mjs" */
/** @import {Admin} from "./admin.mjs" */
import { element } from "../parts/dom.mjs";
import { computerPanel } from "./computer.mjs";
import { phonesPanel } from "./phones.mjs";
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
  const others = [phonesPanel(admin, campaign), computerPanel(admin), tokensPanel(admin, campaign)];
  const root = element(
    "div",
    "stack",
    element("h1", "", "Set-up"),
    element("div", "columns", vtt.root, element("div", "stack", ...others.map((each) => each.root))),
  );
  admin.onState = () => [vtt, ...others].forEach((each) => each.draw());
  admin.onState();
  void vtt.listen();
  async function keepLooking() {
    if (!root.isConnected) return;
    if (!document.hidden) await admin.refresh();
    setTimeout(keepLooking, LOOK_MS);
  }
  return { root, shown: keepLooking, refresh: vtt.listen };
}
