// Starts in every Roll20 editor tab, and does nothing until the page shows that its user is the GM.
import { source, session } from "./roll20.mjs";
import { GmTab } from "./gm-tab.mjs";

// A character sheet or the chat in a window of its own borrows the game's objects.
const isPopout = /^\/editor\/(character|popout)/.test(location.pathname);
const ending = new AbortController();
/** @type {GmTab | undefined} */
let gmTab;

function poll() {
  // A reloaded or removed extension leaves this script behind, cut off from its worker.
  if (!chrome.runtime?.id) return ending.abort();
  const { game, gm, me } = session();
  if (game && gm && me && document.readyState !== "loading") gmTab ??= new GmTab(game, ending.signal);
  gmTab?.poll();
  setTimeout(poll, gmTab ? 1000 : 200);
}

chrome.runtime.onMessage.addListener((wanted, _sender, respond) => {
  if (wanted === "check") {
    void gmTab?.check.run().then(respond);
    return !!gmTab; // It answers later.
  }
  const { game, gm = false, replaying } = session();
  const newest = gmTab?.chat.newest;
  /** @type {import("../types.mjs").About} */
  const about = {
    game: isPopout ? undefined : game,
    gm,
    title: document.title.replace(/\s*\| Roll20$/, ""),
    source: source(),
    // Roll20's own clock where we have it, since this computer's may be wrong.
    since: newest && !replaying ? newest + 1 : Date.now(),
  };
  respond(about);
});
if (!isPopout) poll();
