// The forms for names and rules: a preset fills the house rules in, and what differs from it is said aloud.

import { keepDraft } from "./draft.js";

const form = document.getElementById("set-up");
const presets = JSON.parse(document.getElementById("presets").textContent);
const differences = document.getElementById("differences");

const preset = () => Object.entries(presets[form.elements.convention?.value ?? ""]);
const asText = (value) => [value ?? ""].flat().join(", ");

function applyPreset() {
  for (const [name, value] of preset()) {
    const input = form.elements[name];
    if (input.type === "checkbox") input.checked = value;
    else input.value = asText(value);
  }
  form.elements.based_on.value = form.elements.convention?.value ?? "";
}

function describe([name, value]) {
  const input = form.elements[name];
  const label = input.labels[0].textContent.trim();
  const { yes, no } = differences.dataset;
  if (input.type === "checkbox") return input.checked === value ? [] : `${label}: ${input.checked ? yes : no}`;
  const bare = (text) => text.replace(/[\s,;]+/g, " ").trim();
  if (!input.value || bare(input.value) === bare(asText(value))) return [];
  return `${label}: ${input.selectedOptions?.[0].textContent ?? input.value}`;
}

function draw() {
  const changed = preset().flatMap(describe);
  differences.hidden = !changed.length;
  differences.firstElementChild.textContent = changed.join("; ");

  const names = [...form.querySelectorAll("[name^=name_]")];
  const players = names.filter((input) => input.value.trim()).length;
  for (const layout of form.querySelectorAll("[data-players]")) {
    layout.classList.toggle("current", Number(layout.dataset.players) === players);
  }
  for (const card of form.querySelectorAll("[name^=drew_]")) {
    const name = form.elements[card.name.replace("drew", "name")].value.trim();
    card.closest(".field").hidden = !name;
    if (name) card.labels[0].textContent = name;
  }
}

form.addEventListener("click", ({ target }) => {
  if (target.name === "convention" || target === differences.querySelector("button")) applyPreset();
  draw();
});
form.addEventListener("input", draw);
// Enter goes on to the next name, so that a game is not started with half of its players.
form.addEventListener("keydown", (event) => {
  const seat = event.key === "Enter" && event.target.value?.trim() && event.target.name.match(/^name_(\d+)$/);
  const next = seat && form.elements[`name_${Number(seat[1]) + 1}`];
  if (!next) return;
  event.preventDefault();
  next.focus();
});
window.addEventListener("pageshow", draw);
keepDraft(form);
draw();
