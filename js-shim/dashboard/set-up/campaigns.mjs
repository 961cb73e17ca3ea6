// Renaming, archiving and deleting the open campaign, and bringing back a deleted one.
/** @import {Admin} from "./admin.mjs" */
import { confirmed } from "../parts/dialog.mjs";
import { aside, button, drawList, element, form, inline, panel, submitButton } from "../parts/dom.mjs";
import { notify, statusLine } from "../parts/toast.mjs";
import { go } from "../route.mjs";

/**
 * @param {Admin} admin
 * @param {string} campaign
 */
export function campaignPanel(admin, campaign) {
  const [about, { line, say }] = [aside(), statusLine()];
  const name = element("input", { className: "grow", value: campaign, required: true, ariaLabel: "Campaign name" });
  async function rename() {
    const to = name.value.trim();
    if (await admin.change({ type: "rename_campaign", campaign, to }, say)) notify(`It is now “${to}”.`);
  }

  const isArchived = () => admin.find(campaign)?.state === "archived";
  const setState = (/** @type {Listing["state"]} */ state) => admin.change({ type: "set_campaign_state", campaign, state }, say);
  const archive = button("", () => setState(isArchived() ? "active" : "archived"));
  const remove = button("Delete…", async () => {
    const consequence = "Its VTT and its viewers are cut off. You can bring it back under Deleted campaigns.";
    if (!(await confirmed(`Delete “${campaign}”?`, consequence, "Delete"))) return;
    if (await setState("deleted")) notify(`Deleted “${campaign}”.`);
  });

  admin.watch(() => {
    archive.textContent = isArchived() ? "Unarchive" : "Archive";
    about.textContent = isArchived()
      ? "It is archived: it still works, from the end of the list of campaigns."
      : "A new name keeps every pairing and link. Archiving moves a finished campaign to the end of the list.";
  });
  const renaming = form("inline", rename, name, submitButton("Rename"));
  return panel("This campaign", about, renaming, inline(archive, remove), line);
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
    return element("li", "", element("b", "", campaign), inline(back, erase));
  }

  admin.watch(() => {
    const deleted = admin.state.listings.filter(({ state }) => state === "deleted");
    root.hidden = !deleted.length;
    drawList(list, deleted, ({ name }) => name, drawDeleted);
  });
  return root;
}
