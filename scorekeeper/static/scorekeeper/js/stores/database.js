// An IndexedDB database, for pages and the service worker alike.

const OPENS_WITHIN = 5000; // Safari can leave a request to open unanswered

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
export const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {Set<IDBTransaction>} */
const running = new Set();
/** @type {WeakSet<IDBTransaction>} */
const interrupted = new WeakSet();
/** @type {Promise<unknown> | null} While the page is put away for Back: resolves when it is shown again. */
let away = null;

// Safari freezes a page for Back with its transactions open, and then no other page can write.
self.addEventListener("pagehide", (event) => {
  if (!("persisted" in event && event.persisted)) return;
  away = new Promise((resolve) => self.addEventListener("pageshow", resolve, { once: true })).then(() => {
    away = null;
  });
  for (const transaction of running) {
    try {
      transaction.abort();
      interrupted.add(transaction);
    } catch {
      // It is ending by itself.
    }
  }
});

export class Database {
  /** @type {Promise<IDBDatabase> | null} */
  #connection = null;
  /** @type {IDBDatabase | null} */
  #opened = null;

  /**
   * @param {string} name
   * @param {string[]} stores
   */
  constructor(name, stores) {
    this.name = name;
    this.stores = stores;
    // WebKit can crash over a page that is put away for Back with a connection open.
    self.addEventListener("pagehide", () => {
      this.#opened?.close();
      this.#opened = this.#connection = null;
    });
  }

  /** No version is asked for, so a store that a later release adds does not lock an earlier one out. */
  async #open() {
    const request = indexedDB.open(this.name);
    request.onupgradeneeded = () => {
      for (const name of this.stores) request.result.createObjectStore(name);
    };
    /** @type {Promise<never>} */
    const silence = new Promise((_resolve, reject) => {
      setTimeout(() => reject(new DOMException("The database did not open.", "UnknownError")), OPENS_WITHIN);
    });
    const database = await Promise.race([result(request), silence]);
    database.onclose = database.onversionchange = () => {
      database.close();
      this.#connection = null;
    };
    this.#opened = database;
    return database;
  }

  /**
   * Resolves once the transaction has ended, which for a durable one means that it is on the disk.
   * @template T
   * @param {string[]} stores
   * @param {"read" | "durable" | "disposable"} manner
   * @param {(...stores: IDBObjectStore[]) => T | Promise<T>} work
   * @returns {Promise<T>}
   */
  async transact(stores, manner, work) {
    const begin = async () => {
      while (away) await away;
      this.#connection ??= this.#open();
      const durability = manner === "durable" ? "strict" : "relaxed";
      const database = await this.#connection;
      while (away) await away;
      return database.transaction(stores, manner === "read" ? "readonly" : "readwrite", { durability });
    };
    // Safari drops the connection of an app that has been in the background.
    const transaction = await begin().catch(() => {
      this.#connection = null;
      return begin();
    });
    running.add(transaction);
    try {
      return await complete(transaction, () => work(...stores.map((name) => transaction.objectStore(name))));
    } catch (error) {
      if (!interrupted.has(transaction)) throw error;
    } finally {
      running.delete(transaction);
    }
    return this.transact(stores, manner, work);
  }
}

/** @type {<T>(transaction: IDBTransaction, work: () => T | Promise<T>) => Promise<T>} */
async function complete(transaction, work) {
  /** @type {Promise<Error | null>} */
  const ended = new Promise((resolve) => {
    transaction.oncomplete = () => resolve(null);
    transaction.onabort = () => resolve(transaction.error ?? new Error("The transaction was aborted."));
  });
  let value;
  try {
    value = await work();
  } catch (error) {
    if (!transaction.error && !interrupted.has(transaction)) transaction.abort();
    throw error;
  }
  const failure = await ended;
  if (failure) throw failure;
  return value;
}
