// Counts down every `data-seconds` on a page. `data-time-up` marks what shows once the clock with that end has run out.

import { all } from "./dom.js";
import { read, write } from "./store.js";

const KEPT = "clocks";
/** @type {WeakMap<HTMLElement, number>} When each runs out, by this phone's own time. */
const deadlines = new WeakMap();

/**
 * Back may bring a page that was drawn long ago, so the earliest deadline that was seen for a clock's end is right.
 * @param {HTMLElement} clock
 */
function deadlineOf({ dataset: { seconds, end = "" } }) {
  const known = read(KEPT, "sessionStorage") ?? {};
  known[end] = Math.min(known[end] ?? Infinity, Date.now() + 1000 * Number(seconds));
  write(KEPT, known, "sessionStorage");
  return known[end];
}

export function showClocks() {
  for (const clock of all("[data-seconds]", HTMLElement)) {
    const deadline = deadlines.get(clock) ?? deadlineOf(clock);
    deadlines.set(clock, deadline);
    const left = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
    const twoDigits = (/** @type {number} */ count) => String(Math.floor(count)).padStart(2, "0");
    clock.textContent = `${Math.floor(left / 3600)}:${twoDigits((left / 60) % 60)}:${twoDigits(left % 60)}`;
    for (const notice of all(`[data-time-up="${clock.dataset.end}"]`, HTMLElement)) notice.hidden = left > 0;
  }
}
