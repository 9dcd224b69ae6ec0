// Where the game screen keeps its draft. All tabs of one game share it.

import { read, write } from "./store.js";

export class SharedDraft {
  /** The storage as this tab last read or wrote it. */
  #seen = "";
  /** The draft when this tab last had nothing of its own to store. */
  #untouched = "";

  /**
   * @param {string} key
   * @param {string} keptKey of the answers that outlast a deal
   */
  constructor(key, keptKey) {
    this.key = key;
    this.keptKey = keptKey;
  }

  read() {
    const stored = read(this.key);
    this.#seen = JSON.stringify(stored);
    return stored;
  }

  get keptValues() {
    return read(this.keptKey);
  }

  get changedElsewhere() {
    return JSON.stringify(read(this.key)) !== this.#seen;
  }

  /** @param {import("./deal-draft.js").DealDraft} draft */
  markUntouched(draft) {
    this.#untouched = JSON.stringify(draft);
  }

  /**
   * A tab in which nothing has changed must not write over what was entered in another.
   * @param {import("./deal-draft.js").DealDraft} draft
   */
  write(draft) {
    if (JSON.stringify(draft) === this.#untouched) return;
    this.markUntouched(draft);
    write(this.key, draft.toJSON());
    write(this.keptKey, draft.keptValues);
    this.read();
  }
}
