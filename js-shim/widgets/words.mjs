/** @typedef {Record<string, string>} Words */

/**
 * The widgets' own words. Everything about the game is worded by the service.
 * A link state `x` has a heading `x` and may have advice `xHelp`; a shim may add states of its own.
 * @type {Readonly<Words>}
 */
export const WORDS = Object.freeze({
  confirm: "Confirm",
  cancel: "Cancel",
  dismiss: "Dismiss",
  noChange: "This changes no score.",
  noChoices: "Nothing to choose from.",
  noSeats: "Characters appear here with their first roll.",
  meter: "Momentum of {name}",
  limits: "reset {reset} · max {maximum}",
  retry: "Try again",
  waiting: "{waiting} waiting",
  unpaired: "Not paired",
  unpairedHelp: "Start Momentum Bridge, make a pairing string on its Set-up page, and paste it here.",
  mispaired: "That is not a pairing string",
  mispairedHelp: "Copy all of it. It looks like ws://127.0.0.1:8765/ws#…",
  connecting: "Connecting…",
  connected: "Connected to {campaign}",
  offline: "Momentum Bridge is not answering",
  offlineHelp: "Start it on this computer. Play on: rolls wait here and count when it is back.",
  refused: "The pairing was refused",
  refusedHelp: "Make a new pairing string on Momentum Bridge's Set-up page, and paste it.",
  blocked: "The browser blocks this address",
  blockedHelp: "A secure page can reach only this computer (127.0.0.1) or a wss:// address.",
  stalled: "Momentum Bridge cannot save",
  stalledHelp: "Check its disk. Rolls wait here until it can.",
});

/**
 * @param {Words | undefined} words
 * @param {string} key
 * @param {Record<string, any>} [values]  for each `{name}` in the text
 */
export function word(words, key, values = {}) {
  return (words?.[key] ?? WORDS[key] ?? "").replace(/\{(\w+)\}/g, (_, name) => values[name] ?? "");
}
