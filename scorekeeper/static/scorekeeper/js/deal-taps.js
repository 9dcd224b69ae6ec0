// Turns taps and keys on a deal form into answers.

import { one } from "./dom.js";

/**
 * @param {HTMLElement} form
 * @param {() => import("./steps.js").Steps} steps as they are drawn now
 * @param {(name: string, value: string | string[], finished?: boolean) => void} answer
 * @param {(button: HTMLButtonElement) => void} press hears of a button that gives no answer
 */
export function listenForTaps(form, steps, answer, press) {
  // Arrow keys move through a step's choices; only Space or Enter takes one.
  let byArrow = false;

  /** @param {HTMLInputElement} box */
  function toggle(box) {
    const chosen = steps().used.get(box.name) ?? [];
    const now = chosen.includes(box.value) ? chosen.filter((other) => other !== box.value) : [...chosen, box.value];
    answer(box.name, box.closest(".key") ? now : now.join());
  }

  /** @type {(name: string, key: string) => void} */
  function pileKey(name, key) {
    if (key === "done") return answer(`${name}:done`, "on");
    const gap = one("input", steps().field(name)).dataset.pad === "digits" ? "" : " ";
    const cards = steps().chosen(name).split(gap).filter(Boolean);
    answer(name, (key === "back" ? cards.slice(0, -1) : [...cards, key]).join(gap), false);
  }

  form.addEventListener("keydown", (event) => {
    const { key, target } = event;
    byArrow = key.startsWith("Arrow");
    if (target instanceof HTMLInputElement && target.type === "radio" && ["Enter", " "].includes(key)) {
      event.preventDefault();
      answer(target.name, target.value);
    }
  });

  form.addEventListener("click", ({ target }) => {
    const arrowed = byArrow;
    byArrow = false;
    if (target instanceof HTMLInputElement) {
      if (target.type === "radio" && !(arrowed && target.closest(".steps"))) answer(target.name, target.value);
      if (target.type === "checkbox") toggle(target);
      return;
    }
    const button = target instanceof Element ? target.closest("button") : null;
    if (!button) return;
    const pile = button.closest("[data-field]")?.getAttribute("data-field");
    if (pile) pileKey(pile, button.value);
    else press(button);
  });

  form.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement && target.type === "text") answer(target.name, target.value, false);
  });
}
