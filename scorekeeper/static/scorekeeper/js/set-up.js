// The forms for names and rules: a preset fills the house rules in, and what differs from it is said aloud.

import "./draft.js";
import { all, one, setControl } from "./dom.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

const form = one("#set-up");
/** @type {Record<string, Record<string, unknown>>} */
const presets = JSON.parse(one("#presets").textContent ?? "");
/** @type {Record<string, Record<string, unknown>>} By convention, such as the pool that it is played to. */
const usualTerms = JSON.parse(one("#usual-terms").textContent ?? "");
/** @type {[string, [string, string]][]} Each number, such as the minutes, with the option and choice that it is for. */
const numbers = Object.entries(JSON.parse(one("#chooses").textContent ?? ""));
const differences = one("#differences");
const offer = one("#set-aside");
/** @type {[Control, string | boolean][]} The house rules that a preset replaced. */
let setAside = [];

/** @param {string} name */
const control = (name) => /** @type {Control} */ (one(`[name="${name}"]`, form));
/** @param {Control} input */
const answerIn = (input) =>
  input instanceof HTMLInputElement && input.type === "checkbox" ? input.checked : input.value;
const basedOn = control("based_on");
const preset = () => Object.entries(presets[basedOn.value] ?? {});
/** @param {unknown} value */
const asText = (value) => [value ?? ""].flat().join(", ");

/** @param {string} convention */
function applyPreset(convention) {
  const radios = all("[name=convention]", HTMLInputElement, form).filter(({ value }) => value === basedOn.value);
  const typed = control("typed").value.split(" ");
  const newTerms = Object.entries(usualTerms[convention] ?? {}).filter(
    ([name, value]) => value !== usualTerms[basedOn.value]?.[name] && !typed.includes(name),
  );
  if (preset().flatMap(describe).length) {
    const inputs = [basedOn, ...[...preset(), ...numbers, ...newTerms].map(([name]) => control(name))];
    setAside = inputs.map((input) => [input, answerIn(input)]);
    for (const radio of radios) setAside.push([radio, true]);
  }
  basedOn.value = convention;
  for (const [name, value] of newTerms) setControl(control(name), asText(value));
  for (const [name, value] of preset()) setControl(control(name), typeof value === "boolean" ? value : asText(value));
}

/** @param {string[]} names of fields; a number in one of them makes its choice */
function chooseByNumbers(names) {
  for (const [name, [option, choice]] of numbers) {
    if (names.includes(name) && control(name).value.trim()) setControl(control(option), choice);
  }
}

function emptyIdleNumbers() {
  for (const [name, [option, choice]] of numbers) {
    if (control(option).value !== choice) setControl(control(name), "");
  }
}

/** @param {[string, unknown]} option */
function describe([name, value]) {
  const input = control(name);
  const label = input.labels?.[0]?.textContent?.trim();
  const { yes, no } = differences.dataset;
  if (typeof value === "boolean") return answerIn(input) === value ? [] : `${label}: ${value ? no : yes}`;
  const bare = (/** @type {string} */ text) => text.replace(/[\s,;]+/g, " ").trim();
  if (!input.value || bare(input.value) === bare(asText(value))) return [];
  return `${label}: ${input instanceof HTMLSelectElement ? input.selectedOptions[0]?.textContent : input.value}`;
}

/** Such as the convention, the pool and the stake. */
function terms() {
  return all("[data-terms] input", HTMLInputElement, form).flatMap((input) => {
    const label = input.labels?.[0]?.textContent?.trim();
    if (input.type === "radio") return input.checked ? [label] : [];
    return input.value.trim() ? [`${label}: ${input.value}`] : [];
  });
}

function draw() {
  emptyIdleNumbers();
  const changed = [...numbers.flatMap(([name]) => describe([name, null])), ...preset().flatMap(describe)];
  differences.hidden = !changed.length;
  one("span", differences).textContent = changed.join("; ");
  offer.hidden = !setAside.length;
  for (const line of all("#in-force", HTMLElement, form)) {
    line.textContent = [...terms(), ...changed].join(" · ");
    line.hidden = !line.textContent;
  }

  for (const part of all("[data-with-any-of]", HTMLElement, form)) {
    part.hidden = !part.dataset.withAnyOf?.split(" ").some((name) => Number(control(name).value));
  }

  const players = all("[name^=name_]", HTMLInputElement, form).filter((input) => input.value.trim()).length;
  for (const note of all("[data-players]", HTMLElement, form)) {
    const overruled = all(`[name="${note.dataset.unless}"]`, HTMLInputElement, form).some((input) =>
      input.value.trim(),
    );
    note.classList.toggle("current", Number(note.dataset.players) === players && !overruled);
  }
  for (const card of all("[name^=drew_]", HTMLSelectElement, form)) {
    const name = control(card.name.replace("drew", "name")).value.trim();
    card.closest(".field")?.toggleAttribute("hidden", !name);
    if (name && card.labels[0]) card.labels[0].textContent = name;
  }
}

form.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLInputElement && target.name === "convention" && target.value !== basedOn.value) {
    applyPreset(target.value);
    chooseByNumbers(numbers.map(([name]) => name));
  }
  if (target === one("button", differences)) applyPreset(basedOn.value);
  if (target === one("button", offer)) for (const [input, value] of setAside.splice(0)) setControl(input, value);
  draw();
});

form.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && target.type === "text" && target.closest("[data-terms]")) {
    const typed = control("typed");
    typed.value = [...new Set([...typed.value.split(" "), target.name])].join(" ").trim();
  }
  if (target instanceof HTMLInputElement) chooseByNumbers([target.name]);
  draw();
});

// Enter goes on to the next name, so that a game is not started with half of its players.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement) || !event.target.value.trim()) return;
  const seat = event.target.name.match(/^name_(\d+)$/)?.[1];
  const [next] = all(`[name=name_${Number(seat) + 1}]`, HTMLInputElement, form);
  if (!next) return;
  event.preventDefault();
  next.focus();
});

window.addEventListener("pageshow", draw);
draw();
