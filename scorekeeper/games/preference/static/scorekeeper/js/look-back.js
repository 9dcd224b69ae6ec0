// Entering a deal to look back at. Whether it is a possible one is for the server to say.

import { keepInAddress, Picker } from "./picker.js";

const HANDS = ["hand0", "hand1", "hand2"];
const TEN = 10;
const TWELVE = 12;

const form = /** @type {HTMLFormElement} */ (document.getElementById("look-back"));
/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
/** @param {string} selector */
const part = (selector) => /** @type {HTMLButtonElement} */ (form.querySelector(selector));
const declarer = () => `hand${field("declarer").value}`;
const typed = () => field("text").value.trim() !== "";
const discard = () => field("discard").value.split(" ").filter(Boolean);
/** @returns {Record<string, string[]>} */
const piles = () => /** @type {any} */ (picker.piles);

/** @param {string} name */
const room = (name) => (name === declarer() ? TWELVE : TEN);
/** @returns {string[]} */
const shortHands = () => HANDS.filter((name) => picker.lacks(name) > 0);
const next = () => shortHands().find((name) => name === declarer()) ?? shortHands()[0];

function deduce() {
  const [short, free] = [shortHands(), picker.free()];
  if (short.length === 1 && picker.lacks(short[0]) === free.length) piles()[short[0]].push(...free);
}

function changed() {
  for (const name of HANDS) field(name).value = piles()[name].join(" ");
  part(".picker").inert = typed();
  part("[data-undo]").disabled = !(/** @type {any} */ (picker).history.length);
  drawDiscard();
  keepInAddress(form);
}

/** The declarer's twelve as keys, of which two can be pressed. */
function drawDiscard() {
  const twelve = piles()[declarer()] ?? [];
  part(".thrown").hidden = typed() || twelve.length !== TWELVE;
  const keys = [...form.querySelectorAll(".picker .playing-card")].flatMap((original) => {
    const key = /** @type {HTMLButtonElement} */ (original.cloneNode(true));
    key.setAttribute("aria-label", key.dataset.name ?? "");
    key.setAttribute("aria-pressed", String(discard().includes(key.value)));
    return twelve.includes(key.value) ? [key] : [];
  });
  part(".thrown div").replaceChildren(...keys);
}

/** @param {string} card A third card takes the place of the first. */
function throwOrKeep(card) {
  const others = discard().filter((thrown) => thrown !== card && piles()[declarer()].includes(thrown));
  field("discard").value = (discard().includes(card) ? others : [...others.slice(-1), card]).join(" ");
  changed();
  part(`.thrown [value="${card}"]`).focus();
}

const given = Object.fromEntries(HANDS.map((name) => [name, field(name).value.split(" ")]));
/** @type {Picker} */
const picker = new Picker(part(".picker"), given, { room, next, deduce, changed });

form.addEventListener("input", ({ target }) => {
  if (/** @type {HTMLInputElement} */ (target).name === "declarer") picker.open(next());
  else changed();
});
part(".thrown").addEventListener("click", ({ target }) => {
  const key = /** @type {Element} */ (target).closest("button");
  if (key) throwOrKeep(key.value);
});
part("[data-undo]").addEventListener("click", () => picker.undo());
part("[data-clear]").addEventListener("click", () => {
  field("discard").value = "";
  picker.clear();
});
picker.open(next());
