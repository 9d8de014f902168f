// Keeps the user's games in IndexedDB, as one text with a number that grows at each change.
//
// Each tab has an engine of its own. One that finds another number than it knows takes over what is stored.

/** @import {Engine} from "./engine.js" */

const STORE = "games";
/** Some browsers never answer where storage is denied. */
const TIME_TO_OPEN_MS = 3000;
const TIME_BETWEEN_TRIES_MS = 20_000;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect() {
  const request = indexedDB.open("miti", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  /** @type {Promise<never>} */
  const late = new Promise((_, reject) => setTimeout(reject, TIME_TO_OPEN_MS));
  return Promise.race([outcome(request), late]);
}

export class Keeper {
  #engine;
  #onChange;
  /** @type {IDBDatabase | null} */
  #storage = null;
  #deniedUntil = 0;
  #number = 0;
  #text = "";

  /**
   * @param {Engine} engine
   * @param {(keepsGames: boolean) => void} onChange
   */
  constructor(engine, onChange) {
    this.#engine = engine;
    this.#onChange = onChange;
    this.#text = engine.keepsake();
  }

  /** Throws the engine's error if a later version has saved. */
  async catchUp() {
    const stored = await this.#inTransaction("readonly", async (store) => {
      const number = (await outcome(store.get("number"))) ?? 0;
      // With none, the user has cleared the storage, and what is in memory is saved anew.
      return number === this.#number ? null : { number, text: await outcome(store.get("text")) };
    });
    if (stored) {
      if (stored.text) {
        this.#engine.restore(stored.text);
      }
      [this.#number, this.#text] = [stored.number, stored.text ?? ""];
    }
  }

  /** False if another tab has saved first. */
  async save() {
    const text = this.#engine.keepsake();
    const isRefused =
      text !== this.#text &&
      (await this.#inTransaction("readwrite", async (store) => {
        if (((await outcome(store.get("number"))) ?? 0) !== this.#number) {
          return true;
        }
        store.put(text, "text");
        store.put(this.#number + 1, "number");
        await new Promise((resolve, reject) =>
          Object.assign(store.transaction, { oncomplete: resolve, onabort: reject }),
        );
        [this.#number, this.#text] = [this.#number + 1, text];
        return false;
      }));
    return !isRefused;
  }

  /**
   * A phone may close the connection of a page that it has put aside, so it is tried once more on a new one.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => Promise<T>} work
   */
  async #inTransaction(mode, work) {
    if (Date.now() < this.#deniedUntil) {
      return null;
    }
    for (let tries = 2; tries > 0; tries--) {
      try {
        this.#storage ??= await connect();
        const result = await work(this.#storage.transaction(STORE, mode).objectStore(STORE));
        // A full disk can still be read.
        if (this.#deniedUntil > 0 && mode === "readwrite") {
          this.#deniedUntil = 0;
          this.#onChange(true);
        }
        return result;
      } catch {
        this.#storage = null;
      }
    }
    this.#deniedUntil = Date.now() + TIME_BETWEEN_TRIES_MS;
    this.#onChange(false);
    return null;
  }
}
