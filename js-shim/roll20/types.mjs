/**
 * What the worker, the tabs and the popup say to each other, for the type checker.
 * The pairing string goes from the popup to the worker, and nowhere else.
 *
 * @typedef {"all" | "matters" | "off"} Lines  How much is said in chat.
 * @typedef {{id?: string, name: string, gm: boolean}} Sender
 *
 * @typedef {object} MessageInfo  What sort of chat message it is, and whose.
 * @property {"roll" | "command" | "ours" | "other"} kind  `other` is talk, and whispers between players
 * @property {Sender} sender
 *
 * @typedef {object} Forwarded  A chat message on its way to the service.
 * @property {string} id
 * @property {number} [version]  tells apart the cards that a sheet writes under one id
 * @property {number} at  when it was sent, by Roll20's clock
 * @property {boolean} live  surely not replayed
 * @property {MessageInfo} info
 * @property {Frame} frame
 *
 * @typedef {object} State
 * @property {import("../widgets/light.mjs").LightStatus} status
 * @property {Lines} lines
 * @property {string} [language]  the campaign's, once it is known
 * @property {Party} [party]
 *
 * @typedef {object} Received  A reply or an update, for every tab to draw.
 * @property {Reply} reply
 * @property {string} [message]  the id of the chat message that it answers
 * @property {MessageInfo} [info]  of that message, which may not have reached this tab yet
 * @property {boolean} unannounced  no line about this change has been posted in the chat
 * @property {boolean} writes  this is the one tab that writes to the chat
 *
 * @typedef {object} About  What a tab tells the popup.
 * @property {string} [game]
 * @property {string} title
 * @property {boolean} gm
 * @property {"feed" | "page" | "none"} source
 * @property {number} since  a time after every message so far
 */
export {};
