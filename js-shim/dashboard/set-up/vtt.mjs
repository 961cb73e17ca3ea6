/** @import {Connection} from "../connection.mjs" */
/** @import {Child} from "../parts/dom.mjs" */
/** @import {Row} from "../parts/row.mjs" */
/** @import {Admin} from "./admin.mjs" */
import { aside, button, download, element, fill, make, panel } from "../parts/dom.mjs";
import { refresher } from "../parts/throttle.mjs";
import { headline } from "../parts/row.mjs";
import { statusLine } from "../parts/toast.mjs";
import { linkTo } from "../route.mjs";
import { copyable } from "./copy.mjs";

const CHOSEN = "momentum-vtt";
const TABLES = { foundry: "Foundry VTT", roll20: "Roll20", dice: "Real dice" };

/** @param {string} vtt  the one that Set-up opens on */
export function rememberVtt(vtt) {
  localStorage.setItem(CHOSEN, vtt);
}

/**
 * From the shim to the first roll.
 * @param {Admin} admin
 * @param {Connection} table
 */
export function vttPanel(admin, table) {
  const { campaign, position: since = 0 } = table.welcome;
  const [steps, pairing, lamp] = [
    element("ol", "steps"),
    element("div", "stack"),
    make("p", "lamp", { role: "status" }),
  ];
  let arrived = "";

  fill(
    pairing,
    element(
      "div",
      "",
      button("Make a pairing string", async () => {
        const made = await admin.connection.result({ type: "make_token", campaign, role: "gm" });
        if (!made) return;
        fill(
          pairing,
          copyable("Pairing string", made.pairing),
          aside("It is shown only now, and lets its holder act as the GM."),
        );
        pairing.querySelector("button")?.focus();
        await admin.refresh();
      }),
    ),
  );

  function choose(/** @type {string} */ vtt) {
    rememberVtt(vtt);
    const party = make("a", "", { href: linkTo({ page: "party" }) }, "Party");
    const shim = vtt === "foundry" ? foundrySteps(admin, pairing) : roll20Steps(admin, pairing);
    const first =
      vtt === "dice"
        ? [
            step(
              "Add the characters",
              aside("There is nothing to install. Add them under ", party, ", and enter each roll there."),
            ),
          ]
        : shim;
    fill(steps, ...first, step("Roll for a player's character", lamp));
  }
  const chosen = localStorage.getItem(CHOSEN) ?? "foundry";
  const choices = Object.entries(TABLES).map(([vtt, name]) =>
    element(
      "label",
      "",
      make("input", "", { type: "radio", name: "vtt", checked: vtt === chosen, onchange: () => choose(vtt) }),
      name,
    ),
  );
  choose(chosen);

  function draw() {
    const paired = admin.state.tokens.some(
      (token) => token.campaign === campaign && token.role === "gm" && token.connected,
    );
    const text = arrived || (paired ? "Paired. Waiting for a roll…" : "Waiting for a roll…");
    if (lamp.textContent !== text) lamp.textContent = text;
    lamp.classList.toggle("lit", !!arrived);
  }

  async function listen() {
    /** @type {Row[]} */
    const rows = (!arrived && (await table.query("log", { limit: 10 }))?.rows) || [];
    const roll = rows.find(({ rolled, imported, position = 0 }) => rolled && !imported && position > since);
    if (roll) arrived = `It works. ${headline(roll)}`;
    draw();
  }
  const where = make("div", "segments", { role: "radiogroup", ariaLabel: "Where you play" }, ...choices);
  return { root: panel("Connect your table", where, steps), draw, listen: refresher(listen) };
}

/**
 * @param {string} title
 * @param {...Child} children
 */
function step(title, ...children) {
  return element("li", "", element("div", "stack", element("h3", "", title), ...children));
}

/**
 * @param {Admin} admin
 * @param {HTMLElement} pairing
 */
function foundrySteps(admin, pairing) {
  const { line, say } = statusLine();
  const folder = make("input", "", {
    hidden: true,
    ariaLabel: "Foundry's User Data Path",
    placeholder: "User Data Path, from Configure on Foundry's Setup screen",
    onkeydown: (/** @type {KeyboardEvent} */ { key }) => void (key === "Enter" && install.click()),
  });
  const install = button(
    "Install on this computer",
    async () => {
      const done = await admin.connection.result({ type: "install_shim", shim: "foundry", folder: folder.value }, say);
      folder.hidden = !!done;
      if (done) say(`Installed in ${done.folder}. Restart Foundry if it is running.`);
      else folder.focus();
    },
    "primary",
  );
  const byUrl = [
    aside("Or paste this into Install Module on Foundry's Setup screen, and Foundry will offer each update."),
    copyable("Manifest URL", new URL("foundry/module.json", location.href).href),
    aside("A hosted Foundry cannot reach your computer, so upload the zip there as a custom module."),
  ];
  return [
    step("Install the module", element("div", "inline", install, zipButton(admin, "foundry")), line, folder, ...byUrl),
    step("Turn it on", aside("In your world, open Manage Modules and turn on Momentum Bridge.")),
    step("Pair it", aside("Paste this into the Momentum panel in Foundry."), pairing),
  ];
}

/**
 * @param {Admin} admin
 * @param {HTMLElement} pairing
 */
function roll20Steps(admin, pairing) {
  const [{ line, say }, where] = [statusLine(), element("div", "contents")];
  const install = button(
    "Save it on this computer",
    async () => {
      const done = await admin.connection.result({ type: "install_shim", shim: "roll20" }, say);
      if (!done) return;
      say("Saved. Leave this folder where it is:");
      fill(where, copyable("Extension's folder", done.folder));
    },
    "primary",
  );
  const forFirefox = zipButton(admin, "roll20-firefox", "Download for Firefox");
  const address = element("code", "", "chrome://extensions");
  return [
    step(
      "Get the extension",
      aside("Only the GM needs it."),
      element("div", "inline", install, zipButton(admin, "roll20"), forFirefox),
      line,
      where,
    ),
    step(
      "Load it",
      aside(
        "In Chrome or Edge, open ",
        address,
        ", turn on Developer mode, press Load unpacked and choose that folder. A zip has to be unpacked first.",
      ),
      aside(
        "In Firefox, open ",
        element("code", "", "about:debugging"),
        ", choose This Firefox, press Load Temporary Add-on and choose its zip. It lasts until Firefox closes.",
      ),
    ),
    step(
      "Pair it",
      aside("In your Roll20 game, click the toolbar's puzzle piece, then Momentum Bridge, and paste this."),
      pairing,
    ),
  ];
}

/**
 * @param {Admin} admin
 * @param {string} shim
 * @param {string} [label]
 */
function zipButton(admin, shim, label = "Download as a zip") {
  return button(label, async () => {
    const zip = await admin.connection.result({ type: "download_shim", shim });
    if (zip) download(zip.name, new Blob([Uint8Array.from(atob(zip.data), (byte) => byte.charCodeAt(0))]));
  });
}
