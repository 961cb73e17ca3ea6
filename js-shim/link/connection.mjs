const MESSAGE_TOO_BIG = 1009;
const CLOSING = 2;

/**
 * Why there is no connection.
 * - `offline`: nothing answers, or the connection was lost.
 * - `refused`: the service turned the token away; `detail` has its words.
 * - `other_world`: the campaign is another world's, or another game's if it is not `adoptable`.
 * - `blocked`: the browser will not dial the address from this page.
 *
 * @typedef {object} Ending
 * @property {"offline" | "refused" | "other_world" | "blocked"} state
 * @property {string} [detail]
 * @property {boolean} [adoptable]
 * @property {boolean} [tooLarge]
 *
 * @typedef {object} Listener
 * @property {(welcome: Reply, ask: Ask) => Promise<void>} welcomed
 *   Updates are held back until it resolves. Meanwhile it may `ask`, one frame at a time. A refusal ends the
 *   connection, and `ask` never settles on one that has ended.
 * @property {(frame: Reply) => void} received
 * @property {(why: Ending) => void} ended
 */

/**
 * @param {Reply | undefined} frame  what came in place of a welcome, or the refusal of a frame of the handshake
 * @returns {Ending}
 */
function endingFor(frame) {
  const detail = frame?.message;
  if (frame?.type !== "refused" || frame.code === "unavailable") return { state: "offline", detail };
  return { state: frame.code === "other_world" ? frame.code : "refused", detail, adoptable: frame.adoptable };
}

/**
 * Opens one socket and sends `hello`. `ended` is called at most once, never after `close`, and nothing follows it.
 * @param {string} address
 * @param {Frame} hello
 * @param {typeof WebSocket} Socket
 * @param {Listener} on
 * @returns {{send: (frame: Frame) => void, close: () => void}}
 */
export function connect(address, hello, Socket, on) {
  /** @type {WebSocket | undefined} */
  let socket;
  let over = false;
  /** @type {(frame: Reply) => void} */
  let handle = (frame) => (frame?.type === "welcome" ? void handshake(frame) : end(endingFor(frame)));

  function send(/** @type {Frame} */ frame) {
    // A browser logs an error for a frame sent into a closing socket. The link will send it again.
    if (socket && !(socket.readyState >= CLOSING)) socket.send(JSON.stringify(frame));
  }
  function close() {
    over = true;
    socket?.close();
  }
  function end(/** @type {Ending} */ why) {
    if (over) return;
    close();
    on.ended(why);
  }
  function receive(/** @type {MessageEvent} */ event) {
    if (over) return;
    /** @type {Reply} */
    let frame;
    try {
      frame = JSON.parse(String(event.data));
    } catch {
      return end({ state: "offline" }); // Some other program has the port.
    }
    handle(frame);
  }
  async function handshake(/** @type {Reply} */ welcome) {
    /** @type {Reply[]} */
    const updates = [];
    /** @type {((reply: Reply) => void) | undefined} */
    let answer;
    handle = (frame) => {
      if (frame.type === "update") updates.push(frame);
      else if (frame.type === "refused") end(endingFor(frame));
      else answer?.(frame);
    };
    await on.welcomed(welcome, (frame) => {
      send(frame);
      return new Promise((resolve) => (answer = resolve));
    });
    handle = on.received;
    for (const update of updates) if (!over) handle(update);
  }

  try {
    socket = new Socket(address);
    socket.onopen = () => send(hello);
    socket.onmessage = receive;
    socket.onerror = () => {}; // `close` follows; under Node an error with no listener would be thrown.
    socket.onclose = (event) => end({ state: "offline", tooLarge: event.code === MESSAGE_TOO_BIG });
  } catch {
    queueMicrotask(() => end({ state: "blocked" }));
  }
  return { send, close };
}
