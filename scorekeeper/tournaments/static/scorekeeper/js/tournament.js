// The room's clock on a tournament's pages, and a board that fits its screen with nobody touching it.

import { showClocks } from "./clock.js";
import { all } from "./dom.js";

const MOST_COLUMNS = 10;
const SMALLEST = 6;
// A name that is cut beyond so many letters' width still tells whose it is.
const LONG_NAME = 9;

/** @param {HTMLElement} part */
function fits(part) {
  if (part.scrollWidth > part.clientWidth + 1 || part.scrollHeight > part.clientHeight + 1) return false;
  const enough = LONG_NAME * Number.parseFloat(part.style.fontSize);
  return (
    all("p, h2", HTMLElement, part).every((line) => line.scrollWidth <= line.clientWidth) &&
    all("p > span", HTMLElement, part).every((name) => name.clientWidth > enough || isWhole(name))
  );
}

/**
 * By exact widths, since a name is cut when it lacks half a pixel.
 * @param {HTMLElement} name
 */
function isWhole(name) {
  const text = new Range();
  text.selectNodeContents(name);
  return text.getBoundingClientRect().width <= name.getBoundingClientRect().width;
}

/** @typedef {{columns: number, size: number}} Layout */

/** @type {Map<string, Layout>} By what a part holds and the room that it has. Searching is slow on a television. */
const found = new Map();

/** @type {(part: HTMLElement, layout: Layout) => boolean} */
function fitsIn(part, { columns, size }) {
  Object.assign(part.style, { columnCount: columns, fontSize: `${size}px` });
  return fits(part);
}

/**
 * The number of columns that allows the largest type.
 * @param {HTMLElement} part
 */
function bestLayout(part) {
  let best = { columns: MOST_COLUMNS, size: SMALLEST };
  for (let columns = 1; columns <= MOST_COLUMNS; columns++) {
    // Only a size above the best so far is worth looking for.
    let tooLarge = Math.ceil(Math.min(innerWidth, innerHeight) / 16);
    for (let size = best.size + 1; size < tooLarge; size = Math.ceil((best.size + tooLarge) / 2)) {
      if (fitsIn(part, { columns, size })) best = { columns, size };
      else tooLarge = size;
    }
  }
  return best;
}

/** @param {HTMLElement} part */
function fit(part) {
  const lines = part.querySelectorAll("p").length;
  const key = [part.className, lines, part.clientWidth, part.clientHeight, document.fonts.status].join();
  const known = found.get(key);
  if (known && fitsIn(part, known)) return;
  const best = bestLayout(part);
  found.set(key, best);
  fitsIn(part, best);
}

function draw() {
  showClocks();
  for (const part of all("[data-fits]", HTMLElement)) fit(part);
}

document.addEventListener("htmx:afterSwap", draw);
window.addEventListener("resize", draw);
document.fonts.addEventListener("loadingdone", draw);
setInterval(showClocks, 500);
draw();
