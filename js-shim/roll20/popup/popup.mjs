/** @import {About, State} from "../types.mjs" */
import { parsePairing, refusal } from "../../link/index.mjs";
import { CheckBox, WORDS, drawLight } from "../../widgets/index.mjs";
import { callWorker, lightActions } from "../calls.mjs";

const SOURCES = {
  feed: "Rolls are read from Roll20's chat feed.",
  page: "Rolls are read from the chat on the page. Commands must be whispered: /w gm !momentum",
  none: `${WORDS.blind}. ${WORDS.blindHelp}`,
};

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const field = /** @type {HTMLInputElement} */ (byId("pairing"));

/** @type {(tab: number) => Promise<About | undefined>} */
const about = (tab) => chrome.tabs.sendMessage(tab, "about").catch(() => undefined);

/** The game in front, or else the one that was looked at last. */
async function findGame() {
  const [{ matches }] = chrome.runtime.getManifest().content_scripts ?? [];
  const tabs = await chrome.tabs.query({ url: matches });
  const front = await chrome.tabs.query({ url: matches, active: true, currentWindow: true });
  for (const { id = 0 } of [...front, ...tabs.sort((a, b) => (b.lastAccessed ?? 0) - (a.lastAccessed ?? 0))]) {
    const found = await about(id);
    if (!found?.game) continue;
    return found.gm ? show(id, found.game, found) : advise("Only the GM needs this. You are a player in this game.");
  }
  advise(
    tabs.length
      ? "Roll20 has not said which game this is. Let it finish loading, or reload it, and open this again."
      : "Open your Roll20 game as its GM, then open this again.",
  );
}

/** @param {string} text */
function advise(text) {
  Object.assign(byId("advice"), { textContent: text, hidden: false });
}

/**
 * @param {number} tab
 * @param {string} game
 * @param {About} found
 */
function show(tab, game, found) {
  const light = (/** @type {State["status"]} */ status) => {
    const { retry, ...others } = lightActions(worker);
    byId("light").replaceChildren(drawLight(status, status.state === "offline" ? { retry, ...others } : others));
  };
  const run = async () => (await chrome.tabs.sendMessage(tab, "check").catch(() => undefined)) ?? refusal("offline", WORDS.checkNoTab);
  const check = new CheckBox(WORDS.checkWhispers, run);
  byId("light").after(check.root);
  const worker = callWorker(game, {
    state(/** @type {State} */ { status, lines }) {
      light(status);
      byId("game").hidden = false;
      check.root.hidden = status.state !== "connected";
      byId("pair").hidden = status.state === "connected";
      byId("lines").hidden = byId("unpair").hidden = status.state === "unpaired";
      for (const choice of byId("lines").querySelectorAll("input")) choice.checked = choice.value === lines;
      if (status.state === "unpaired") field.focus();
    },
  });
  byId("title").textContent = found.title;
  byId("source").textContent = SOURCES[found.source];
  byId("pair").addEventListener("submit", async (event) => {
    event.preventDefault();
    const pairing = field.value;
    if (!parsePairing(pairing)) return light({ state: "mispaired" });
    field.value = "";
    check.offer();
    await worker.call("pair", { pairing, since: ((await about(tab)) ?? found).since });
  });
  byId("lines").addEventListener("change", ({ target }) => {
    void worker.call("setLines", /** @type {HTMLInputElement} */ (target).value);
  });
  async function unpair(/** @type {boolean} */ sure) {
    const waiting = await worker.call("unpair", sure);
    const rolls = waiting === 1 ? "1 roll has" : `${waiting} rolls have`;
    byId("uncounted").textContent = `${rolls} not been counted yet. Unpairing deletes what waits.`;
    byId("ask").hidden = !waiting;
  }
  byId("unpair").addEventListener("click", () => void unpair(false));
  byId("sure").addEventListener("click", () => void unpair(true));
  byId("keep").addEventListener("click", () => (byId("ask").hidden = true));
}

void findGame();
