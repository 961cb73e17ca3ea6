/** @import {Child} from "../../widgets/dom.mjs" */
/** @import {Connection} from "../connection.mjs" */
/** @import {Admin} from "./admin.mjs" */
/** @typedef {(admin: Admin, pairing: HTMLElement) => HTMLElement[]} Steps  What to do before the first roll. */
import { copyable } from "../parts/copy.mjs";
import { aside, button, download, element, fill, inline, panel, setText, stack } from "../parts/dom.mjs";
import { headline } from "../parts/row.mjs";
import { refresher } from "../parts/throttle.mjs";
import { statusLine } from "../parts/toast.mjs";
import { linkTo } from "../route.mjs";
import { fromBase64 } from "./files.mjs";
import { tokenButton } from "./tokens.mjs";

const VTT_KEY = "momentum-vtt";
/** @type {Record<string, {name: string, steps: Steps}>} */
const VTTS = {
  foundry: { name: "Foundry VTT", steps: foundrySteps },
  roll20: { name: "Roll20", steps: roll20Steps },
  dice: { name: "Real dice", steps: diceSteps },
};

/** @param {string} vtt  the one that Set-up opens on */
export function rememberVtt(vtt) {
  localStorage.setItem(VTT_KEY, vtt);
}

/**
 * The steps from installing a shim to the first roll.
 * @param {Admin} admin
 * @param {Connection} connection
 */
export function vttPanel(admin, connection) {
  const { campaign, position: since = 0 } = connection.welcome;
  const [steps, lamp] = [element("ol", "steps"), element("p", { className: "lamp", role: "status" })];
  const pairing = stack(
    tokenButton(admin, "Make a pairing string", { campaign, role: "gm" }, (made) => {
      const warning = aside("It is shown only now, and lets its holder act as the GM.");
      fill(pairing, copyable("Pairing string", made.pairing), warning);
      pairing.querySelector("button")?.focus();
    }),
  );
  /** @type {Row | undefined} */
  let firstRoll;

  function choose(/** @type {string} */ vtt) {
    rememberVtt(vtt);
    fill(steps, ...(VTTS[vtt] ?? VTTS.foundry).steps(admin, pairing), step("Roll for a player's character", lamp));
  }
  const chosen = localStorage.getItem(VTT_KEY) ?? "foundry";
  const choices = Object.entries(VTTS).map(([vtt, { name }]) => {
    const radio = element("input", { type: "radio", name: "vtt", checked: vtt === chosen, onchange: () => choose(vtt) });
    return element("label", "", radio, name);
  });
  choose(chosen);

  function drawLamp() {
    const paired = admin.state.tokens.some((each) => each.campaign === campaign && each.role === "gm" && each.connected);
    const waiting = paired ? "Paired. Waiting for a roll…" : "Waiting for a roll…";
    setText(lamp, firstRoll ? `It works. ${headline(firstRoll)}` : waiting);
    lamp.classList.toggle("lit", !!firstRoll);
  }
  admin.watch(drawLamp);

  const refresh = refresher(async () => {
    const isNewRoll = (/** @type {Row} */ { rolled, imported, position = 0 }) => rolled && !imported && position > since;
    firstRoll ??= (await connection.query("log", { limit: 10 }))?.rows.find(isNewRoll);
    drawLamp();
  });
  void refresh();
  const where = element("div", { className: "segments", role: "radiogroup", ariaLabel: "Where you play" }, ...choices);
  return { root: panel("Connect your table", where, steps), refresh };
}

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
const step = (title, ...children) => element("li", "", stack(element("h3", "", title), ...children));

/** @type {Steps} */
function diceSteps() {
  const party = element("a", { href: linkTo({ page: "party" }) }, "Party");
  const how = aside("There is nothing to install. Add them under ", party, ", and enter each roll there.");
  return [step("Add the characters", how)];
}

/** @type {Steps} */
function foundrySteps(admin, pairing) {
  const { line, say } = statusLine();
  const folder = element("input", {
    hidden: true,
    ariaLabel: "Foundry's User Data Path",
    placeholder: "User Data Path, from Configure on Foundry's Setup screen",
    onkeydown: (/** @type {KeyboardEvent} */ { key }) => void (key === "Enter" && installButton.click()),
  });
  async function install() {
    const done = await admin.request({ type: "install_shim", shim: "foundry", folder: folder.value }, say);
    folder.hidden = !!done;
    if (done) say(`Installed in ${done.folder}. Restart Foundry if it is running.`);
    else folder.focus();
  }
  const installButton = button("Install on this computer", install, "primary");
  const byUrl = [
    aside("Or paste this into Install Module on Foundry's Setup screen, and Foundry will offer each update."),
    copyable("Manifest URL", new URL("foundry/module.json", location.href).href),
    aside("A hosted Foundry cannot reach your computer, so upload the zip there as a custom module."),
  ];
  return [
    step("Install the module", inline(installButton, zipButton(admin, "foundry")), line, folder, ...byUrl),
    step("Turn it on", aside("In your world, open Manage Modules and turn on Momentum Bridge.")),
    step("Pair it", aside("Paste this into the Momentum panel in Foundry."), pairing),
  ];
}

/** @type {Steps} */
function roll20Steps(admin, pairing) {
  const [{ line, say }, where] = [statusLine(), element("div", "contents")];
  async function install() {
    const done = await admin.request({ type: "install_shim", shim: "roll20" }, say);
    if (!done) return;
    say("Saved. Leave this folder where it is:");
    fill(where, copyable("Extension's folder", done.folder));
  }
  const buttons = inline(
    button("Save it on this computer", install, "primary"),
    zipButton(admin, "roll20"),
    zipButton(admin, "roll20-firefox", "Download for Firefox"),
  );
  const inChrome = aside(
    "In Chrome or Edge, open ",
    element("code", "", "chrome://extensions"),
    ", turn on Developer mode, press Load unpacked and choose that folder. A zip has to be unpacked first.",
    " Leave Developer mode on, or the browser turns the extension off.",
  );
  const inFirefox = aside(
    "In Firefox, open ",
    element("code", "", "about:debugging"),
    ", choose This Firefox, press Load Temporary Add-on and choose its zip. It lasts until Firefox closes.",
  );
  const howToPair = "In your Roll20 game, click the toolbar's puzzle piece, then Momentum Bridge, and paste this.";
  return [
    step("Get the extension", aside("Only the GM needs it."), buttons, line, where),
    step("Load it", inChrome, inFirefox),
    step("Pair it", aside(howToPair), pairing),
  ];
}

/**
 * @param {Admin} admin
 * @param {string} shim
 * @param {string} [label]
 */
function zipButton(admin, shim, label = "Download as a zip") {
  return button(label, async () => {
    const zip = await admin.request({ type: "download_shim", shim });
    if (zip) download(zip.name, fromBase64(zip.data));
  });
}
