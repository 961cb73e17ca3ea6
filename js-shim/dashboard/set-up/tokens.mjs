// The panels that make, list and revoke the tokens that open a campaign.
/** @import {Admin} from "./admin.mjs" */
/** @typedef {(admin: Admin, campaign: string) => HTMLElement} Panel */
import { copyable } from "../parts/copy.mjs";
import { confirmed } from "../parts/dialog.mjs";
import { aside, button, drawList, element, fill, panel, stack } from "../parts/dom.mjs";
import { inFull } from "../parts/format.mjs";
import { adminSwitch } from "./switch.mjs";

const NAMES = { gm: "Pairing string", viewer: "Viewer link", owner: "Dashboard sign-in" };

/**
 * A button that makes a token. The service gives a token out only this once.
 * @param {Admin} admin
 * @param {string} label
 * @param {{campaign?: string, role: "gm" | "viewer", overlay?: boolean}} wanted
 * @param {(made: Required<NewToken>) => void} show
 */
export function tokenButton(admin, label, wanted, show) {
  const make = button(label, async () => {
    const made = await admin.request({ type: "make_token", ...wanted });
    if (!made) return;
    show(/** @type {Required<NewToken>} */ (made));
    await admin.refresh();
  });
  return element("div", "", make);
}

/** @type {Panel} */
export function phonesPanel(admin, campaign) {
  const shown = stack();
  const help = "Your computer may ask to allow it through its firewall.";
  const words = { label: "Let phones on this network connect", help };
  const open = adminSwitch(admin, { type: "set_phones" }, words, ({ phones }) => phones.urls.length > 0);
  admin.watch(() => (open.hidden = !admin.state.phones.can_switch));
  const offer = tokenButton(admin, "Make a viewer link", { campaign, role: "viewer" }, ({ code, links }) =>
    fill(
      shown,
      admin.state.phones.urls.length
        ? element("img", { className: "qr-code", src: code, alt: "QR code of the viewer link" })
        : aside("This link works on this computer alone. For phones, turn on the switch and make another."),
      copyable("Viewer link", links[0]),
      links.length > 1 && aside("If a phone cannot open it, this computer has other addresses:"),
      ...links.slice(1).map((link, index) => copyable(`Link at address ${index + 2}`, link)),
    ),
  );
  const about = aside(
    "A viewer link shows the party and its history, live. It shows no DC, blind roll or NPC, and changes nothing.",
  );
  return panel("Players' phones", about, open, offer, shown);
}

/** @type {Panel} */
export function streamPanel(admin, campaign) {
  const shown = stack();
  const how = "In OBS, add a Browser source with this URL. A narrow one stacks the meters, and a wide one makes a row.";
  const offer = tokenButton(admin, "Make an overlay link", { campaign, role: "viewer", overlay: true }, ({ overlay }) =>
    fill(shown, copyable("Overlay link", overlay), aside(how)),
  );
  const about = aside("The party's meters alone on a clear background. It shows only what players may see.");
  return panel("Streams", about, offer, shown);
}

/** @type {Panel} Everything that opens this campaign. */
export function tokensPanel(admin, campaign) {
  const list = element("ul", "items tokens");

  function drawToken(/** @type {Token} */ { id, role, overlay, made_at, connected, mine }) {
    const kind = overlay ? "Overlay link" : NAMES[role];
    const revoke = button("Revoke", async () => {
      const consequence = mine ? "This browser is signed out at once." : "Whoever uses it is cut off at once.";
      if (await confirmed(`Revoke this ${kind.toLowerCase()}?`, consequence, "Revoke")) {
        await admin.change({ type: "revoke_token", token: id });
      }
    });
    revoke.ariaLabel = `Revoke ${kind.toLowerCase()} ${id}`;
    const use = mine ? "this browser" : connected > 0 && "connected";
    const name = element("p", "", element("b", "", kind), use && element("span", "tag live", use));
    return element("li", "", element("div", "", name, aside(`${id} · made ${inFull(made_at)}`)), revoke);
  }

  admin.watch(() => {
    const tokens = admin.state.tokens.filter((token) => token.campaign === campaign || token.role === "owner");
    drawList(list, tokens.toReversed(), ({ id }) => id, drawToken);
  });
  return panel("Tokens", aside("Each of these opens this campaign until you revoke it."), list);
}
