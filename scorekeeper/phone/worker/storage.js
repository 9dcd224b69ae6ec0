// Everything that the phone keeps, in one IndexedDB database for each address of the app.
//
// The layout is a released format: every later version must read it. docs/development/phone.md describes it.

import { Database, result } from "../../static/scorekeeper/js/stores/database.js";

const FORMAT = 1;
const BLOCK = 16384;
const STORES = ["blocks", "state", "copies", "screens"];

/**
 * @typedef {object} Header  Says how the blocks make up the SQLite file.
 * @property {number} format
 * @property {number} size
 * @property {number} block
 * @property {number} generation  Rises with every change of the file.
 *
 * @typedef {object} State
 * @property {Header} [header]
 * @property {Record<string, string>} [cookies]
 * @property {string} [secret]  Django's SECRET_KEY.
 * @property {string[]} [own]  The links of the games whose home is this phone.
 * @property {string[]} [copied]  The watch links of the games that are copies of a server's.
 * @property {import("./files.js").Release} [release]  The last one that opened the file.
 * @property {{id: string, at: number}} [refused]  An update that failed its trial.
 */

/** Another worker changed the file since this one read it. */
export class Overtaken extends Error {}

/** The stored file cannot be put together. It is never written over. */
export class Damaged extends Error {}

export class Storage {
  #database;

  /** @param {string} scope  Several apps may share one origin, as on GitHub Pages. */
  constructor(scope) {
    this.#database = new Database(`scorekeeper:${new URL(scope).pathname}`, STORES);
  }

  state() {
    return this.#database.transact(["state"], "read", readState);
  }

  /**
   * The state, and the SQLite file if there is one yet.
   * @param {boolean} [asItIs]  For a rescue: a missing block is left as zeros.
   */
  load(asItIs = false) {
    return this.#database.transact(["state", "blocks"], "read", async (states, blocks) => {
      const [state, numbers, parts] = await Promise.all([
        readState(states),
        result(blocks.getAllKeys()),
        result(blocks.getAll()),
      ]);
      if (!state.header && !parts.length) return { state, file: null };
      const found = parts.reduce((sum, part) => sum + part.byteLength, 0);
      const { format, size, block } = state.header ?? { format: 0, size: found, block: BLOCK };
      if (!asItIs && format > FORMAT) throw new Error("The games were stored by a newer version.");
      if (!asItIs && (!format || found !== size)) throw new Damaged(`${found} of ${size} stored bytes were found.`);
      const file = new Uint8Array(Math.max(size, (Number(numbers.at(-1) ?? 0) + 1) * block));
      for (const [index, part] of parts.entries()) file.set(new Uint8Array(part), Number(numbers[index]) * block);
      return { state, file: file.subarray(0, size) };
    });
  }

  /** @param {State} changes */
  note(changes) {
    return this.#database.transact(["state"], "durable", (states) => writeState(states, changes));
  }

  /**
   * Store the blocks in which `file` differs from `old`, and `changes`: all of it or nothing.
   * @param {Uint8Array} file
   * @param {Uint8Array | null} old
   * @param {number} generation  That of `old`.
   * @param {State} changes
   */
  commit(file, old, generation, changes) {
    return this.#database.transact(["state", "blocks"], "durable", async (states, blocks) => {
      /** @type {Header | undefined} */
      const stored = await result(states.get("header"));
      if ((stored?.generation ?? 0) !== generation) throw new Overtaken();
      const block = stored?.block ?? BLOCK;
      const count = Math.ceil(file.length / block);
      for (let number = 0; number < count; number++) {
        const [start, end] = [number * block, (number + 1) * block];
        if (old && same(file.subarray(start, end), old.subarray(start, end))) continue;
        blocks.put(file.slice(start, end).buffer, number);
      }
      blocks.delete(IDBKeyRange.lowerBound(count));
      const header = { format: FORMAT, size: file.length, block, generation: generation + 1 };
      writeState(states, { ...changes, header });
      return header;
    });
  }

  /** @type {(store: "copies" | "screens", key: string) => Promise<any>} */
  get(store, key) {
    return this.#database.transact([store], "read", (found) => result(found.get(key)));
  }

  /** @type {(store: "copies" | "screens") => Promise<any[]>} */
  all(store) {
    return this.#database.transact([store], "read", (found) => result(found.getAll()));
  }

  /**
   * Replace one value by what `change` makes of it; by nothing if that is null.
   * @param {"copies" | "screens"} store
   * @param {string} key
   * @param {(old: any) => any} change
   */
  update(store, key, change) {
    return this.#database.transact([store], store === "screens" ? "disposable" : "durable", async (found) => {
      const value = change(await result(found.get(key)));
      if (value) found.put(value, key);
      else found.delete(key);
    });
  }
}

/** @type {(states: IDBObjectStore) => Promise<State>} */
async function readState(states) {
  const [keys, values] = await Promise.all([result(states.getAllKeys()), result(states.getAll())]);
  return Object.fromEntries(keys.map((key, index) => [key, values[index]]));
}

/** @type {(states: IDBObjectStore, changes: State) => void} */
function writeState(states, changes) {
  for (const [key, value] of Object.entries(changes)) states.put(value, key);
}

/**
 * Four bytes at a time: SQLite's pages are a power of two long.
 * @type {(one: Uint8Array, other: Uint8Array) => boolean}
 */
function same(one, other) {
  if (one.length !== other.length) return false;
  const [left, right] = [one, other].map((bytes) => new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4));
  for (let index = 0; index < left.length; index++) if (left[index] !== right[index]) return false;
  return true;
}
