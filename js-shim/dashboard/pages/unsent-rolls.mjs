// A roll is kept in the browser from the moment that it is entered until the log has it or the GM lets it go.
/** @import {Connection} from "../connection.mjs" */
import { newId } from "../../link/index.mjs";
import { button, drawList, element } from "../parts/dom.mjs";
import { notify } from "../parts/toast.mjs";

/**
 * @typedef {{command: Command, text: string, values?: string[]}} Entered  with the form's `values`, if it is from there
 * @typedef {Entered & {id: string, why?: string}} Unsent  with `why`, it was refused
 */

/** @type {Set<string>} The ids of the rolls that await a reply. */
const onTheirWay = new Set();
/** Draws the list that is on show, which after a change of page is not the one that sent a roll. */
let drawLatestList = () => {};

/**
 * Sends rolls, and lists those that did not get in. One with no reply is sent again under its id, so it counts once.
 * @param {Connection} connection
 * @param {(roll: Unsent, reply: Reply) => void} onLogged
 * @param {(roll: Unsent) => void} putBack
 */
export function unsentRolls(connection, onLogged, putBack) {
  const root = element("ul", "not-entered");
  const key = `momentum-unsent:${connection.welcome.campaign_id}`;
  /** @type {() => Unsent[]} */
  const stored = () => JSON.parse(localStorage.getItem(key) ?? "[]");
  /** @param {Unsent[]} rolls */
  function store(rolls) {
    localStorage.setItem(key, JSON.stringify(rolls));
    drawLatestList();
  }
  const forget = (/** @type {Unsent} */ roll) => store(stored().filter(({ id }) => id !== roll.id));

  /** @param {Unsent} roll */
  async function send(roll) {
    onTheirWay.add(roll.id);
    const reply = await connection.ask({ type: "press", id: roll.id, command: roll.command });
    onTheirWay.delete(roll.id);
    if (reply.type !== "refused") {
      forget(roll);
      return onLogged(roll, reply);
    }
    const why = reply.code === "offline" ? undefined : reply.message;
    store(stored().map((each) => (each.id === roll.id ? { ...each, why } : each)));
    if (why && !document.querySelector(".not-entered")) notify(inWords({ ...roll, why }), "error");
  }

  function sendWaiting() {
    for (const roll of stored()) if (!roll.why && !onTheirWay.has(roll.id)) void send(roll);
    drawLatestList();
  }

  /** @param {Unsent} roll */
  function drawRoll(roll) {
    function again() {
      forget(roll);
      putBack(roll);
    }
    const problem = element("p", { className: "problem", role: "alert" }, inWords(roll));
    const dismiss = button("Dismiss", () => forget(roll), "bare");
    return element("li", "", problem, !!roll.why && button("Put it back", again), dismiss);
  }

  drawLatestList = () => drawList(root, stored().filter(({ id }) => !onTheirWay.has(id)), ({ id }) => id, drawRoll);
  return {
    root,
    refresh: sendWaiting,

    /** @param {Entered} roll */
    enter(roll) {
      localStorage.setItem(key, JSON.stringify([...stored(), { ...roll, id: newId() }]));
      sendWaiting();
    },
  };
}

/** @param {Unsent} roll */
function inWords({ text, why }) {
  return why ? `Not entered: “${text}”. ${why}` : `“${text}” will be entered once Momentum Bridge answers.`;
}
