// Files on their way to and from the service, which sends and takes them in base64.
/** @import {Notify} from "../../widgets/viewer.mjs" */
/** @import {Admin} from "./admin.mjs" */
/** @typedef {{path: string, file: File}} ChosenFile */
import { button, element } from "../parts/dom.mjs";

const MOST_BYTES = 2 ** 30;
const PIECE = 2 ** 20; // well inside a frame, even in base64

/**
 * A button and the hidden file input that it opens.
 * @param {string} label
 * @param {Partial<HTMLInputElement>} properties
 * @param {(files: ChosenFile[]) => Promise<unknown>} chosen
 */
export function filePicker(label, properties, chosen) {
  const input = element("input", { type: "file", hidden: true, ...properties });
  input.addEventListener("change", async () => {
    await chosen([...(input.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file })));
    input.value = ""; // or choosing the same file again would do nothing
  });
  return [button(label, () => input.click()), input];
}

/**
 * Sends files to the service, in place of any sent before. Resolves with true, or else `say` has said why not.
 * @param {Admin} admin
 * @param {ChosenFile[]} files
 * @param {Notify} say
 * @param {{tooLarge: string, unreadable: string}} problems  what to say in each case
 */
export async function upload(admin, files, say, problems) {
  const size = files.reduce((sum, { file }) => sum + file.size, 0);
  if (size > MOST_BYTES) return say(problems.tooLarge, "error");
  if ((await admin.request({ type: "start_drop" }, say)) === undefined) return false;
  let sent = 0;
  for (const { path, file } of files) {
    for (let offset = 0; offset < (file.size || 1); offset += PIECE) {
      say(`Reading… ${Math.round((100 * sent) / (size || 1))}%`);
      const piece = file.slice(offset, offset + PIECE);
      const data = await toBase64(piece);
      if (data === null) return say(problems.unreadable, "error");
      if ((await admin.request({ type: "drop_piece", file: path, offset, data }, say)) === undefined) return false;
      sent += piece.size;
    }
  }
  return true;
}

/**
 * @param {Blob} piece
 * @returns {Promise<string | null>} null if the browser cannot read it
 */
function toBase64(piece) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.error ? null : (String(reader.result).split(",")[1] ?? ""));
    reader.readAsDataURL(piece);
  });
}

/** @param {string} data */
export const fromBase64 = (data) => new Blob([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))]);
