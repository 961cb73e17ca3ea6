/** @import {Connection} from "../connection.mjs" */
import { setText } from "../parts/dom.mjs";

const LOOK_MS = 4000;
const WHAT_TO_DO = "Put that right, and press Back up now under Set-up.";

/**
 * Says above every page that an automatic backup has failed, until one succeeds.
 * @param {() => Connection | undefined} owner  the connection to Set-up, while the machine's owner is signed in
 */
export function showBackupFailures(owner) {
  const banner = /** @type {HTMLElement} */ (document.getElementById("backup-failed"));
  let asking = false;
  setInterval(async () => {
    const connection = owner();
    if (!connection) return setText(banner, "");
    if (asking || connection.status.state !== "connected") return;
    asking = true;
    const reply = await connection.send({ type: "get_backup_failure" }, () => {});
    asking = false;
    if (reply) setText(banner, reply.result ? `${reply.result} ${WHAT_TO_DO}` : "");
  }, LOOK_MS);
}
