// A tap on a member seats him, and another frees his seat. The seats' fields are the only state.

import "./draft.js";
import { all, one, setControl } from "./dom.js";

const form = one("#set-up");
const seats = all("input[name^=name_][id]", HTMLInputElement, form);
const keys = all(".people button", HTMLButtonElement, form);

/** @param {string} name */
const plain = (name) => name.toLowerCase().replace(/\s/g, "");
// Where figures stand beside the names, nobody may move up into a seat that was freed.
const keepsSeats = Boolean(form.querySelector("[data-keeps-seats]"));
const seated = () => seats.map((seat) => seat.value.trim()).filter((name) => name || keepsSeats);
/** @param {HTMLButtonElement} key */
const seatOf = (key) => seated().map(plain).indexOf(plain(key.value));

function draw() {
  for (const key of keys) {
    key.setAttribute("aria-pressed", String(seatOf(key) >= 0));
    if (seatOf(key) >= 0) key.dataset.seat = String(seatOf(key) + 1);
    else delete key.dataset.seat;
  }
  // A guest has no key, so he must not sit out of sight.
  if (keys.filter((key) => seatOf(key) >= 0).length < seated().length)
    form.querySelector("#seats")?.setAttribute("open", "");
}

/** @param {HTMLButtonElement} key */
function toggle(key) {
  const [names, seat] = [seated(), seatOf(key)];
  const free = [...names, ""].indexOf("");
  const full = seat < 0 && free === seats.length;
  one("#who-came .notice").hidden = !full;
  if (seat >= 0) names.splice(seat, 1, ...(keepsSeats ? [""] : []));
  else if (!full) names[free] = key.value;
  for (const [place, field] of seats.entries()) setControl(field, names[place] ?? "");
  for (const field of seats) field.dispatchEvent(new Event("input", { bubbles: true }));
}

if (keys.length) {
  one("#who-came").hidden = false;
  document.querySelector("[data-folds]")?.removeAttribute("open");
  for (const key of keys) key.addEventListener("click", () => toggle(key));
  form.addEventListener("input", draw);
  window.addEventListener("pageshow", draw);
  draw();
}
