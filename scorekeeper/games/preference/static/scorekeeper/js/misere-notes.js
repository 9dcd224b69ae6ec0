// The twelve cards that the defenders do not hold, struck out as the declarer plays them.

import { Picker } from "./picker.js";
import { read, write } from "./store.js";

const HAND = 10;

const page = document.getElementById("notes");
const part = (selector) => page.querySelector(selector);
const key = `misere-notes:${location.pathname}`;
// Notes on an earlier deal are of no use.
const saved = read(key)?.deal === page.dataset.deal ? read(key) : {};
let struck = saved.struck ?? [];
let changing = false;

const next = () => [...picker.tabs.keys()].find((name) => picker.lacks(name) > 0);
const picker = new Picker(part(".picker"), saved.piles ?? {}, { room: () => HAND, next, changed: draw });

function draw() {
  const twelve = picker.free();
  const showing = !next() && !changing;
  if (showing) struck = struck.filter((card) => twelve.includes(card));
  for (const selector of [".twelve", "[data-change]", "[data-leave]"])
    part(selector)?.toggleAttribute("hidden", !showing);
  for (const selector of [".picker", "[data-undo]", "[data-clear]"]) part(selector).hidden = showing;
  part("[data-show]").hidden = showing || Boolean(next());
  part("[data-undo]").disabled = !picker.history.length;
  for (const card of page.querySelectorAll(".twelve .playing-card")) {
    card.hidden = !twelve.includes(card.value);
    card.setAttribute("aria-pressed", struck.includes(card.value));
  }
  const status = part("[data-left]");
  status.textContent =
    struck.length < HAND ? status.dataset.left.replace("{count}", HAND - struck.length) : status.dataset.over;
  const onward = new URL(part("[data-onward]").href);
  for (const [name, cards] of Object.entries(picker.piles)) onward.searchParams.set(name, cards.join(" "));
  part("[data-onward]").href = onward;
  write(key, { deal: page.dataset.deal, piles: picker.piles, struck });
}

function strike(card) {
  if (struck.includes(card)) struck = struck.filter((other) => other !== card);
  else if (struck.length < HAND) struck.push(card);
  draw();
}

function change(on) {
  changing = on;
  picker.open(next());
}

part(".twelve").addEventListener(
  "click",
  ({ target }) => target.closest("button") && strike(target.closest("button").value),
);
part("[data-change]").addEventListener("click", () => change(true));
part("[data-show]").addEventListener("click", () => change(false));
part("[data-undo]").addEventListener("click", () => picker.undo());
part("[data-clear]").addEventListener("click", () => {
  struck = [];
  changing = false;
  picker.clear();
});
picker.open(next());
