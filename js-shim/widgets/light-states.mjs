import { toSay } from "../link/catalogue.mjs";

/** @typedef {Record<string, [heading: string, advice?: string]>} Wording  By the light's state. */

/** @type {Wording} */
export const STATES = {
  unpaired: [
    toSay("Not paired"),
    toSay("Start Momentum Bridge, make a pairing string on its Set-up page, and paste it here."),
  ],
  mispaired: [toSay("That is not a pairing string"), toSay("Copy all of it. It looks like ws://127.0.0.1:8765/ws#…")],
  connecting: [toSay("Connecting…")],
  connected: [toSay("Connected to {campaign}")],
  offline: [
    toSay("Momentum Bridge is not answering"),
    toSay("Start it on this computer. Play on: rolls wait here and count when it is back."),
  ],
  refused: [
    toSay("The pairing was refused"),
    toSay("Make a new pairing string on Momentum Bridge's Set-up page, and paste it."),
  ],
  other_world: [
    toSay("This is not the campaign's world"),
    toSay("This pairing string opens {campaign}. Rolls wait here until you decide. For another campaign, paste its string."),
  ],
  blocked: [
    toSay("The browser blocks this address"),
    toSay("A secure page can reach only this computer (127.0.0.1) or a wss:// address."),
  ],
  stalled: [toSay("Momentum Bridge cannot save"), toSay("Check its disk. Rolls wait here until it can.")],
  // Foundry only.
  denied: [
    toSay("The browser may not reach this computer"),
    toSay("Click the icon left of the address bar and allow local network access, or apps on this device. Rolls wait here."),
  ],
  insecure: [
    toSay("Momentum Bridge is not answering, or is blocked"),
    toSay("Start it on this computer. If it is running, the browser is keeping this http:// game from it: use https:// or the Foundry app. Rolls wait here."),
  ],
  safari: [
    toSay("Safari blocks this address"),
    toSay("Safari keeps an https:// game from reaching this computer. Run the game in Chrome, Edge, Firefox or the Foundry app, or pair with a wss:// address."),
  ],
  asking: [
    toSay("Momentum Bridge is not reached yet"),
    toSay("If the browser asks about your local network or apps on this device, choose Allow. Check that Momentum Bridge is running. Rolls wait here."),
  ],
  absent: [toSay("Waiting for the GM's Momentum Bridge"), toSay("Play on: rolls count when it is back.")],
  // Roll20 only.
  watching: [
    toSay("That pairing string only watches"),
    toSay("Paste the GM's pairing string in the extension's popup."),
  ],
  blind: [
    toSay("Roll20's chat cannot be read"),
    toSay("No rolls are being counted. If the chat is in a window of its own, put it back. Otherwise reload the game, or import its chat archive after the session."),
  ],
};
