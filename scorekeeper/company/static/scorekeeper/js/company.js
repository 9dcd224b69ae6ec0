// Keeps the reader's place while htmx draws a company's page again, for a change or for another order of a table.

import { all } from "./dom.js";
import { onHtmx } from "./htmx-answers.js";

const DOUBLE_TAP = 350;
const scrollingBoxes = () => all(".across, .seasons", HTMLElement);

/** @type {{folds: [string, boolean][], scrolled: number[]}} */
let place = { folds: [], scrolled: [] };

// Redrawing would close the date picker in the reader's hand.
onHtmx("configRequest", ({ elt }, event) => {
  if (elt.id === "redraw" && document.activeElement?.matches("#dates input")) event.preventDefault();
});

onHtmx("beforeSwap", () => {
  place = {
    folds: all("details[id]", HTMLDetailsElement).map(({ id, open }) => [id, open]),
    scrolled: scrollingBoxes().map((box) => box.scrollLeft),
  };
});

onHtmx("afterSwap", () => {
  for (const [id, open] of place.folds) document.getElementById(id)?.toggleAttribute("open", open);
  for (const [index, box] of scrollingBoxes().entries()) box.scrollLeft = place.scrolled[index] ?? 0;
});

document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element)) return;
  if (event.target.closest("[data-tick-all]")) {
    const boxes = all(".offer input", HTMLInputElement);
    const tick = !boxes.every((box) => box.checked);
    for (const box of boxes) box.checked = tick;
  }
  const heading = event.target.closest("[data-sort]");
  if (!(heading instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  heading.focus({ preventScroll: true }); // Safari would leave it in the date picker
  history.replaceState(history.state, "", heading.search);
  document.body.dispatchEvent(new Event("company-changed"));
});

// An answer brings the next question to the same spot, where the second half of a double tap would answer it unread.
document.addEventListener("submit", (event) => {
  const [arrival] = performance.getEntriesByType("navigation");
  const justAnswered =
    arrival instanceof PerformanceNavigationTiming && arrival.redirectCount > 0 && performance.now() < DOUBLE_TAP;
  if (justAnswered && event.target instanceof Element && event.target.matches(".doubt")) event.preventDefault();
});

document.querySelector(".seasons [aria-current]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
