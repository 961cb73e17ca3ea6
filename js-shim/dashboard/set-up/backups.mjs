/** @import {Notify} from "../../widgets/viewer.mjs" */
/** @import {Admin} from "./admin.mjs" */
import { aside, button, download, drawList, element, inline, panel, setText } from "../parts/dom.mjs";
import { inFull } from "../parts/format.mjs";
import { statusLine } from "../parts/toast.mjs";
import { filePicker, fromBase64, upload } from "./files.mjs";
import { offerRestore } from "./restore.mjs";

const FEW = 4; // backups shown until the GM asks for all
const PROBLEMS = {
  tooLarge: "That is larger than 1 GB; use `momentum revert` for it.",
  unreadable: "The browser could not read that file.",
};

/**
 * The backups that the service keeps, and a button that opens one from elsewhere.
 * @param {Admin} admin
 */
export function backupsPanel(admin) {
  const [list, about, where, { line, say }] = [element("ul", "items"), aside(), aside(), statusLine()];
  let shown = FEW;
  const all = button("Show all", () => ((shown = Infinity), draw()), "bare");
  const save = button("Back up now", async () => {
    say("Backing up…");
    if (await admin.change({ type: "save_backup" }, say)) say("Backed up. Download it to keep a copy elsewhere.");
  });
  const picker = filePicker("Open a backup or an export…", { ariaLabel: "A backup or an export" }, async (files) => {
    const file = files[0]?.path;
    if (!file || !(await upload(admin, files, say, PROBLEMS))) return;
    await offerRestore(admin, { file, dropped: true }, file, say);
  });

  function drawBackup(/** @type {BackupInfo} */ { name, made_at, kind, size }) {
    const title = `the backup of ${inFull(made_at)}`;
    const restore = () => offerRestore(admin, { file: name }, title, say);
    const buttons = inline(
      button("Download", () => downloadBackup(admin, name, say), { ariaLabel: `Download ${title}, ${kind}` }),
      button("Restore…", restore, { ariaLabel: `Restore ${title}, ${kind}` }),
    );
    const details = aside(`${kind} · ${Math.ceil(size / 1024).toLocaleString()} KB`);
    return element("li", "", element("div", "", element("b", "", inFull(made_at)), details), buttons);
  }

  function draw() {
    const { automatic, folder, kept } = admin.state.backups;
    const empty = !admin.state.listings.length;
    about.textContent = empty
      ? "Moving from another computer? Open its backup, or a campaign's export."
      : automatic
        ? "One is made for each day of play. Each holds every campaign, secret rolls too."
        : "Each holds every campaign, secret rolls too. PostgreSQL gets no automatic ones.";
    setText(where, kept.length ? `They are in ${folder}` : "");
    save.hidden = empty;
    all.hidden = kept.length <= shown;
    drawList(list, kept.slice(0, shown), ({ name }) => name, drawBackup);
  }
  admin.watch(draw);
  return panel("Backups", about, inline(save, ...picker), line, list, all, where);
}

/**
 * @param {Admin} admin
 * @param {string} backup
 * @param {Notify} say
 */
async function downloadBackup(admin, backup, say) {
  let [whole, more] = [new Blob(), true];
  while (more) {
    const piece = await admin.request({ type: "download_backup", backup, offset: whole.size }, say);
    if (!piece) return;
    whole = new Blob([whole, fromBase64(piece.data)]);
    more = piece.more;
  }
  download(`momentum-${backup}`, whole);
  say(`Saved momentum-${backup}.`);
}
