/** @import {Frame} from "../../link/frames.mjs" */
/** @import {Admin} from "./admin.mjs" */
import { element } from "../parts/dom.mjs";
import { drawInput } from "../parts/form.mjs";

/**
 * A switch that sends `frame` with `on`, and shows what the service says it is.
 * @param {Admin} admin
 * @param {Frame} frame
 * @param {string} label
 * @param {string} help
 */
export function adminSwitch(admin, frame, label, help) {
  const { root, control, read } = drawInput({ name: "on", label, help, kind: "toggle" });
  let asking = 0;
  control.addEventListener("change", async () => {
    asking += 1;
    await admin.change({ ...frame, on: read() });
    asking -= 1;
    admin.onState();
  });
  return {
    root: element("div", "settings", root),
    show: (/** @type {boolean} */ checked) => asking || Object.assign(control, { checked }),
  };
}
