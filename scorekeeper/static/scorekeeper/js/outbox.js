// Saved deals wait here, in the phone's storage, until the server has confirmed them. They are sent in order, from
// whichever page is open, and sending one twice is harmless: the server knows a repeated request.

import { all, parse } from "./dom.js";
import { GameQueue, queues } from "./game-queue.js";
import { request } from "./server.js";

const RETRY = 1500;
const DRAFTS_KNOWN = 20;

/**
 * @typedef {import("./server.js").NextDeal} NextDeal
 * @typedef {import("./stores/queues.js").Answers} Answers
 * @typedef {import("./stores/queues.js").Item} Item
 * @typedef {import("./stores/queues.js").Queue} Queue
 *
 * @typedef {import("./server.js").Answer & {id: string}} Trouble Why the first item has not gone.
 */

/** @param {Item} item */
const fieldsOf = (item) => Object.fromEntries(item.fields);

/** @type {(items: Item[], item: Item) => Item[]} */
const without = (items, item) => items.filter(({ id }) => id !== item.id);

/**
 * @param {Item} item
 * @param {Record<string, string>} values
 * @returns {Item}
 */
function withFields(item, values) {
  const fields = new URLSearchParams(item.fields);
  for (const [name, value] of Object.entries(values)) fields.set(name, value);
  return { ...item, fields: [...fields] };
}

/**
 * The same answers at another place. The dealer changes with the place, unless the user named him.
 * @param {Item} item
 * @param {NextDeal} place
 */
function movedTo(item, place) {
  const was = fieldsOf(item);
  const given = Object.keys({ ...item.next.fields, ...place.fields }).filter((name) => !(name in item.values));
  const values = Object.fromEntries(given.map((name) => [name, place.fields[name] ?? ""]));
  if (values.uid === "") values.uid = item.id;
  if (values.dealer && values.dealer !== was.dealer) values.dealt_by = was.dealt_by ?? was.dealer ?? "";
  return { ...withFields(item, values), next: place };
}

/** @type {(later: Item, item: Item) => boolean} */
const isStraightAfter = (later, item) =>
  fieldsOf(later).after === fieldsOf(item).uid && fieldsOf(later).uid !== fieldsOf(item).uid;

/**
 * Where the server says that the next waiting deal goes on.
 * @param {string} html
 * @returns {NextDeal | null}
 */
const thenIn = (html) => JSON.parse(all("[data-then]", HTMLElement, parse(html))[0]?.dataset.then ?? "null");

export class Outbox {
  #queue;
  /** @type {Trouble | null} */
  #trouble = null;
  #sending = false;

  /**
   * @param {string} key names the game
   * @param {string} url the keeper's link, or empty to use the one that each item remembers
   */
  constructor(key, url) {
    this.key = key;
    this.url = url;
    this.sheetKey = `draft:${key}:`;
    this.#queue = new GameQueue(key);
    /** @type {(elsewhere?: boolean) => void} Hears of every change, and whether another page or the worker made it. */
    this.changed = () => {};
    /** @type {(item: Item, html: string) => void} Hears that the server has an item, or that it was dropped. */
    this.settled = () => {};
  }

  /** Until this has resolved, the outbox seems empty. */
  read() {
    return this.#queue.refresh();
  }

  start() {
    const look = async () => {
      if (await this.read()) this.changed(true);
      await this.#send();
    };
    setInterval(() => (this.items.length || this.unstored) && look(), RETRY);
    for (const name of ["online", "pageshow", "visibilitychange"]) window.addEventListener(name, look);
    queues.listen((key) => key === this.key && look());
    void this.#send();
  }

  get items() {
    return this.#queue.now.items;
  }

  /** What the user dropped, and can bring back. */
  get dropped() {
    return this.#queue.now.dropped;
  }

  /** Those from the game screen, each of which was entered after the one before. */
  get chain() {
    return this.items.filter((item) => item.draftKey === this.sheetKey);
  }

  /** The last of the chain to have left, and what follows it. */
  get lastSettled() {
    return this.#queue.now.settled;
  }

  get trouble() {
    return this.#trouble?.id === this.items[0]?.id ? this.#trouble : null;
  }

  /** Whether the browser refuses to store the outbox as this page has it. */
  get unstored() {
    return this.#queue.refused;
  }

  /** Resolves once the page may be left. */
  flush() {
    return this.#queue.flush();
  }

  /** @param {string} draft its id */
  hasSaved(draft) {
    return this.#queue.now.drafts.includes(draft);
  }

  /**
   * Resolves to null once the item is on the disk or, failing that, the server has judged it. Otherwise the item is
   * not taken, and it resolves to what the server said, if anything.
   * @param {Item} item
   * @param {string} draft the id of the draft that it was made from
   * @returns {Promise<string | null>}
   */
  async add(item, draft) {
    /** @type {(queue: Queue) => Queue} */
    const adding = (queue) => ({
      ...queue,
      items: [...queue.items, item],
      dropped: [],
      drafts: [...queue.drafts, draft].slice(-DRAFTS_KNOWN),
    });
    try {
      await this.#queue.commit(adding);
    } catch {
      // It must not overtake those that wait.
      if (this.items.length) return "";
      const { status, text } = await this.#post(item);
      if (![200, 409, 422].includes(status)) return status === 410 ? "" : text;
      this.#queue.change(adding);
      await this.flush();
    }
    void this.#send();
    return null;
  }

  /**
   * @param {string} id
   * @param {Partial<Item>} changes
   */
  amend(id, changes) {
    this.#queue.change((queue) => ({
      ...queue,
      items: queue.items.map((item) => (item.id === id ? { ...item, ...changes } : item)),
    }));
  }

  /** @param {Item} item */
  takeBack(item) {
    this.#queue.change((queue) => ({ ...queue, items: without(queue.items, item) }));
    this.#goOn();
  }

  /**
   * Send an item again, as the user chose.
   * @param {Item} item
   * @param {import("./server.js").Fields} fields
   */
  resend(item, fields) {
    this.amend(item.id, { fields });
    this.#trouble = null;
    this.#goOn();
  }

  /** @param {Item} item */
  drop(item) {
    const conflict = this.trouble?.id === item.id && this.trouble.status === 409 ? this.trouble.text : "";
    const theirs = all("[data-theirs]", HTMLElement, parse(conflict))[0]?.dataset.theirs;
    const then = conflict ? thenIn(conflict) : item.next;
    this.#queue.change((queue) => ({
      ...this.#settle(queue, item, then, theirs),
      dropped: [...without(queue.dropped, item), item],
    }));
    this.settled(item, "");
    this.#goOn();
  }

  /** The last item that was dropped goes to the server again, which asks what it asked before. */
  bringBack() {
    const item = this.dropped.at(-1);
    if (!item) return;
    this.#queue.change((queue) => ({
      ...queue,
      items: [...without(queue.items, item), { ...item, draftKey: "" }],
      dropped: without(queue.dropped, item),
    }));
    this.#goOn();
  }

  /**
   * The queue with an item taken out, and the one that was entered after it moved to where that now belongs.
   * @param {Queue} queue
   * @param {Item} item
   * @param {NextDeal | null} then
   * @param {string} [instead] failing `then`, the entry that stands in the item's place
   * @returns {Queue}
   */
  #settle(queue, item, then, instead) {
    const place = queue.items.findIndex(({ id }) => id === item.id);
    if (place < 0) return queue;
    if (item.draftKey !== this.sheetKey) return { ...queue, items: without(queue.items, item) };
    const later = queue.items.slice(place + 1);
    // A ruling that waits between two deals has already given the second its place.
    const next = later.find((other) => other.draftKey === this.sheetKey || !["deal", "change"].includes(other.form));
    // A change between them may have taken the first away.
    const changed = next && later.slice(0, later.indexOf(next)).some(({ form }) => form === "change");
    const follower = next?.form === "deal" && (!changed || isStraightAfter(next, item)) ? next : undefined;
    const moved = (/** @type {Item} */ other) =>
      then ? movedTo(other, then) : withFields(other, instead ? { after: instead } : {});
    const items = without(queue.items, item).map((other) => (other === follower ? moved(other) : other));
    return { ...queue, items, settled: { id: item.id, then } };
  }

  #goOn() {
    this.changed();
    void this.#send();
  }

  /** @param {Item} item */
  #post(item) {
    return request(`${this.url || item.url}write/${item.form}/`, item.fields);
  }

  async #send() {
    const [item] = this.items;
    if (!item || !(this.url || item.url) || this.#sending || this.trouble?.status === 409) return;
    this.#sending = true;
    const answer = await this.#post(item);
    // Another tab may have sent it, or the user taken it back.
    const [first, later] = this.items;
    const current = JSON.stringify([first?.id, first?.fields]) === JSON.stringify([item.id, item.fields]);
    if (current && answer.status === 200) {
      const then = thenIn(answer.text);
      const settling = (/** @type {Queue} */ queue) => this.#settle(queue, item, then);
      await this.#queue.commit(settling).catch(() => this.#queue.change(settling));
      this.settled(item, answer.text);
    }
    this.#sending = false;
    if (!current || answer.status === 200) return this.#goOn();
    // A round that cannot be set beside the sheet's trick by trick is asked about once, with all of its tricks.
    const { uid } = fieldsOf(item);
    if (answer.status === 409 && !thenIn(answer.text) && uid && later && fieldsOf(later).uid === uid)
      return this.takeBack(item);
    this.#trouble = { ...answer, id: item.id };
    if (!answer.status) document.dispatchEvent(new Event("outbox:failed"));
    this.changed();
  }
}
