/** @import {Viewer} from "../../widgets/viewer.mjs" */
/** @import {Connection} from "../connection.mjs" */
/** @import {Dropped} from "./upload.mjs" */
import { MOST_BYTES, sizeOf, upload } from "./upload.mjs";

const DEEPEST = 5; // folders, from Foundry's user data down to a world's chat
// A world's folder is mostly maps and music.
const OF_THE_CHAT = /(^|\/)(world\.json|(messages|chat|actors|users)(\.db|\/[^/]+))$/;

/**
 * @param {HTMLInputElement} picker
 * @returns {Dropped[]}
 */
export function chosenFiles(picker) {
  return [...(picker.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
}

/**
 * @param {DataTransfer} transfer
 * @returns {Promise<Dropped[]>}
 */
export async function droppedFiles(transfer) {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry());
  const folders = entries.filter((entry) => !!entry).filter(({ isDirectory }) => isDirectory);
  const loose = [...transfer.files].filter((file) => !folders.some(({ name }) => name === file.name));
  const within = await Promise.all(folders.map((folder) => filesIn(folder, DEEPEST)));
  return [...within.flat(), ...loose.map((file) => ({ path: file.name, file }))];
}

/**
 * @param {FileSystemEntry} entry
 * @param {number} depth
 * @returns {Promise<Dropped[]>}
 */
async function filesIn(entry, depth) {
  const path = entry.fullPath.slice(1);
  if (entry.isFile) {
    if (!OF_THE_CHAT.test(path)) return [];
    return [
      { path, file: await new Promise((got, failed) => /** @type {FileSystemFileEntry} */ (entry).file(got, failed)) },
    ];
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

/**
 * Sends chats to the service as one, and returns what it found there, or undefined once `say` has said why not.
 * @param {Connection} admin
 * @param {Promise<Dropped[]> | Dropped[]} dropped
 * @param {Viewer["notify"]} say
 */
export async function sendChat(admin, dropped, say) {
  try {
    const files = (await dropped).filter(({ path }) => !path.includes("/") || OF_THE_CHAT.test(path));
    if (!files.length)
      return say("That holds no chat. For Foundry, give the world's folder, Data/worlds/NAME.", "error");
    if (sizeOf(files) > MOST_BYTES)
      return say("That is larger than 1 GB. Drop the world's folder: only its chat is read.", "error");
    if (!(await upload(admin, files, say))) return;
    say("Counting the rolls…", "info");
    const tops = [...new Set(files.map(({ path }) => path.split("/")[0]))];
    const actors = tops.length > 1 ? tops.find((name) => /actor/i.test(name)) : undefined;
    return await admin.result({ type: "read_drop", chat: tops.filter((name) => name !== actors), actors }, say);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    return say("The browser could not read that. If Foundry has the world open, close it and try again.", "error");
  }
}
