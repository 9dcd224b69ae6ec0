// Where the game screen's next deal stands: after those that wait on this phone, or else where the server says.

import { copyShown, lastCounted } from "./screen.js";
import { state } from "./server.js";

/**
 * @typedef {import("./deal-draft.js").DealDraft} DealDraft
 * @typedef {import("./server.js").NextDeal} NextDeal
 */

/** @type {(one: NextDeal, other: NextDeal) => boolean} */
export const sameSeats = (one, other) => one.hints.seats.join() === other.hints.seats.join();

export class NextPlace {
  /** Back, or another tab, can leave the page older than its draft, until the server has been asked. */
  pageMayBeOld = true;

  /** @param {import("./outbox.js").Outbox} outbox */
  constructor(outbox) {
    this.outbox = outbox;
  }

  /** @param {DealDraft} draft */
  now(draft) {
    const last = this.outbox.chain.at(-1);
    if (last) return last.ahead ?? draft.next;
    const { next } = state();
    const older = this.pageMayBeOld && (next.version ?? 0) < (draft.next.version ?? 0);
    return older && sameSeats(draft.next, next) ? draft.next : next;
  }

  /**
   * Whether the sheet ends with a deal that the user took back or dropped: its request was on its way by then.
   * @param {DealDraft} draft
   */
  endsWithWithdrawn(draft) {
    const { follows, fields } = state().next;
    const withdrawn = [draft.tookBack ?? [], ...this.outbox.dropped.map((item) => item.fields)];
    const isLast = (/** @type {Record<string, string>} */ { uid, stamp, base }) =>
      Boolean(stamp) && (fields.base === stamp || (!base && follows === uid));
    return !copyShown() && withdrawn.map((request) => Object.fromEntries(request)).some(isLast);
  }

  /** Whether the screen shows the phone's copy of the game, with all that waits. */
  get allCounted() {
    return Boolean(lastCounted()) && this.outbox.items.at(-1)?.id === lastCounted();
  }

  /**
   * @param {DealDraft} draft
   * @param {string} label what the form shows now
   */
  lead(draft, label) {
    // The browser writes a draft to the disk late, so after a crash one that was saved can be there again.
    if (this.outbox.hasSaved(draft.id)) draft.saved(draft.next);
    this.#takeFromPhoneCopy(draft);
    const { next, ruledOut } = state();
    const gone = this.outbox.lastSettled;
    if (gone && gone.id === draft.next.follows) draft.next = gone.then ?? next;
    const now = this.now(draft);
    // Somebody may have joined or left while deals wait here.
    const reseated = { ...now, hints: next.hints, fields: { ...next.fields, after: now.fields.after ?? "" } };
    draft.follow(sameSeats(now, next) ? now : reseated, ruledOut, label);
  }

  /**
   * The phone's copy knows where the next deal stands better than the game's script can.
   * @param {DealDraft} draft
   */
  #takeFromPhoneCopy(draft) {
    const [last, { next }] = [this.outbox.chain.at(-1), state()];
    if (!last || !this.allCounted || JSON.stringify(last.ahead) === JSON.stringify(next)) return;
    this.outbox.amend(last.id, { ahead: next });
    if (draft.next.follows === last.id) draft.next = next;
  }
}
