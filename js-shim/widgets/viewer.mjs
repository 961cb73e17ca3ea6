/**
 * @typedef {(text: string, tone?: "info" | "error") => void} Notify  Shows a person a refusal, or what a press did.
 *
 * @typedef {object} Viewer  The person that a widget is drawn for, and their way to the service.
 * @property {boolean} gm
 * @property {(character: string) => boolean} [owns]  for a player; nothing by default
 * @property {Ask} ask  sends a `press` or a `query`, which has no id yet
 * @property {Notify} notify
 * @property {(entry: string) => void} [show]  brings an entry's roll into view
 */
export {};
