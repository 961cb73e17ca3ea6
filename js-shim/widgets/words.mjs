/**
 * The widgets' own words. Everything about the game is worded by the service.
 * A link state `x` has a heading `x` and may have advice `xHelp`.
 * A Foundry translation replaces any of them under `MOMENTUM.Widgets`.
 * @type {Record<string, string>}
 */
export const WORDS = {
  confirm: "Confirm",
  cancel: "Cancel",
  dismiss: "Dismiss",
  noChange: "This changes no score.",
  youTyped: "You typed “{typed}”.",
  noChoices: "Nothing to choose from.",
  notInChat: "That roll is not in this part of the chat. It is on the dashboard's History page.",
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
  newer: "This add-on is older than Momentum Bridge {newer}. Install it again from the Set-up page, and reload.",
  offline: "Momentum Bridge is not answering",
  offlineHelp: "Start it on this computer. Play on: rolls wait here and count when it is back.",
  refused: "The pairing was refused",
  refusedHelp: "Make a new pairing string on Momentum Bridge's Set-up page, and paste it.",
  other_world: "This is not the campaign's world",
  other_worldHelp: "This pairing string opens {campaign}. Rolls wait here until you decide. For another campaign, paste its string.",
  adopt: "This world belongs here too",
  elsewhere: "{elsewhere} waiting for another campaign. Paste its pairing string to count them there.",
  discard: "Delete them",
  blocked: "The browser blocks this address",
  blockedHelp: "A secure page can reach only this computer (127.0.0.1) or a wss:// address.",
  stalled: "Momentum Bridge cannot save",
  stalledHelp: "Check its disk. Rolls wait here until it can.",
  check: "Check this game",
  checkStart: "Run the check",
  checkLater: "Not now",
  checking: "Checking…",
  checkWorks: "What works",
  checkCopy: "Copy report",
  checkClose: "Close",
  checkReport: "Report",
  checkCopied: "Copied. It holds no name, token or talk.",
  checkSelected: "Copy it with Ctrl+C. It holds no name, token or talk.",
  // Foundry only.
  denied: "The browser may not reach this computer",
  deniedHelp:
    "Click the icon left of the address bar and allow local network access, or apps on this device. Rolls wait here.",
  insecure: "Momentum Bridge is not answering, or is blocked",
  insecureHelp:
    "Start it on this computer. If it is running, the browser is keeping this http:// game from it: use https:// or the Foundry app. Rolls wait here.",
  safari: "Safari blocks this address",
  safariHelp:
    "Safari keeps an https:// game from reaching this computer. Run the game in Chrome, Edge, Firefox or the Foundry app, or pair with a wss:// address.",
  asking: "Momentum Bridge is not reached yet",
  askingHelp:
    "If the browser asks about your local network or apps on this device, choose Allow. Check that Momentum Bridge is running. Rolls wait here.",
  absent: "Waiting for the GM's Momentum Bridge",
  absentHelp: "Play on: rolls count when it is back.",
  // Roll20 only.
  checkWhispers: "Check that Momentum Bridge works in this game? It whispers a roll and a command to you, which stay in the chat. No score changes.",
  checkNoTab: "The game's tab did not answer. Reload it, and try again.",
  watching: "That pairing string only watches",
  watchingHelp: "Paste the GM's pairing string in the extension's popup.",
  blind: "Roll20's chat cannot be read",
  blindHelp:
    "No rolls are being counted. If the chat is in a window of its own, put it back. " +
    "Otherwise reload the game, or import its chat archive after the session.",
};

/** @param {Record<string, string>} words  that this page uses in place of the usual ones */
export function replaceWords(words) {
  Object.assign(WORDS, words);
}

/**
 * The text for a key, or "" if there is none.
 * @param {string} key
 * @param {Record<string, any>} [values]  for each `{name}` in the text
 */
export function word(key, values = {}) {
  return (WORDS[key] ?? "").replace(/\{(\w+)\}/g, (_, name) => values[name] ?? "");
}
