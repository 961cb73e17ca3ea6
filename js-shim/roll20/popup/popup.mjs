/** @import {About, State} from "../types.mjs" */
import { inEachLanguage, language, say, sayCount, speak, toSay } from "../../link/catalogue.mjs";
import { parsePairing, refusal } from "../../link/index.mjs";
import { CheckBox, drawLight } from "../../widgets/index.mjs";
import { callWorker, lightActions } from "../calls.mjs";

const SOURCES = {
  feed: toSay("Rolls are read from Roll20's chat feed."),
  page: toSay("Rolls are read from the chat on the page. Commands must be whispered: /w gm !momentum"),
  none: toSay(
    "Roll20's chat cannot be read. No rolls are being counted. If the chat is in a window of its own, put it back. Otherwise reload the game, or import its chat archive after the session.",
  ),
};
const CHECK_QUESTION = toSay(
  "Check that Momentum Bridge works in this game? It whispers a roll and a command to you, which stay in the chat. No score changes.",
);
/** The page's fixed words, by the selector of their element. */
const LABELS = {
  "#pair label": toSay("Pairing string"),
  "#pair button": toSay("Pair"),
  "#lines legend": toSay("Tell the players in chat"),
  "[value=all] + span": toSay("Every change"),
  "[value=matters] + span": toSay("Changes that matter"),
  "[value=off] + span": toSay("Nothing"),
  "#unpair": toSay("Unpair this game"),
  "#keep": toSay("Stay paired"),
  "#sure": toSay("Delete and unpair"),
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
    return found.gm ? show(id, found.game, found) : advise(say("Only the GM needs this. You are a player in this game."));
  }
  advise(
    tabs.length
      ? say("Roll20 has not said which game this is. Let it finish loading, or reload it, and open this again.")
      : say("Open your Roll20 game as its GM, then open this again."),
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
  const run = async () => (await chrome.tabs.sendMessage(tab, "check").catch(() => undefined)) ?? refusal("no_tab", say("The game's tab did not answer. Reload it, and try again."));
  const check = new CheckBox(CHECK_QUESTION, run);
  byId("light").after(check.root);
  const worker = callWorker(game, {
    state(/** @type {State} */ { status, lines, language: spoken }) {
      speak(spoken ?? navigator.language);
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
  inEachLanguage(() => {
    document.documentElement.lang = language();
    for (const [selector, label] of Object.entries(LABELS)) document.querySelector(selector)?.replaceChildren(say(label));
    byId("source").textContent = say(SOURCES[found.source]);
  });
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
    byId("uncounted").textContent = sayCount(
      "{count} roll has not been counted yet. Unpairing deletes what waits.",
      "{count} rolls have not been counted yet. Unpairing deletes what waits.",
      waiting,
    );
    byId("ask").hidden = !waiting;
  }
  byId("unpair").addEventListener("click", () => void unpair(false));
  byId("sure").addEventListener("click", () => void unpair(true));
  byId("keep").addEventListener("click", () => (byId("ask").hidden = true));
}

speak(navigator.language);
void findGame();
