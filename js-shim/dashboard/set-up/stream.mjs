/** @import {Admin} from "./admin.mjs" */
import { aside, button, element, fill, panel } from "../parts/dom.mjs";
import { copyable } from "./copy.mjs";

/**
 * @param {Admin} admin
 * @param {string} campaign
 */
export function streamPanel(admin, campaign) {
  const shown = element("div", "stack");
  const offer = button("Make an overlay link", async () => {
    const made = await admin.connection.result({ type: "make_token", campaign, role: "viewer" });
    if (!made) return;
    const how = "In OBS, add a Browser source with this URL. A narrow one stacks the meters, and a wide one makes a row.";
    fill(shown, copyable("Overlay link", made.overlay), aside(how));
    await admin.refresh();
  });
  const about = aside("The party's meters alone on a clear background. It shows only what players may see.");
  return { root: panel("Streams", about, element("div", "", offer), shown) };
}
