/** @import {Notify} from "../../widgets/viewer.mjs" */
/** @import {Admin} from "./admin.mjs" */
/** @import {ChosenFile} from "./files.mjs" */
import { element, inline } from "../parts/dom.mjs";
import { filePicker, upload } from "./files.mjs";

const DEEPEST = 5; // folders, from Foundry's user data down to a world's chat
// A world's folder is mostly maps and music.
const OF_THE_CHAT = /(^|\/)(world\.json|(messages|chat|actors|users|data\/scenes)(\.db|\/[^/]+))$/;
const PROBLEMS = {
  noChat: "That holds no chat. For Foundry, give the world's folder, Data/worlds/NAME.",
  tooLarge: "That is larger than 1 GB. Drop the world's folder: only its chat is read.",
  unreadable: "The browser could not read that. If Foundry has the world open, close it and try again.",
};

// A file that misses the page's drop zone would otherwise be opened in its place.
for (const name of ["dragover", "drop"]) addEventListener(name, (event) => event.preventDefault());

/**
 * Where saved chats are dropped or chosen. They go to the service as one chat, and another drop meanwhile is ignored.
 * @param {Admin} admin
 * @param {Notify} say  shows progress and problems
 * @param {{start: () => void, read: (chat: ChatSummary) => unknown}} on  `read` gets what the service found in it
 * @returns the zone's element, and `listen`, which makes a whole panel take the drop
 */
export function chatDropZone(admin, say, on) {
  const root = element(
    "div",
    "drop",
    element("p", "", "Drop a Foundry world (its folder or a zip) or a saved Roll20 chat archive here."),
    inline(
      ...filePicker("Choose a file…", { multiple: true, ariaLabel: "Saved chat" }, take),
      ...filePicker("Choose a folder…", { webkitdirectory: true, ariaLabel: "World folder" }, take),
    ),
  );
  let reading = false;

  async function take(/** @type {Promise<ChosenFile[]> | ChosenFile[]} */ files) {
    if (reading) return;
    reading = true;
    on.start();
    try {
      await send((await files).filter(({ path }) => !path.includes("/") || OF_THE_CHAT.test(path)));
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
      say(PROBLEMS.unreadable, "error");
    } finally {
      reading = false;
    }
  }

  async function send(/** @type {ChosenFile[]} */ files) {
    if (!files.length) return say(PROBLEMS.noChat, "error");
    if (!(await upload(admin, files, say, PROBLEMS))) return;
    say("Counting the rolls…");
    const tops = [...new Set(files.map(({ path }) => path.split("/")[0]))];
    const actors = tops.length > 1 ? tops.find((name) => /actor/i.test(name)) : undefined;
    const chat = await admin.request({ type: "read_drop", chat: tops.filter((name) => name !== actors), actors }, say);
    if (chat) await on.read(chat);
  }

  function listen(/** @type {HTMLElement} */ panel) {
    for (const name of ["dragover", "dragleave", "drop"]) {
      panel.addEventListener(name, () => root.classList.toggle("over", name === "dragover"));
    }
    panel.addEventListener("drop", ({ dataTransfer }) => dataTransfer && take(droppedFiles(dataTransfer)));
  }
  return { root, listen };
}

/** @param {DataTransfer} transfer */
async function droppedFiles(transfer) {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry());
  const folders = entries.filter((entry) => !!entry).filter(({ isDirectory }) => isDirectory);
  const loose = [...transfer.files].filter((file) => !folders.some(({ name }) => name === file.name));
  const within = await Promise.all(folders.map((folder) => filesIn(folder, DEEPEST)));
  return [...within.flat(), ...loose.map((file) => ({ path: file.name, file }))];
}

/**
 * @param {FileSystemEntry} entry
 * @param {number} depth
 * @returns {Promise<ChosenFile[]>}
 */
async function filesIn(entry, depth) {
  const path = entry.fullPath.slice(1);
  if (entry.isFile) {
    if (!OF_THE_CHAT.test(path)) return [];
    const file = new Promise((got, failed) => /** @type {FileSystemFileEntry} */ (entry).file(got, failed));
    return [{ path, file: await file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  while (depth >= 0) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((got, failed) => reader.readEntries(got, failed));
    if (!some.length) break;
    for (const each of some) found.push(...(await filesIn(each, depth - 1)));
  }
  return found;
}
