/** @import {Connection} from "../connection.mjs" */
import { drawButtons, sendTyped } from "../../widgets/index.mjs";
import { element, fill, form, submitButton } from "../parts/dom.mjs";
import { notify } from "../parts/toast.mjs";

/**
 * Adds a character by name. For the name of one who retired or was merged, it offers them back, or a new one.
 * @param {Connection} connection
 */
export function newCharacterForm(connection) {
  const name = element("input", { className: "grow", required: true, maxLength: 200, placeholder: "Name" });
  name.ariaLabel = "New character's name";
  const offer = element("div", { className: "namesakes", role: "status" });

  /**
   * @param {string} typed
   * @returns {Promise<Reply>}
   */
  async function send(typed) {
    const reply = await connection.ask({ type: "press", command: { type: "add_character", name: typed } });
    if (reply.code !== "former_name") return reply;
    const menu = await connection.query("menu", { menu: "namesakes", about: typed });
    if (!menu) return reply;
    fill(offer, element("p", "", reply.message), drawButtons(menu.buttons, connection.viewer, { onDone: () => fill(offer) }));
    return { ...reply, type: "noted" }; // the offer holds the name now, so it does not go back into the field
  }

  async function add() {
    const reply = await sendTyped(name, () => send(name.value.trim()));
    if (reply.type === "refused") notify(reply.message ?? "", "error");
  }
  return element("div", "new-character", form("inline", add, name, submitButton("Add a character")), offer);
}
