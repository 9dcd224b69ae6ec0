// The one place where entries and changes wait for the server: a queue for each game. Pages and the worker share it.
//
// The layout is a released format: every later version must read it. docs/development/phone.md describes it.

import { Database, result } from "./database.js";

/**
 * @typedef {[string, string][]} Fields
 * @typedef {Record<string, string | string[]>} Answers
 *
 * @typedef {object} NextDeal Where a deal form stands.
 * @property {Record<string, string>} fields what the form holds without a tap
 * @property {any} hints what the game's script is told of the table
 * @property {string} [follows] names the deal, or the trick, before it
 * @property {[number, number]} [progress] how many deals, and tricks of this one, stand before it
 * @property {number} [version] of the game when this was true
 *
 * @typedef {object} Item What the first release stored lacks `url`, `title` and `ahead`.
 * @property {string} id
 * @property {string} form the form's name in the address
 * @property {Fields} fields the request
 * @property {string} label
 * @property {string} draftKey the form that it came from
 * @property {Answers} values what the user answered there
 * @property {NextDeal} next where that form stood
 * @property {NextDeal} [ahead] where it stood afterwards
 * @property {string} [url] the game's
 * @property {string} [title] the game's
 *
 * @typedef {object} Queue
 * @property {Item[]} items what waits, in order
 * @property {Item[]} dropped what the user dropped, and can bring back
 * @property {{id: string, then: NextDeal | null} | null} settled the game screen's last item to have left, and what follows it
 * @property {string[]} drafts the last few drafts that were saved
 * @property {string[]} carried the items that came from an older store, which must not come from there again
 *
 * @typedef {(queue: Queue) => Queue} Change
 */

/** @type {Queue} */
export const EMPTY = { items: [], dropped: [], settled: null, drafts: [], carried: [] };

/**
 * An item that no deal form takes back.
 * @param {Pick<Item, "id" | "form" | "fields"> & Partial<Item>} given
 * @returns {Item}
 */
export const plainItem = (given) => ({
  label: "",
  draftKey: "form",
  values: {},
  next: { fields: {}, hints: {} },
  ...given,
});

/**
 * Take in what an older store holds. An item that two of them hold is taken once, in the form that has a label.
 * @param {Queue} queue
 * @param {Item[]} older
 * @returns {Queue}
 */
export function withCarried(queue, older) {
  const fuller = queue.items.map((item) => (item.label ? item : (older.find(({ id }) => id === item.id) ?? item)));
  const known = new Set([...queue.carried, ...queue.items.map(({ id }) => id)]);
  const fresh = older.filter(({ id }) => !known.has(id) && known.add(id));
  return { ...queue, items: [...fuller, ...fresh], carried: [...queue.carried, ...fresh.map(({ id }) => id)] };
}

export class Queues {
  #database;
  #channel;

  /** @param {string} home The app's path. Several apps may share one origin, as on GitHub Pages. */
  constructor(home) {
    this.#database = new Database(`scorekeeper-outbox:${home}`, ["queues"]);
    this.#channel = new BroadcastChannel(this.#database.name);
  }

  /** @param {(key: string) => void} hear Hears of changes by other pages and the worker. */
  listen(hear) {
    this.#channel.addEventListener("message", ({ data }) => hear(data));
  }

  /** @type {(key: string) => Promise<Queue>} */
  get(key) {
    return this.#database.transact(["queues"], "read", async (queues) => ({
      ...EMPTY,
      ...(await result(queues.get(key))),
    }));
  }

  /** @returns {Promise<string[]>} The keys of the games that have something waiting. */
  waiting() {
    return this.#database.transact(["queues"], "read", async (queues) => {
      const [keys, all] = await Promise.all([result(queues.getAllKeys()), result(queues.getAll())]);
      return keys.filter((_key, index) => all[index].items.length).map(String);
    });
  }

  /**
   * Resolves, to the new queue, once that is on the disk.
   * @param {string} key The game's watch link.
   * @param {Change} change
   */
  async change(key, change) {
    const queue = await this.#database.transact(["queues"], "durable", async (queues) => {
      const changed = change({ ...EMPTY, ...(await result(queues.get(key))) });
      queues.put(changed, key);
      return changed;
    });
    this.#channel.postMessage(key);
    return queue;
  }
}
