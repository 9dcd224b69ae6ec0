// The one state of a deal form. The form is drawn from it, and the preview and the save are made from it.

import { newId } from "./store.js";

/**
 * @typedef {import("./server.js").NextDeal} NextDeal
 * @typedef {import("./outbox.js").Answers} Answers
 *
 * @typedef {object} Draft It is stored as it is; the first release stored `values` and `next` alone.
 * @property {string} [id] by which the outbox knows whether these answers have been saved
 * @property {Answers} values the user's answers
 * @property {NextDeal} next the place for which they were given
 * @property {"" | "moved" | "ruled-out"} [notice] what happened to them without the user's doing
 * @property {{values: Answers, label: string, cleared?: boolean} | null} [setAside] answers that left the form unsaved, and can come back
 * @property {import("./server.js").Fields | null} [tookBack] the request of a deal that was taken back from the outbox
 */

/**
 * @param {NextDeal} one
 * @param {NextDeal} other
 */
function isEarlier({ progress: [deals, parts] = [0, 0] }, { progress: [otherDeals, otherParts] = [0, 0] }) {
  return deals < otherDeals || (deals === otherDeals && parts < otherParts);
}

/** @param {NextDeal} place */
const seating = (place) => [place.fields.dealer, ...place.hints.seats].join();

export class DealDraft {
  /**
   * @param {Draft} draft
   * @param {string[]} kept the answers that outlast a deal
   */
  constructor({ id = "", values, next, notice = "", setAside = null, tookBack = null }, kept) {
    this.id = id;
    this.values = values;
    this.next = next;
    this.notice = notice;
    this.setAside = setAside;
    this.tookBack = tookBack;
    this.kept = kept;
  }

  /** @returns {Draft} */
  toJSON() {
    const { id, values, next, notice, setAside, tookBack } = this;
    return { id, values, next, notice, setAside, tookBack };
  }

  get begun() {
    return Object.keys(this.values).some((name) => !this.kept.includes(name));
  }

  get keptValues() {
    return Object.fromEntries(Object.entries(this.values).filter(([name]) => this.kept.includes(name)));
  }

  /**
   * @param {string} name
   * @param {string | string[]} value
   */
  answer(name, value) {
    this.id ||= newId();
    this.values = { ...this.values, [name]: value };
    if (this.notice === "ruled-out") this.notice = "";
  }

  /**
   * Begin anew with `values`. Whatever was begun can be brought back.
   * @param {string} label what the form shows now
   * @param {Answers} [values]
   */
  replace(label, values = {}) {
    if (this.begun) this.setAside = { values: this.values, label };
    this.id = newId();
    this.values = { ...this.keptValues, ...values };
    this.notice = "";
  }

  /**
   * What the user cleared himself is offered back only while the form stays empty.
   * @param {string} label
   */
  clear(label) {
    this.replace(label);
    if (this.setAside) this.setAside.cleared = true;
  }

  /** @param {string} label */
  bringBack(label) {
    const values = this.setAside?.values;
    this.setAside = null;
    this.replace(label, values);
  }

  /** @param {NextDeal} next */
  saved(next) {
    Object.assign(this, { id: "", values: this.keptValues, next, notice: "", setAside: null, tookBack: null });
  }

  /**
   * Follow the table to `now`. Answers that were begun before another deal was written stay where they were begun, so
   * that the server asks about the two.
   * @param {NextDeal} now
   * @param {string | null} ruledOut what the deal that a ruling has just ended would have followed
   * @param {string} label
   */
  follow(now, ruledOut, label) {
    const moved = this.next.follows !== now.follows;
    if (this.begun && moved && this.next.follows === ruledOut) {
      this.replace(label);
      this.notice = "ruled-out";
    }
    if (this.begun && moved && !isEarlier(now, this.next)) {
      // The form's keys are those of the table as it is seated now.
      const reseated = this.next.hints.seats.join() !== now.hints.seats.join();
      const fields = reseated ? { ...now.fields, after: this.next.fields.after ?? "" } : this.next.fields;
      this.next = { ...this.next, fields, hints: reseated ? now.hints : { ...now.hints, ...this.next.hints } };
      return;
    }
    if (this.begun && (moved || seating(now) !== seating(this.next))) this.notice = "moved";
    this.next = now;
  }
}
