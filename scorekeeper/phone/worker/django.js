// The app in Python, with its SQLite file. Nothing that changes the file is answered before the change is on the disk.

import { hex } from "./files.js";
import { startPython, unpack } from "./python.js";
import { Overtaken } from "./storage.js";

const FILE = "/data/games.sqlite3";
const CHANGE_COUNTER = 24; // where SQLite's header counts the transactions that wrote

/**
 * @typedef {object} Asked
 * @property {string} method
 * @property {string} url
 * @property {Record<string, string>} headers
 * @property {Uint8Array} [body]
 *
 * @typedef {object} Answer
 * @property {number} status
 * @property {Record<string, string>} headers
 * @property {Uint8Array<ArrayBuffer>} body
 * @property {Record<string, string>} cookies  The jar after the request.
 */

/** The browser did not store a change, which has been taken back. */
export class NotStored extends Error {}

/** Lets the worker answer what needs no Python between two steps of the start. */
const answerWaitingRequests = () => new Promise((resolve) => setTimeout(resolve));

export class Django {
  /** @type {any} */
  #pyodide;
  /** @type {any} */
  #bridge;
  /** @type {Uint8Array | null} The file as it is stored. */
  #stored = null;
  #readsSpreadsheets = false;
  /** @type {import("./storage.js").State} */
  state = {};

  /**
   * @param {import("./storage.js").Storage} storage
   * @param {import("./files.js").Files} files
   */
  constructor(storage, files) {
    this.storage = storage;
    this.files = files;
  }

  /**
   * Start, and bring the file up to this release in memory. Nothing is stored until `adopt`.
   * @param {import("./python.js").Runtime} runtime
   * @param {boolean} withServer
   */
  async start(runtime, withServer) {
    // In this order, since each request tries again, and damaged storage should not cost a start of Python every time.
    const { state, file } = await this.storage.load();
    const pyodide = await startPython(runtime, this.files);
    this.#pyodide = pyodide;
    this.state = { ...state, secret: state.secret ?? hex(crypto.getRandomValues(new Uint8Array(32))) };
    this.#stored = file;
    pyodide.FS.mkdirTree("/data");
    if (file) pyodide.FS.writeFile(FILE, file);
    await answerWaitingRequests();
    this.#bridge = pyodide.pyimport("scorekeeper.phone.inside.bridge");
    const newHere = state.release?.id !== this.files.release.id;
    const steps = this.#bridge.start(this.files.scope, this.state.secret, withServer, newHere);
    while (!steps.next().done) await answerWaitingRequests();
    return this;
  }

  /** Make this the release that the stored file belongs to. */
  async adopt() {
    const { release } = this.files;
    if (this.state.release?.id !== release.id || this.#changed()) {
      await this.#store({ release, secret: this.state.secret });
    }
    return this;
  }

  get memory() {
    return this.#pyodide._module.HEAP8.length;
  }

  /**
   * @param {Asked} asked
   * @param {(answer: Answer) => Promise<unknown>} [keep]  Stores what else the answer needs. If it fails, the answer's
   *   message is never shown.
   * @returns {Promise<Answer>}
   */
  async answer(asked, keep) {
    if (asked.method === "POST" && new URL(asked.url).pathname.endsWith("/spreadsheet/")) await this.#addSpreadsheets();
    const answer = this.#call(asked);
    await keep?.(answer).catch((error) => {
      throw new NotStored(String(error), { cause: error });
    });
    const sameCookies = JSON.stringify(answer.cookies) === JSON.stringify(this.state.cookies);
    try {
      if (this.#changed() || !sameCookies) await this.#store({ cookies: answer.cookies });
    } catch (error) {
      if (error instanceof Overtaken) return this.answer(asked, keep);
      // A page that only reads must still open while the storage is full.
      if (asked.method === "POST" && error instanceof NotStored) throw error;
      this.state.cookies = answer.cookies;
    }
    return answer;
  }

  /** Their libraries are fetched when first needed. If they cannot be, the page says so. */
  async #addSpreadsheets() {
    const path = this.files.release.roles.spreadsheets;
    if (this.#readsSpreadsheets || !path) return;
    const archive = await this.files.get(path).then(
      (file) => file.arrayBuffer(),
      () => null,
    );
    if (!archive) return;
    unpack(this.#pyodide, new Uint8Array(archive));
    this.#pyodide.pyimport("importlib").invalidate_caches();
    this.#readsSpreadsheets = true;
  }

  /**
   * The answer, with whatever it changed taken back.
   * @param {Asked} asked
   */
  peek(asked) {
    const answer = this.#call(asked);
    if (this.#changed()) this.#takeBack();
    return answer;
  }

  /**
   * See inside/copies.py.
   * @param {{whole: object, waiting: object[]}[]} copies
   * @param {string[]} kept
   * @returns {Promise<string[]>}
   */
  async follow(copies, kept) {
    const marks = JSON.parse(this.#bridge.follow(JSON.stringify({ copies, kept }), this.files.scope));
    if (this.#changed()) await this.#store({});
    return marks;
  }

  /** @type {(asked: Asked) => Answer} */
  #call({ body, ...asked }) {
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    const given = JSON.stringify({ ...asked, zone, cookies: this.state.cookies ?? {} });
    const returned = this.#bridge.answer(given, body ?? new Uint8Array());
    try {
      const [head, content] = returned.toJs();
      return { ...JSON.parse(head), body: content };
    } finally {
      returned.destroy();
    }
  }

  #changed() {
    const { FS } = this.#pyodide;
    const counter = new Uint8Array(4);
    const stream = FS.open(FILE, "r");
    FS.read(stream, counter, 0, counter.length, CHANGE_COUNTER);
    FS.close(stream);
    return counter.some((byte, index) => byte !== this.#stored?.[CHANGE_COUNTER + index]);
  }

  #takeBack() {
    this.#bridge.let_go();
    if (this.#stored) this.#pyodide.FS.writeFile(FILE, this.#stored);
  }

  /** @param {import("./storage.js").State} changes */
  async #store(changes) {
    if (!this.#changed()) {
      await this.storage.note(changes);
      Object.assign(this.state, changes);
      return;
    }
    const all = { ...changes, ...JSON.parse(this.#bridge.homes()) };
    const file = this.#pyodide.FS.readFile(FILE);
    try {
      const header = await this.storage.commit(file, this.#stored, this.state.header?.generation ?? 0, all);
      this.#stored = file;
      Object.assign(this.state, all, { header });
    } catch (error) {
      this.#takeBack();
      if (!(error instanceof Overtaken)) throw new NotStored(String(error), { cause: error });
      ({ state: this.state, file: this.#stored } = await this.storage.load());
      this.#takeBack();
      throw error;
    }
  }
}
