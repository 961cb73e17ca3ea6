// The service worker holds the token and the socket. Chrome stops it at will, so tabs reconnect and resend.
import { Game } from "./game.mjs";
import { loadRecord } from "./record.mjs";

const STAY_AWAKE_MS = 20_000;

/** @type {Map<string, Promise<Game>>} */
const games = new Map();

/** @param {string} id */
function gameFor(id) {
  const game = games.get(id) ?? loadRecord(id).then((record) => new Game(id, record));
  games.set(id, game);
  return game;
}

chrome.runtime.onConnect.addListener((port) => {
  const isPopup = port.sender?.origin === location.origin;
  const game = gameFor(port.name);
  void game.then((loaded) => loaded.enter(port, isPopup));
  port.onMessage.addListener(async (call) => (await game).receive(port, call));
  port.onDisconnect.addListener(async () => (await game).leave(port));
  // Firefox stops this script after 30 s without a call to an extension API, whatever the socket carries.
  const awake = setInterval(() => void chrome.runtime.getPlatformInfo(), STAY_AWAKE_MS);
  port.onDisconnect.addListener(() => clearInterval(awake));
});

/** Chrome runs content scripts only in pages that load after the extension has. */
async function joinOpenTabs() {
  const [{ matches }] = chrome.runtime.getManifest().content_scripts ?? [];
  for (const { id: tabId } of await chrome.tabs.query({ url: matches, discarded: false })) {
    if (tabId === undefined) continue;
    // Both do nothing the second time.
    chrome.scripting
      .executeScript({ target: { tabId }, files: ["tap.js"], world: "MAIN" })
      .then(() => chrome.scripting.executeScript({ target: { tabId }, files: ["load.js"] }))
      .catch((error) => console.warn("Momentum Bridge could not join a tab.", error));
  }
}

void joinOpenTabs();
// Keeps the token from our own content script too. Firefox, and Chrome before 140, have no such switch here.
chrome.storage.local.setAccessLevel?.({ accessLevel: "TRUSTED_CONTEXTS" }).catch(() => {});
