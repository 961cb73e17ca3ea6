/** @import {Admin, Token} from "./admin.mjs" */
import { confirmed } from "../parts/dialog.mjs";
import { aside, button, drawList, element, panel } from "../parts/dom.mjs";
import { inFull } from "../parts/format.mjs";

/** @type {Record<string, string>} */
const NAMES = { gm: "Pairing string", viewer: "Viewer link", owner: "Dashboard sign-in" };

/**
 * Everything that opens this campaign.
 * @param {Admin} admin
 * @param {string} campaign
 */
export function tokensPanel(admin, campaign) {
  const list = element("ul", "items tokens");

  function drawToken(/** @type {Token} */ { id, role, made_at, connected, mine }) {
    const revoke = button("Revoke", async () => {
      const consequence = mine ? "This browser is signed out at once." : "Whoever uses it is cut off at once.";
      if (await confirmed(`Revoke this ${NAMES[role].toLowerCase()}?`, consequence, "Revoke")) {
        await admin.change({ type: "revoke_token", token: id });
      }
    });
    revoke.ariaLabel = `Revoke ${NAMES[role].toLowerCase()} ${id}`;
    const use = mine ? "this browser" : connected > 0 && "connected";
    const name = element("p", "", element("b", "", NAMES[role]), use && element("span", "tag live", use));
    return element("li", "", element("div", "", name, aside(`${id} · made ${inFull(made_at)}`)), revoke);
  }

  function draw() {
    const tokens = admin.state.tokens.filter((token) => token.campaign === campaign || token.role === "owner");
    drawList(list, tokens.toReversed(), ({ id }) => id, drawToken);
  }
  return { root: panel("Tokens", aside("Each of these opens this campaign until you revoke it."), list), draw };
}
