// Renaming, archiving and deleting the open campaign, and bringing back a deleted one.
/** @import {Admin, Listing} from "./admin.mjs" */
import { confirmed } from "../parts/dialog.mjs";
import { aside, button, drawList, element, make, onSubmit, panel } from "../parts/dom.mjs";
import { notify, statusLine } from "../parts/toast.mjs";
import { go } from "../route.mjs";

/**
 * @param {Admin} admin
 * @param {string} campaign
 */
export function campaignPanel(admin, campaign) {
  const { line, say } = statusLine();
  const name = make("input", "grow", { value: campaign, required: true, ariaLabel: "Campaign name" });
  const rename = element("form", "inline", name, element("button", "button", "Rename"));
  onSubmit(rename, async () => {
    const to = name.value.trim();
    if (await admin.change({ type: "rename_campaign", campaign, to }, say)) notify(`It is now “${to}”.`, "info");
  });

  const isArchived = () => admin.find(campaign)?.state === "archived";
  const setState = (/** @type {Listing["state"]} */ state) => admin.change({ type: "set_campaign_state", campaign, state }, say);
  const archive = button("", () => setState(isArchived() ? "active" : "archived"));
  const remove = button("Delete…", async () => {
    const consequence = "Its VTT and its viewers are cut off. You can bring it back under Deleted campaigns.";
    if (!(await confirmed(`Delete “${campaign}”?`, consequence, "Delete"))) return;
    if (await setState("deleted")) notify(`Deleted “${campaign}”.`, "info");
  });
  const about = aside();

  function draw() {
    archive.textContent = isArchived() ? "Unarchive" : "Archive";
    about.textContent = isArchived()
      ? "It is archived: it still works, from the end of the list of campaigns."
      : "A new name keeps every pairing and link. Archiving moves a finished campaign to the end of the list.";
  }
  return { root: panel("This campaign", about, rename, element("div", "inline", archive, remove), line), draw };
}

/**
 * Hidden while there are none.
 * @param {Admin} admin
 */
export function deletedPanel(admin) {
  const list = element("ul", "items");
  const root = panel("Deleted campaigns", list);

  function drawDeleted(/** @type {Listing} */ { name: campaign }) {
    const back = button("Bring back", async () => {
      if (await admin.change({ type: "set_campaign_state", campaign, state: "active" })) go({ campaign, page: "party" });
    });
    const erase = button("Erase…", async () => {
      const consequence = "Its entries are removed, and this cannot be taken back. Earlier backups still hold them.";
      if (await confirmed(`Erase “${campaign}” for good?`, consequence, "Erase")) {
        await admin.change({ type: "erase_campaign", campaign });
      }
    });
    back.ariaLabel = `Bring back ${campaign}`;
    erase.ariaLabel = `Erase ${campaign}`;
    return element("li", "", element("b", "", campaign), element("div", "inline", back, erase));
  }

  function draw() {
    const deleted = admin.state.listings.filter(({ state }) => state === "deleted");
    root.hidden = !deleted.length;
    drawList(list, deleted, ({ name }) => name, drawDeleted);
  }
  return { root, draw };
}
