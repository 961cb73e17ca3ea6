/** @import {Admin} from "./admin.mjs" */
import { aside, button, element, fill, make, panel } from "../parts/dom.mjs";
import { copyable } from "./copy.mjs";
import { adminSwitch } from "./switch.mjs";

/**
 * @param {Admin} admin
 * @param {string} campaign
 */
export function phonesPanel(admin, campaign) {
  const shown = element("div", "stack");
  const open = adminSwitch(
    admin,
    { type: "set_phones" },
    "Let phones on this network connect",
    "Your computer may ask to allow it through its firewall.",
  );
  const offer = element(
    "div",
    "",
    button("Make a viewer link", async () => {
      const made = await admin.connection.result({ type: "make_token", campaign, role: "viewer" });
      if (!made) return;
      const [first, ...others] = made.links;
      const local = !admin.state.phones.urls.length;
      fill(
        shown,
        local
          ? aside("This link works on this computer alone. For phones, turn on the switch and make another.")
          : make("img", "code-square", { src: made.code, alt: "QR code of the viewer link" }),
        copyable("Viewer link", first),
        others.length > 0 && aside("If a phone cannot open it, this computer has other addresses:"),
        ...others.map((/** @type {string} */ link, /** @type {number} */ index) =>
          copyable(`Link at address ${index + 2}`, link),
        ),
      );
      await admin.refresh();
    }),
  );

  function draw() {
    open.root.hidden = !admin.state.phones.can_switch;
    open.show(admin.state.phones.urls.length > 0);
  }
  const about = aside(
    "A viewer link shows the party and its history, live. It shows no DC, blind roll or NPC, and changes nothing.",
  );
  return { root: panel("Players' phones", about, open.root, offer, shown), draw };
}
