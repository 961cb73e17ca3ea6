/** @import {Admin} from "./admin.mjs" */
import { confirmed } from "../parts/dialog.mjs";
import { aside, button, element, panel, setText } from "../parts/dom.mjs";
import { adminSwitch } from "./switch.mjs";

/** @param {Admin} admin */
export function computerPanel(admin) {
  /** @type {(shortcut: string, label: string, help: string) => HTMLElement} */
  const shortcutSwitch = (shortcut, label, help) =>
    adminSwitch(admin, { type: "set_shortcut", shortcut }, { label, help }, ({ shortcuts }) => shortcuts[shortcut].on);
  const launcherHelp = "Double-click it to start Momentum Bridge and open this page.";
  const launcher = shortcutSwitch("launcher", "Keep a launcher", launcherHelp);
  const login = shortcutSwitch("login", "Start at login", "It runs with no window, so that no roll has to wait.");
  const where = aside();
  const stop = button("Stop Momentum Bridge…", async () => {
    const consequence = "Every campaign stops counting. A VTT keeps its rolls, and they count when you start it again.";
    if (await confirmed("Stop Momentum Bridge?", consequence, "Stop")) await admin.change({ type: "quit" });
  });

  admin.watch(() => {
    const { shortcuts, demo } = admin.state;
    launcher.hidden = login.hidden = demo;
    setText(where, shortcuts.launcher.on && !demo ? `The launcher is ${shortcuts.launcher.path}` : "");
  });
  return panel("This computer", launcher, where, login, element("div", "", stop));
}
