// Entering an open-hand position. Whether it is a possible one is for the server to say.

import { setControl } from "./dom.js";
import { onHtmx } from "./htmx-answers.js";
import { keepInAddress, Picker } from "./picker.js";

const TRICKS = 10;
const HANDS = ["hand0", "hand1", "hand2"];
const PILES = [...HANDS, "trick", "discard"];

const form = document.getElementById("claim");
const field = (name) => form.elements[name];
const size = () => Number(field("size").value);
const typed = () => field("text").value.trim() !== "";
const reader = document.getElementById("reader");
const unread = form.querySelector("[data-unread]");
/** The grid as the text filled it. It is null while there is no text, or one that has not been read. */
let asPasted = null;

function room(name) {
  if (!HANDS.includes(name)) return 2;
  const turn = (HANDS.indexOf(name) + 3 - field("leader").value) % 3;
  return size() - (turn < picker.piles.trick.length ? 1 : 0);
}

const shortHands = () => HANDS.filter((name) => picker.lacks(name) > 0);

/** The defenders come first, since their cards lie open. In a full deal the two discards then give the last hand. */
function next() {
  const short = shortHands();
  if (size() === TRICKS && short.length === 1 && picker.lacks("discard") > 0 && !picker.piles[short[0]].length)
    return "discard";
  return short.find((name) => name !== `hand${field("declarer").value}`) ?? short[0];
}

function deduce() {
  const [short, free] = [shortHands(), picker.free()];
  if (short.length === 1 && picker.lacks(short[0]) === free.length) picker.piles[short[0]].push(...free);
}

function changed() {
  // A tap on the grid corrects the pasted cards, so the text no longer says what is meant.
  if (asPasted && asPasted !== JSON.stringify(picker.piles)) {
    asPasted = null;
    setControl(field("text"), "");
  }
  for (const name of PILES) field(name).value = picker.piles[name].join(" ");
  const ending = size() < TRICKS;
  for (const option of field("taken").options) option.disabled = !typed() && option.value > TRICKS - size();
  if (field("taken").selectedOptions[0]?.disabled) field("taken").value = "";
  field("taken").required = ending && !typed();
  picker.tabs.get("discard").hidden = ending;
  picker.root.inert = typed() && !asPasted;
  form.querySelector("[data-undo]").disabled = !picker.history.length;
  form.querySelector(".main").disabled = !typed() && shortHands().some((name) => !picker.piles[name].length);
  keepInAddress(form);
}

function resume() {
  if (size() < TRICKS) picker.piles.discard = [];
  picker.open(next());
}

function textChanged() {
  asPasted = null;
  unread.hidden = true;
  changed();
  reader.dispatchEvent(new CustomEvent("htmx:abort", { bubbles: true, detail: { elt: reader } }));
  reader.dispatchEvent(new Event("text-changed"));
}

/** With no answer the grid stays dimmed, and Verdict sends the text itself. */
function showText({ problem, piles, names, north }) {
  unread.textContent = problem ?? "";
  unread.hidden = !problem || Boolean(form.querySelector("[data-field=reading]"));
  if (problem) return;
  nameSeats(names, north);
  picker.remember();
  picker.piles = { ...piles, discard: [] };
  asPasted = JSON.stringify(picker.piles);
  field("size").value = Math.min(TRICKS, Math.max(1, ...HANDS.map((name) => piles[name].length)));
  resume();
}

/** A book may call the seats West, North and East. Whoever was chosen by name stays chosen. */
function nameSeats(names, north) {
  field("north").value = north ? "on" : "";
  for (const role of ["declarer", "leader"]) {
    const keys = [...form.querySelectorAll(`[name=${role}]`)];
    const label = (key) => key.nextElementSibling.firstElementChild;
    const [chosen] = keys.filter((key) => key.checked).map((key) => label(key).textContent);
    for (const key of keys) {
      label(key).textContent = names[key.value];
      setControl(key, names[key.value] === chosen);
    }
  }
  HANDS.forEach((hand, seat) => {
    const tab = picker.tabs.get(hand);
    tab.dataset.prompt = tab.dataset.prompt.replace(tab.querySelector("b").textContent, () => names[seat]);
    tab.querySelector("b").textContent = names[seat];
  });
}

const given = Object.fromEntries(PILES.map((name) => [name, field(name).value.split(" ")]));
const picker = new Picker(form.querySelector(".picker"), given, { room, next, deduce, changed });

onHtmx("configRequest", (_exchange, event) => typed() || event.preventDefault(), reader);
onHtmx("afterRequest", ({ successful, xhr }) => successful && showText(JSON.parse(xhr.responseText)), reader);
field("text").addEventListener("input", textChanged);
form.addEventListener("change", ({ target }) => {
  // A text may name a hand only as the declarer's.
  if (target.name === "declarer" && typed()) textChanged();
  if (target !== field("text")) resume();
});
// Three equal hands are an ending, whether or not its length was chosen first.
form.querySelector(".main").addEventListener("click", () => {
  const lacking = new Set(HANDS.map(picker.lacks));
  const length = size() - [...lacking][0];
  if (typed() || lacking.size > 1 || length < 1 || length > TRICKS) return;
  field("size").value = length;
  resume();
});
form.querySelector("[data-undo]").addEventListener("click", () => picker.undo());
form.querySelector("[data-clear]").addEventListener("click", () => picker.clear());
resume();
textChanged();
