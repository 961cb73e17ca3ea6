// The probes of Foundry itself: its page, keys, socket and hooks.
/** @import {Probes} from "../../widgets/check/probes.mjs" */
/** @import {TestTable} from "./test-table.mjs" */
import { say } from "../../link/catalogue.mjs";
import { eventually, placeOf, stacksAt } from "../../widgets/index.mjs";
import { diceInTheAir } from "../chat/dice.mjs";
import { canSendPrivately, listen, send } from "../windows/socket.mjs";
import { ID } from "../words.mjs";

const PLACES = {
  scenes: "#scene-navigation li, #navigation li",
  tools: "#scene-controls li, #controls li",
  sidebar: "#sidebar",
  hotbar: "#hotbar",
  players: "#players",
};

/** @type {Set<string>} The users whose browsers have answered this window. */
const answered = new Set();
listen("knock", (_packet, sender) => sender.isGM && send("present", {}, [sender.id]));
listen("present", (_packet, sender) => answered.add(sender.id));

/** @type {Probes<TestTable>} */
export const INTERFACE = {
  panel: () => placeOf(document.getElementById(ID), PLACES),

  keys() {
    const isOurs = (/** @type {ActiveKey} */ { action }) => action.startsWith(`${ID}.`);
    const clashing = [...game.keybindings.activeKeys.values()].flatMap((onOneKey) =>
      onOneKey.filter((other) => !isOurs(other) && onOneKey.some((ours) => isOurs(ours) && firesWith(other, ours))),
    );
    const names = [...new Set(clashing.map(({ action }) => action.split(".")[0]))];
    return { saw: names.length ? "clash" : "free", names };
  },

  socket: () => ({ saw: canSendPrivately() ? "private" : "silent" }),

  async player() {
    const players = () => game.users.filter((user) => user.active && !user.isGM);
    if (!players().length) return { saw: "nobody" };
    answered.clear();
    send("knock", {});
    return { saw: (await eventually(() => players().every(({ id }) => answered.has(id)))) ? "answered" : "silent" };
  },

  async hooks(table) {
    const actor = await table.actor();
    const drawn = game.release.generation >= 13 ? "renderChatMessageHTML" : "renderChatMessage";
    /** @type {Set<keyof HookArguments>} */
    const unheard = new Set(["createChatMessage", drawn, "updateChatMessage", "updateActor"]);
    const listeners = [...unheard].map((name) => /** @type {const} */ ([name, () => void unheard.delete(name)]));
    for (const [name, listener] of listeners) Hooks.on(name, listener);
    try {
      const message = await table.plainRoll();
      for (const each of [message, actor]) await each.update({ [`flags.${ID}.checked`]: true });
      await eventually(() => !unheard.size);
    } finally {
      for (const [name, listener] of listeners) Hooks.off(name, listener);
    }
    return { saw: unheard.size ? "unheard" : "heard", names: [...unheard] };
  },

  async badges(table) {
    const slots = (/** @type {string} */ within) => document.querySelectorAll(`${within} .${ID}-badge`).length;
    const [{ sheet }, before] = [await table.actor(), slots(".window-header")];
    await sheet.render(true);
    const found = {
      sheet: await eventually(() => slots(".window-header") > before),
      players: slots("#players"),
      combat: slots("#combat") || !game.combat?.combatants.size,
    };
    await sheet.close();
    const names = Object.entries(found).flatMap(([name, isFound]) => (isFound ? [] : [name]));
    return { saw: names.length ? "missing" : "placed", names };
  },

  async row(table) {
    const message = await table.plainRoll();
    await diceInTheAir(message);
    table.cards.openLog();
    const rows = () => [...document.querySelectorAll(`[data-message-id="${message.id}"] .${ID}-cards .mo-card`)];
    const isVisible = await eventually(() => {
      table.cards.show([{ entry: `foundry:${message.id}`, line: say("This is a test.") }]);
      for (const row of rows()) row.scrollIntoView({ block: "nearest" });
      return rows().some((row) => stacksAt(row).length);
    });
    return { saw: isVisible ? "visible" : rows().length ? "hidden" : "missing" };
  },
};

/**
 * Whether pressing our keys also sets off the other action.
 * @param {ActiveKey} other
 * @param {ActiveKey} ours
 */
function firesWith({ requiredModifiers: required = [], optionalModifiers: optional = [] }, ours) {
  const held = ours.requiredModifiers ?? [];
  return required.every((key) => held.includes(key)) && held.every((key) => [...required, ...optional].includes(key));
}
