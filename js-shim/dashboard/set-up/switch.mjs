/** @import {Admin} from "./admin.mjs" */
import { element } from "../parts/dom.mjs";
import { drawInput } from "../parts/form.mjs";

/**
 * A switch that sends `frame` with `on`. While no reply is awaited, it shows what the service says it is.
 * @param {Admin} admin
 * @param {StateChange} frame
 * @param {{label: string, help: string}} words
 * @param {(state: SetUpState) => boolean} isOn
 */
export function adminSwitch(admin, frame, words, isOn) {
  const { root, control, read } = drawInput({ name: "on", kind: "toggle", ...words });
  let awaited = 0;
  const draw = () => awaited || Object.assign(control, { checked: isOn(admin.state) });
  control.addEventListener("change", async () => {
    awaited += 1;
    await admin.change({ ...frame, on: read() });
    awaited -= 1;
    draw();
  });
  admin.watch(draw);
  return element("div", "settings", root);
}
