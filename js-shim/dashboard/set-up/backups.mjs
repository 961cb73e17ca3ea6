/** @import {Viewer} from "../../widgets/viewer.mjs" */
/** @import {Admin, Backup} from "./admin.mjs" */
import { aside, button, download, drawList, element, make, panel } from "../parts/dom.mjs";
import { inFull } from "../parts/format.mjs";
import { statusLine } from "../parts/toast.mjs";
import { offerRestore } from "./restore.mjs";
import { MOST_BYTES, upload } from "./upload.mjs";

const FEW = 4; // backups shown until the GM asks for all

/**
 * The backups that the service keeps, and a way in for one from elsewhere.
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

  const picker = make("input", "", { type: "file", hidden: true, ariaLabel: "A backup or an export" });
  picker.addEventListener("change", async () => {
    const [file] = picker.files ?? [];
    if (file && (await send(admin, file, say))) await offerRestore(admin, { file: file.name, dropped: true }, file.name, say);
    picker.value = ""; // or choosing the same file again would do nothing
  });

  function drawBackup(/** @type {Backup} */ { name, made_at, kind, size }) {
    const made = inFull(made_at);
    const fetch = button("Download", () => downloadBackup(admin, name, say));
    const back = button("Restore…", () => offerRestore(admin, { file: name }, `the backup of ${made}`, say));
    fetch.ariaLabel = `Download the backup of ${made}, ${kind}`;
    back.ariaLabel = `Restore the backup of ${made}, ${kind}`;
    const label = element("div", "", element("b", "", made), aside(`${kind} · ${Math.ceil(size / 1024).toLocaleString()} KB`));
    return element("li", "", label, element("div", "inline", fetch, back));
  }

  function draw() {
    const { automatic, folder, kept } = admin.state.backups;
    const empty = !admin.state.listings.length;
    about.textContent = empty
      ? "Moving from another computer? Open its backup, or a campaign's export."
      : automatic
        ? "One is made for each day of play. Each holds every campaign, secret rolls too."
        : "Each holds every campaign, secret rolls too. PostgreSQL gets no automatic ones.";
    const place = kept.length ? `They are in ${folder}` : "";
    if (where.textContent !== place) where.textContent = place; // it may be selected
    save.hidden = empty;
    all.hidden = kept.length <= shown;
    drawList(list, kept.slice(0, shown), ({ name }) => name, drawBackup);
  }
  const buttons = element("div", "inline", save, button("Open a backup or an export…", () => picker.click()), picker);
  return { root: panel("Backups", about, buttons, line, list, all, where), draw };
}

/**
 * @param {Admin} admin
 * @param {File} file
 * @param {Viewer["notify"]} say
 */
async function send(admin, file, say) {
  if (file.size > MOST_BYTES) return say("That is larger than 1 GB; use `momentum revert` for it.", "error");
  try {
    return await upload(admin.connection, [{ path: file.name, file }], say);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    return say("The browser could not read that file.", "error");
  }
}

/**
 * @param {Admin} admin
 * @param {string} backup
 * @param {Viewer["notify"]} say
 */
async function downloadBackup(admin, backup, say) {
  const pieces = [];
  for (let offset = 0, more = true; more; ) {
    const piece = await admin.connection.result({ type: "download_backup", backup, offset }, say);
    if (!piece) return;
    const bytes = Uint8Array.from(atob(piece.data), (letter) => letter.charCodeAt(0));
    pieces.push(bytes);
    offset += bytes.length;
    more = piece.more;
  }
  download(`momentum-${backup}`, new Blob(pieces));
  say(`Saved momentum-${backup}.`, "info");
}
