// Every setting has the scope `client`: it stays in this browser, where no player can read it.
import { say } from "../link/catalogue.mjs";
import { ID } from "./words.mjs";

/**
 * @typedef {{since?: number, through?: number, position?: number}} OldSyncState  The fields of version 0.1.
 *
 * @typedef {object} Settings
 * @property {string} pairing
 * @property {Partial<import("../link/sync-state.mjs").SyncState> & OldSyncState} marks  read it with `syncState`
 * @property {string} language  the campaign's, as last heard
 * @property {boolean} led  another window has led this world's table
 * @property {import("../widgets/panel.mjs").Layout} panel
 * @property {boolean} badges
 */

/** A browser keeps one store for all the worlds of a server. */
const keyOf = (/** @type {string} */ name) => `${name}-${game.world.id}`;

/**
 * @param {boolean} shown  whether Configure Settings lists the pairing string
 * @param {() => void} onPaired
 * @param {() => void} onBadges
 */
export function registerSettings(shown, onPaired, onBadges) {
  game.settings.register(ID, keyOf("pairing"), {
    name: say("Pairing string"),
    hint: say("From the Set-up page of Momentum Bridge's dashboard. It stays in this browser."),
    scope: "client",
    config: shown,
    type: String,
    default: "",
    onChange: onPaired,
  });
  game.settings.register(ID, keyOf("badges"), {
    name: say("Score badges"),
    hint: say("Show each score on the character's sheet, in the combat tracker and in the list of players."),
    scope: "client",
    config: true,
    type: Boolean,
    default: true,
    onChange: onBadges,
  });
  for (const name of ["marks", "panel"]) {
    game.settings.register(ID, keyOf(name), { scope: "client", config: false, type: Object, default: {} });
  }
  game.settings.register(ID, keyOf("language"), { scope: "client", config: false, type: String, default: "" });
  game.settings.register(ID, keyOf("led"), { scope: "client", config: false, type: Boolean, default: false });
}

/**
 * @template {keyof Settings} Name
 * @param {Name} name
 * @returns {Settings[Name]}
 */
export function setting(name) {
  return game.settings.get(ID, keyOf(name));
}

/**
 * @template {keyof Settings} Name
 * @param {Name} name
 * @param {Settings[Name]} value
 */
export function save(name, value) {
  void game.settings.set(ID, keyOf(name), value);
}
