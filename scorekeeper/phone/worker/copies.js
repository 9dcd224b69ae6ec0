// The server's games as this phone last had them. What waits to be sent to each is in the outbox.

import { plainItem, withCarried } from "../../static/scorekeeper/js/stores/queues.js";

const KEPT = 20;

/**
 * @typedef {Pick<import("../../static/scorekeeper/js/stores/queues.js").Item, "id" | "form" | "fields">} Item
 *
 * @typedef {object} Copy
 * @property {{game: {watch_token: string, keep_token?: string, version: number}}} whole  See storage/whole_games.py.
 * @property {Item[]} sent  Confirmed by the server since it gave `whole`.
 * @property {number} at
 * @property {{basis: string, mark: string}} [applied]  What Python last made the game from, and what it called that.
 */

/** @param {Copy} copy */
export const keyOf = (copy) => copy.whole.game.watch_token;
/** @type {(copy: Copy, items: Item[]) => string} */
const basisOf = (copy, items) => JSON.stringify([copy.whole.game, items.map(({ fields }) => fields)]);

export class Copies {
  /** @type {Promise<Map<string, Copy>> | null} */
  #loaded = null;

  /**
   * @param {import("./app.js").App} app
   * @param {import("../../static/scorekeeper/js/stores/queues.js").Queues} queues
   */
  constructor(app, queues) {
    this.app = app;
    this.queues = queues;
  }

  async all() {
    return [...(await this.#byKey()).values()];
  }

  #byKey() {
    this.#loaded ??= this.#load();
    this.#loaded.catch(() => {
      this.#loaded = null;
    });
    return this.#loaded;
  }

  /** An earlier release kept waiting entries with each copy. They go to the outbox. */
  async #load() {
    /** @type {Map<string, Copy>} */
    const copies = new Map();
    for (const { waiting = [], taken = [], ...copy } of await this.app.storage.all("copies")) {
      copies.set(keyOf(copy), copy);
      const url = `${new URL(this.app.files.scope).pathname}g/${copy.whole.game.keep_token}/`;
      const older = [...waiting, ...taken].map((item) => plainItem({ url, ...item }));
      if (!older.length) continue;
      await this.queues.change(keyOf(copy), (queue) => withCarried(queue, older));
      await this.app.storage.update("copies", keyOf(copy), () => copy);
    }
    return copies;
  }

  /**
   * All that is written on top of what the server last gave.
   * @param {Copy} copy
   * @returns {Promise<Item[]>}
   */
  async itemsOf(copy) {
    const { items } = await this.queues.get(keyOf(copy));
    const unsent = items.filter((item) => !copy.sent.some(({ id }) => id === item.id));
    return [...copy.sent, ...unsent].map(({ id, form, fields }) => ({ id, form, fields }));
  }

  /**
   * Whether the game, as Python last made it, lacks something that waits. See inside/copies.py.
   * @param {string} token
   */
  async isBehind(token) {
    const copy = await this.find(token);
    const last = copy && (await this.itemsOf(copy)).at(-1);
    return Boolean(last && copy.applied?.mark.split(":")[1] !== last.id);
  }

  /** @param {string} token  Either link's. */
  async find(token) {
    return (await this.all()).find(({ whole: { game } }) => [game.keep_token, game.watch_token].includes(token));
  }

  /**
   * @param {string} key
   * @param {(old?: Copy) => Copy | null | undefined} change
   */
  async update(key, change) {
    const copies = await this.#byKey();
    const [old, copy] = [copies.get(key), change(copies.get(key))];
    if (JSON.stringify(copy) === JSON.stringify(old)) return;
    if (copy) copies.set(key, copy);
    else copies.delete(key);
    await this.app.storage.update("copies", key, () => copy);
  }

  /**
   * @param {Copy["whole"]} whole
   * @param {Item[]} [included]  Of those sent, the ones that it is known to hold.
   */
  async keep(whole, included = []) {
    await this.update(whole.game.watch_token, (old) => {
      // Opening the watch link never takes the keeper's away.
      const game = { ...old?.whole.game, ...whole.game };
      const sent = old?.sent.filter((item) => !included.includes(item)) ?? [];
      return { ...old, whole: { ...whole, game }, sent, at: Date.now() };
    });
    const oldest = (await this.all()).sort((one, other) => other.at - one.at).slice(KEPT);
    for (const copy of oldest) if (!(await this.itemsOf(copy)).length) await this.update(keyOf(copy), () => null);
  }

  /**
   * Have Python make these copies what they should be, and drop the games of which no copy is kept.
   * @param {Copy[]} copies
   * @param {Request} [request]  For which it is done.
   */
  async apply(copies, request) {
    const kept = (await this.all()).map(keyOf);
    const { copied = [] } = await this.app.state();
    if (!(await this.#stale(copies)).length && copied.every((key) => kept.includes(key))) return;
    if (request) this.app.checkAwake(request);
    await this.app.inTurn(async (django) => {
      // Another request may have been here while this one waited for its turn.
      const stale = await this.#stale(copies);
      const given = stale.map(({ copy, items }) => ({ whole: copy.whole, waiting: items }));
      const marks = await django.follow(given, (await this.all()).map(keyOf));
      for (const [index, { copy, items }] of stale.entries()) {
        const applied = { basis: basisOf(copy, items), mark: marks[index] };
        await this.update(keyOf(copy), (old) => old && { ...old, applied });
      }
    });
  }

  /** @param {Copy[]} among */
  async #stale(among) {
    const now = (await this.all()).filter((copy) => among.some((one) => keyOf(one) === keyOf(copy)));
    const found = await Promise.all(now.map(async (copy) => ({ copy, items: await this.itemsOf(copy) })));
    return found.filter(({ copy, items }) => copy.applied?.basis !== basisOf(copy, items));
  }
}
