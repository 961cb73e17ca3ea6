/**
 * @typedef {(text: string, tone?: "info" | "error") => void} Notify  Shows a person a refusal, or what a press did.
 *
 * @typedef {object} Viewer  The person that a widget is drawn for, and their way to the service.
 * @property {boolean} gm
 * @property {(character: string) => boolean} [owns]  for a player; nothing by default
 * @property {() => string[]} [characters]  those that this person plays, the main one first
 * @property {(character: string) => string | undefined} [portrait]  the address of a picture
 * @property {boolean} [roomy]  the page has room for every button, and its own list of rolls
 * @property {Ask} ask  sends a `press` or a `query`, which has no id yet
 * @property {Notify} notify
 * @property {(entry: string) => void} [show]  brings an entry's roll into view
 * @property {(character: string) => void} [why]  shows how a character came to their score
 * @property {{language: string, world: string}} [host]  the VTT's own language, and the id of its game
 */
export {};
