/** @import {Viewer} from "../../widgets/viewer.mjs" */
/** @import {Connection} from "../connection.mjs" */
/** @typedef {{path: string, file: File}} Dropped */

export const MOST_BYTES = 2 ** 30;
const PIECE = 2 ** 20; // well inside a frame, even in base64

/**
 * Sends files to the service, in place of any sent before. False once `say` has said why not.
 * It throws a `DOMException` for a file that the browser cannot read.
 * @param {Connection} admin
 * @param {Dropped[]} files
 * @param {Viewer["notify"]} say
 */
export async function upload(admin, files, say) {
  if ((await admin.result({ type: "start_drop" }, say)) === undefined) return false;
  const size = sizeOf(files);
  let sent = 0;
  for (const { path, file } of files) {
    for (let offset = 0; offset < (file.size || 1); offset += PIECE) {
      say(`Reading… ${Math.round((100 * sent) / (size || 1))}%`, "info");
      const piece = file.slice(offset, offset + PIECE);
      const frame = { type: "drop_piece", file: path, offset, data: await base64(piece) };
      if ((await admin.result(frame, say)) === undefined) return false;
      sent += piece.size;
    }
  }
  return true;
}

/** @param {Dropped[]} files */
export function sizeOf(files) {
  return files.reduce((sum, { file }) => sum + file.size, 0);
}

/**
 * @param {Blob} piece
 * @returns {Promise<string>}
 */
function base64(piece) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(piece);
  });
}
