import { newId } from "../../link/index.mjs";

/**
 * What is remembered of one Roll20 game while the worker sleeps. Browsers hold it under these names, so they stay.
 *
 * @typedef {object} GameRecord
 * @property {string} pairing  empty when the game is not paired
 * @property {string} browser  tells the service our own next connection from another GM's
 * @property {import("../../link/sync-state.mjs").SyncState} marks  says which replayed rolls count
 * @property {import("../types.mjs").Lines} lines
 * @property {string} [language]  the campaign's, as last heard
 * @property {string[]} heard  the ids of the latest messages that were put in the outbox
 * @property {string[]} announced  those whose lines are in the chat, and that a log from a backup has yet to get again
 */

/** @returns {GameRecord} */
export function newRecord() {
  return { pairing: "", browser: newId(), marks: { paired: 0, periods: [] }, lines: "all", heard: [], announced: [] };
}

/**
 * @param {string} game
 * @returns {Promise<GameRecord>}
 */
export async function loadRecord(game) {
  const { [keyOf(game)]: stored } = await chrome.storage.local.get(keyOf(game));
  // Version 0.1 had only the time of the pairing.
  const { since = 0, ...rest } = /** @type {Partial<GameRecord> & {since?: number}} */ (stored ?? {});
  return { ...newRecord(), marks: { paired: since, periods: [] }, ...rest };
}

/**
 * @param {string} game
 * @param {GameRecord} record
 */
export function saveRecord(game, record) {
  return chrome.storage.local.set({ [keyOf(game)]: record });
}

/** @param {string} game */
export function keyOf(game) {
  return `game:${game}`;
}
