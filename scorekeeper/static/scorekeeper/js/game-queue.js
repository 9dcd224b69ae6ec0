// One game's queue as a page sees it: what is stored, with the page's changes that are still on their way to the disk.

import { EMPTY, Queues, withCarried } from "./stores/queues.js";
import { read, write } from "./store.js";

/** @typedef {import("./stores/queues.js").Change} Change */

const home = document.querySelector("meta[name=phone]")?.getAttribute("content") ?? "/";
export const queues = new Queues(home);

/** Earlier releases kept the queues of every app on this origin in localStorage. */
function olderKeys() {
  try {
    const keys = new Set(Object.keys(localStorage).flatMap((name) => /^(?:outbox|dropped):(.+)/.exec(name)?.[1] ?? []));
    const urlOf = (/** @type {string} */ key) => (read(`outbox:${key}`) ?? read(`dropped:${key}`))?.[0]?.url;
    return [...keys].filter((key) => urlOf(key)?.startsWith(`${home}g/`) ?? true);
  } catch {
    return [];
  }
}

/** The keys of the games that may have something waiting. */
export const gamesWaiting = async () => [...new Set([...(await queues.waiting().catch(() => [])), ...olderKeys()])];

export class GameQueue {
  #stored = EMPTY;
  /** @type {Change[]} */
  #unstored = [];
  /** @type {Promise<unknown>} */
  #turn = Promise.resolve();
  /** @type {string[]} What has to leave localStorage once the changes are stored. */
  #carrying = [];
  /** Whether the browser has refused to store a change, which then lasts only as long as this page. */
  refused = false;

  /** @param {string} key */
  constructor(key) {
    this.key = key;
  }

  get now() {
    return this.#unstored.reduce((queue, change) => change(queue), this.#stored);
  }

  /**
   * Reads and writes take turns, so that no change is counted both as stored and as on its way.
   * @template T
   * @param {() => Promise<T>} work
   */
  #inTurn(work) {
    const done = this.#turn.then(work);
    this.#turn = done.catch(() => {});
    return done;
  }

  /** Read what is stored, and try again to store what is not. Resolves to whether anything differs now. */
  async refresh() {
    this.#carry();
    const differs = await this.#inTurn(async () => {
      const before = JSON.stringify(this.#stored);
      this.#stored = await queues.get(this.key).catch(() => this.#stored);
      return JSON.stringify(this.#stored) !== before;
    });
    const { refused } = this;
    await this.flush();
    return differs || refused !== this.refused;
  }

  /** @param {Change} change It counts at once. */
  change(change) {
    this.#unstored.push(change);
    void this.flush();
  }

  /**
   * Rejects if it cannot be stored, and then has changed nothing.
   * @param {Change} change It counts once it is on the disk.
   */
  commit(change) {
    return this.#inTurn(() => this.#write(change));
  }

  /** Resolves once every change has been stored, or refused. */
  flush() {
    return this.#inTurn(async () => {
      if (!this.#unstored.length) return;
      await this.#write((queue) => queue).catch(() => {
        this.refused = true;
      });
    });
  }

  /** @param {Change} last */
  async #write(last) {
    const [changes, carried] = [[...this.#unstored], [...this.#carrying]];
    this.#stored = await queues.change(this.key, (stored) =>
      [...changes, last].reduce((queue, change) => change(queue), stored),
    );
    this.#unstored.splice(0, changes.length);
    this.refused = false;
    for (const name of this.#carrying.splice(0, carried.length)) write(name, null);
    document.dispatchEvent(new Event("outbox:changed"));
  }

  #carry() {
    const names = ["outbox", "dropped", "settled"].map((store) => `${store}:${this.key}`);
    const [items, dropped, settled] = names.map((name) => read(name));
    if (this.#carrying.length || !(items || dropped || settled)) return;
    this.#carrying = names;
    this.#unstored.push((queue) => ({
      ...withCarried(queue, items ?? []),
      dropped: dropped ?? queue.dropped,
      settled: settled ?? queue.settled,
    }));
  }
}
