/**
 * Where an outbox keeps its frames. Each has its own key, so two windows can share one storage.
 *
 * @typedef {{key: string, at: number, frame: Frame, campaign?: string}} StoredFrame
 * @typedef {object} Storage
 * @property {() => Promise<StoredFrame[]>} load  all of them, in any order
 * @property {(stored: StoredFrame) => Promise<unknown>} put
 * @property {(key: string) => Promise<unknown>} remove
 */

/** @returns {Storage} A storage that lasts as long as the object does. */
export function memoryStorage() {
  /** @type {Map<string, StoredFrame>} */
  const all = new Map();
  return {
    load: async () => [...all.values()],
    put: async (stored) => all.set(stored.key, stored),
    remove: async (key) => all.delete(key),
  };
}

/**
 * A storage in IndexedDB, which pages and service workers both have.
 * @param {string} name  one for each game
 * @returns {Storage}
 */
export function browserStorage(name) {
  /** @type {Promise<IDBDatabase> | undefined} */
  let opened;
  const open = () =>
    new Promise((resolve, reject) => {
      const request = indexedDB.open(name);
      request.onupgradeneeded = () => request.result.createObjectStore("outbox", { keyPath: "key" });
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });

  /** @param {(store: IDBObjectStore) => IDBRequest} act */
  async function transact(act) {
    const transaction = (await (opened ??= open())).transaction("outbox", "readwrite");
    const request = act(transaction.objectStore("outbox"));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  }

  return {
    load: () => transact((store) => store.getAll()),
    put: (stored) => transact((store) => store.put(stored)),
    remove: (key) => transact((store) => store.delete(key)),
  };
}
