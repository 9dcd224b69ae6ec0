// The life of a deal form: its draft, its preview, and saving through the outbox.

import * as outbox from "./outbox.js";
import { request, state } from "./server.js";
import { Steps } from "./steps.js";
import { newId, read, write } from "./store.js";

const TICKET = ["uid", "stamp", "base", "after", "before"];

const form = document.getElementById("deal");
const part = (selector) => form.querySelector(selector);
// On the game screen the form serves deal after deal. On a page of its own it edits or inserts one.
const onSheet = !form.dataset.then;
const place = onSheet ? "localStorage" : "sessionStorage";
const draftKey = `draft:${outbox.gameKey}:${onSheet ? "" : form.base.value || form.before.value || `after-${form.after.value}`}`;
const keptKey = `kept:${outbox.gameKey}`;

let game; // {plan, advance, kept, savesItself}
let values = {}; // the user's answers
let next; // {fields, hints, follows}: the table for which they were given
let steps;
let reopened = null;
let previewed = "";
let byArrow = false;

export function start(rules) {
  game = { kept: [], savesItself: () => false, ...rules };
  addKeypads();
  const draft = read(draftKey, place);
  if (onSheet) {
    ({ values, next } = draft ?? { values: {}, next: state().next });
    reseat();
    const given = JSON.parse(form.dataset.given);
    if (Object.keys(given).length) history.replaceState(null, "", location.pathname);
    values = { ...read(keptKey), ...(given.who && given.who !== values.who ? {} : values), ...given };
    catchUp();
  } else {
    next = { ...state().next, fields: Object.fromEntries(TICKET.map((name) => [name, form.elements[name].value])) };
    // A reload keeps the draft; opening the page anew starts from what is on the sheet.
    const opened = performance.getEntriesByType("navigation")[0]?.type === "navigate";
    values = (!opened && draft?.values) || valuesOnPage();
  }
  form.addEventListener("click", tapped);
  form.addEventListener("input", ({ target }) => target.type === "text" && answer(target.name, target.value, false));
  form.addEventListener("keydown", pressed);
  form.addEventListener("submit", (event) => (event.preventDefault(), save()));
  document.addEventListener("sheet:changed", () => (catchUp(), draw()));
  outbox.open({ settled, takeBack });
  draw();
}

const begun = () => Object.keys(values).some((name) => !game.kept.includes(name));
const keptValues = () => Object.fromEntries(Object.entries(values).filter(([name]) => game.kept.includes(name)));
const isWaiting = () => !onSheet && outbox.waiting().some((item) => item.draftKey === draftKey);

/** Take the server's word for the next deal, unless deals are waiting here or this one was begun on an older sheet. */
function catchUp() {
  if (!outbox.waiting().length && (!begun() || next.follows === state().next.follows)) next = state().next;
}

/** If somebody joined or left, the draft moves to the new table. A deal that it has not seen still conflicts with it. */
function reseat() {
  const now = state().next;
  if (next.hints.seats.join() === now.hints.seats.join()) return;
  next = next.follows === now.follows ? now : { ...now, follows: next.follows, fields: { ...now.fields, after: next.fields.after } };
}

function valuesOnPage() {
  const found = {};
  for (const { name } of form.querySelectorAll("input")) {
    if (name !== "csrfmiddlewaretoken" && !TICKET.includes(name)) found[name] = valueOf(name);
  }
  for (const { name } of form.querySelectorAll("[data-pile]")) found[`${name}:done`] = Boolean(form.base.value);
  return found;
}

function valueOf(name) {
  const all = new FormData(form).getAll(name);
  return part(`.key [type=checkbox][name="${name}"]`) ? all : (all[0] ?? "");
}

function addKeypads() {
  for (const input of form.querySelectorAll("[data-pile]")) {
    input.inputMode = "none";
    input.parentElement.after(part("[data-keypad]").content.cloneNode(true));
  }
}

function pressed(event) {
  // Arrow keys move through a step's choices; only Space or Enter takes one.
  byArrow = event.key.startsWith("Arrow");
  if (event.target.type === "radio" && ["Enter", " "].includes(event.key)) {
    event.preventDefault();
    answer(event.target.name, event.target.value);
  }
}

function tapped({ target }) {
  const button = target.closest("button");
  const name = target.closest("[data-field]")?.dataset.field;
  const arrowed = byArrow;
  byArrow = false;
  if (target.type === "radio" && !(arrowed && target.closest(".steps"))) answer(name, target.value);
  else if (target.type === "checkbox") answer(name, valueOf(name));
  else if (button && name) pileKey(name, button.value);
  else if (button?.dataset.step) {
    reopened = reopened === button.dataset.step ? null : button.dataset.step;
    draw(true);
  } else if (button === part("[data-more]")) showMore(!part(".rare.open"));
  else if (button && button === part("[data-clear]")) clear();
}

function pileKey(name, key) {
  if (key === "done") return answer(`${name}:done`, true);
  const cards = form.elements[name].value.split(" ").filter(Boolean);
  answer(name, (key === "back" ? cards.slice(0, -1) : [...cards, key]).join(" "), false);
}

function answer(name, value, finished = true) {
  // A position belongs to one declarer and contract.
  if (["who", "bid", "dealer"].includes(name) && values.position && steps.value(name) !== value) values.position = "";
  values[name] = value;
  if (finished) reopened = null;
  part("[data-problem]").hidden = true;
  draw(finished && !steps.field(name)?.closest(".rare, .optional"));
  if (onSheet && finished && !steps.open && game.savesItself(name)) save();
}

function showMore(open) {
  part(".rare").classList.toggle("open", open);
  part("[data-more]").setAttribute("aria-expanded", open);
  if (open) part(".rare").scrollIntoView({ block: "nearest" });
}

function clear() {
  [values, reopened] = [keptValues(), null];
  part("[data-problem]").hidden = true;
  showMore(false);
  catchUp();
  draw(true);
}

function draw(moveFocus = false) {
  const byKeyboard = moveFocus && form.querySelector(":focus-visible");
  for (const input of form.querySelectorAll("[type=hidden]:not([name=csrfmiddlewaretoken])")) {
    input.value = values[input.name] ?? next.fields[input.name] ?? "";
  }
  steps = new Steps(form, values, next.fields).run(game.plan, next.hints);
  if (onSheet && steps.value("dealer") !== next.fields.dealer) steps.remark("dealer");
  const open = steps.used.has(reopened) ? reopened : steps.open;
  for (const field of part(".steps").children) field.classList.toggle("open", field.dataset.field === open);
  drawChips(open);
  form.classList.toggle("begun", begun());
  form.classList.toggle("complete", !open);
  part("[data-save]").disabled = Boolean(steps.open) || isWaiting();
  if (onSheet) {
    form.hidden = state().finished && !begun();
    part("[data-stale]").hidden = outbox.waiting().length > 0 || (next.follows === state().next.follows && !state().finished);
    write(keptKey, keptValues());
  }
  write(draftKey, { values, next }, place);
  game.drawn?.(steps);
  if (byKeyboard) firstControl(open)?.focus();
  preview();
}

function firstControl(open) {
  if (!open) return part("[data-save]");
  return steps.field(open).querySelector(":checked") ?? steps.field(open).querySelector(".key:not([hidden]) input, button:enabled");
}

function drawChips(open) {
  const drawn = JSON.stringify([steps.chips, open]);
  if (part(".chips").dataset.drawn === drawn) return;
  part(".chips").dataset.drawn = drawn;
  const chips = steps.chips.map(({ name, words, fixed }) => {
    const chip = document.createElement(fixed ? "span" : "button");
    for (const piece of words.split(/([♦♥])/)) {
      chip.append(/[♦♥]/.test(piece) ? Object.assign(document.createElement("span"), { className: "red", textContent: piece }) : piece);
    }
    if (!fixed) {
      chip.type = "button";
      chip.dataset.step = name;
      chip.setAttribute("aria-expanded", name === open);
    }
    return chip;
  });
  part(".chips").replaceChildren(...chips);
}

const fields = () => [...new FormData(form)].filter(([name]) => name !== "csrfmiddlewaretoken");

async function preview() {
  const wanted = steps.open ? "" : JSON.stringify([fields(), state().version]);
  if (wanted === previewed) return;
  previewed = wanted;
  part(".preview").replaceChildren();
  if (!wanted) return;
  const { status, text } = await request(`${form.action}preview/`, fields());
  if (wanted !== previewed) return;
  if (status === 200) part(".preview").innerHTML = text;
  else part(".preview").textContent = status && status !== 410 ? text : form.dataset.offline;
}

function save() {
  if (steps.open || isWaiting()) return;
  const ticket = { uid: next.fields.uid || newId(), stamp: newId() };
  const sent = fields().map(([name, value]) => [name, ticket[name] ?? value]);
  const label = steps.chips.filter(({ name }) => !game.kept.includes(name)).map(({ words }) => words).join(" · ");
  outbox.add({ id: ticket.stamp, form: "deal", fields: sent, label, draftKey, values, next });
  if (!onSheet) return draw();
  // The next deal can be entered at once, with or without the server's answer.
  const { fields: ahead, hints } = game.advance(steps, next.hints, ticket);
  next = { fields: { after: ticket.uid, ...ahead }, hints: { ...next.hints, ...hints }, follows: ticket.stamp };
  clear();
}

function settled(item) {
  if (onSheet) catchUp();
  draw();
  if (item.draftKey && item.draftKey !== `draft:${outbox.gameKey}:`) write(item.draftKey, null, "sessionStorage");
  if (!onSheet && item.draftKey === draftKey) location.replace(form.dataset.then);
}

/** A deal returns to the form: when the user asks, or when it was refused and no other is being entered there. */
function takeBack(item, cause, asked) {
  if (item.draftKey !== draftKey || (onSheet && begun() && !asked)) return false;
  ({ values, next } = item);
  reseat();
  Object.assign(part("[data-problem]"), { textContent: cause, hidden: !cause });
  setTimeout(draw);
  return true;
}
