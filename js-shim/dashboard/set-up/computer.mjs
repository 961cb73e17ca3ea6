/** @import {Admin} from "./admin.mjs" */
import { confirmed } from "../parts/dialog.mjs";
import { aside, button, element, panel } from "../parts/dom.mjs";
import { adminSwitch } from "./switch.mjs";

/** @param {Admin} admin */
export function computerPanel(admin) {
  const launcher = adminSwitch(
    admin,
    { type: "set_shortcut", shortcut: "launcher" },
    "Keep a launcher",
    "Double-click it to start Momentum Bridge and open this page.",
  );
  const login = adminSwitch(
    admin,
    { type: "set_shortcut", shortcut: "login" },
    "Start at login",
    "It runs with no window, so that no roll has to wait.",
  );
  const where = aside();
  const stop = button("Stop Momentum Bridge…", async () => {
    const consequence = "Every campaign stops counting. A VTT keeps its rolls, and they count when you start it again.";
    if (await confirmed("Stop Momentum Bridge?", consequence, "Stop")) await admin.change({ type: "quit" });
  });

  function draw() {
    const { shortcuts, demo } = admin.state;
    launcher.root.hidden = login.root.hidden = demo;
    launcher.show(shortcuts.launcher.on);
    login.show(shortcuts.login.on);
    const text = shortcuts.launcher.on && !demo ? `The launcher is ${shortcuts.launcher.path}` : "";
    if (where.textContent !== text) where.textContent = text;
  }
  return { root: panel("This computer", launcher.root, where, login.root, element("div", "", stop)), draw };
}
