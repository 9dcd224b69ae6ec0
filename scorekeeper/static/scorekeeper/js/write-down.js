// Writing down a result: a row for each player and one to spare, and the last figure shown before it is saved.

import "./who-came.js";
import { all, one } from "./dom.js";

const form = one("#set-up");
const rows = all(".totals > div", HTMLElement, form).map((row) => {
  const [name, total] = /** @type {[HTMLInputElement, HTMLInputElement]} */ (all("input", HTMLInputElement, row));
  return { row, name, total };
});
const numbers = new Intl.NumberFormat(document.documentElement.lang, {
  maximumFractionDigits: 6,
  signDisplay: "exceptZero",
});

/**
 * Only the plainest figures: for any other the server does the sum, as it does in the end for all.
 * @param {string} text
 */
function plainFigure(text) {
  const plain = text.replace(/\s/g, "").replace(/^[−–—]/, "-");
  return /^[-+]?\d+([.,]\d\d?)?$/.test(plain) ? Number(plain.replace(",", ".")) : Number.NaN;
}

function draw() {
  const seated = rows.filter(({ name, total }) => name.value.trim() || total.value.trim());
  const spare = rows.filter((found) => !seated.includes(found));
  for (const found of rows) {
    found.row.hidden =
      spare.indexOf(found) >= Math.max(1, 3 - seated.length) && !found.row.contains(document.activeElement);
    found.total.placeholder = "";
  }
  const [last, ...more] = seated.filter(({ total }) => !total.value.trim());
  if (!("addsUp" in form.dataset) || !last || more.length || seated.length < 2) return;
  const sum = seated.reduce((sum, found) => sum + (found === last ? 0 : plainFigure(found.total.value)), 0);
  if (!Number.isNaN(sum)) last.total.placeholder = numbers.format(-sum).replace("-", "−");
}

// On the window, so as to come after the key that changes a sign.
for (const event of ["input", "click", "pageshow"]) window.addEventListener(event, draw);
draw();
