/** Calls and their results over a port. A call that has no result yet is made again on the next port. */
export class Calls {
  /** @type {Map<number, {message: object, resolve: (value: any) => void, reject: (error: Error) => void}>} */
  #pending = new Map();
  #count = 0;
  /** @type {chrome.runtime.Port | undefined} */
  #port;
  #handlers;

  /** @param {Record<string, (value: any) => unknown>} handlers  what the other end may call */
  constructor(handlers) {
    this.#handlers = handlers;
  }

  /** @param {chrome.runtime.Port} port */
  attach(port) {
    this.#port = port;
    for (const { message } of this.#pending.values()) post(port, message);
  }

  /**
   * @param {string} name
   * @param {unknown} [value]
   * @returns {Promise<any>}
   */
  call(name, value) {
    return new Promise((resolve, reject) => {
      const message = { name, value, number: ++this.#count };
      this.#pending.set(message.number, { message, resolve, reject });
      post(this.#port, message);
    });
  }

  /**
   * A call that is made once, and has no result.
   * @param {string} name
   * @param {unknown} value
   */
  notify(name, value) {
    post(this.#port, { name, value });
  }

  /** @param {{name?: string, value?: unknown, number?: number, error?: string}} message  from the port */
  async receive({ name, value, number, error }) {
    if (name && !number) return void this.#handlers[name](value);
    if (name) {
      const port = this.#port; // A later worker numbers its calls anew.
      try {
        post(port, { number, value: await this.#handlers[name](value) });
      } catch (failure) {
        post(port, { number, error: failure instanceof Error ? failure.message : String(failure) });
      }
      return;
    }
    const call = this.#pending.get(number ?? 0);
    this.#pending.delete(number ?? 0);
    if (error) call?.reject(new Error(error));
    else call?.resolve(value);
  }

  /** @param {Error} error  for every call that has no result */
  abandon(error) {
    for (const { reject } of this.#pending.values()) reject(error);
    this.#pending.clear();
  }
}

/**
 * The way to a game's link, from a tab or the popup. It wakes the worker whenever Chrome has stopped it.
 * @param {string} game
 * @param {Record<string, (value: any) => unknown>} handlers
 */
export function callWorker(game, handlers) {
  const calls = new Calls(handlers);
  function connect() {
    if (!chrome.runtime?.id) return; // The extension was reloaded or removed.
    const port = chrome.runtime.connect({ name: game });
    port.onMessage.addListener((message) => void calls.receive(message));
    port.onDisconnect.addListener(() => {
      void chrome.runtime?.lastError; // Reading it keeps it off the extension's list of errors.
      setTimeout(connect, 200);
    });
    calls.attach(port);
  }
  connect();
  return calls;
}

/**
 * What the link light's buttons do, from a tab or the popup.
 * @param {Calls} worker
 */
export function lightActions(worker) {
  const [retry, adopt, discard] = ["retry", "adopt", "discard"].map((name) => () => void worker.call(name));
  return { retry, adopt, discard };
}

/**
 * @param {chrome.runtime.Port | undefined} port
 * @param {object} message
 */
function post(port, message) {
  try {
    port?.postMessage(message);
  } catch {
    // The port has closed, which its `onDisconnect` deals with.
  }
}
