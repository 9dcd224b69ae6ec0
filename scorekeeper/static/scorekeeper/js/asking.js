// Questions to the referee without page loads. htmx keeps the taps in line, so quick fingers on a slow network lose none.

import { all, one } from "./dom.js";
import { onHtmx } from "./htmx-answers.js";

const asker = one("#asker");
const form = () => /** @type {HTMLFormElement} */ (one("#asking"));
const spoken = () => form().querySelector("[data-announce]")?.textContent?.replace(/\s+/g, " ") ?? "";

/** Taps that waited behind an unanswered one are dropped: they would go to the wrong player. */
let failures = 0;
/** @type {{words: string, folds: string[], focused: Element | null}} */
let before = { words: "", folds: [], focused: null };

function query() {
  const filled = [...new FormData(form())].filter(([, value]) => value);
  return new URLSearchParams(filled.map(([name, value]) => [name, String(value)]));
}

/**
 * @param {string} name
 * @param {string | null} value null takes the name out
 */
function tap(name, value) {
  asker.dispatchEvent(new CustomEvent("tap", { detail: { name, value, failures } }));
}

/** @param {Element} old the control that had the keyboard's focus */
function focusLike(old) {
  const alike = (/** @type {Element} */ key) =>
    ["name", "value"].every((name) => key.getAttribute(name) === old.getAttribute(name));
  const same =
    document.getElementById(old.id) ?? all("button, input:not([type=hidden])", HTMLElement, form()).find(alike);
  (same && !same.matches(":disabled") ? same : one("#turn, button:enabled", form())).focus();
}

document.addEventListener("submit", (event) => {
  const key = event.submitter;
  if (event.target !== form() || !(key instanceof HTMLButtonElement) || !key.name) return;
  event.preventDefault();
  tap(key.name, key.value);
});

document.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.form === form())
    tap(target.name, target.checked ? target.value : null);
});

// Back shows the page as the browser kept it, and the deal that it is about may have been written since.
window.addEventListener("pageshow", ({ persisted }) => {
  const [arrival] = performance.getEntriesByType("navigation");
  const cameBack = persisted || (arrival instanceof PerformanceNavigationTiming && arrival.type === "back_forward");
  const [at] = all("[name=at]", HTMLInputElement, form());
  if (cameBack && at) tap("at", at.value);
});

// A tap that has waited is added to the form as the answer before it left it.
onHtmx("configRequest", (exchange, event) => {
  const tapped = exchange.triggeringEvent.detail;
  if (tapped.failures !== failures) return event.preventDefault();
  const asked = query();
  if (tapped.value === null) asked.delete(tapped.name);
  else asked.set(tapped.name, tapped.value);
  exchange.path = `${location.pathname}?${asked}`;
});

onHtmx("beforeSwap", () => {
  const folds = all("details[open]", HTMLElement, form()).map(({ id }) => id);
  before = { words: spoken(), folds, focused: form().querySelector(":focus-visible") };
});

onHtmx("afterSwap", () => {
  for (const unused of form().querySelectorAll("noscript")) unused.remove();
  for (const id of before.folds) document.getElementById(id)?.setAttribute("open", "");
  history.replaceState(null, "", `${location.pathname}?${query()}`);
  if (before.focused) focusLike(before.focused);
  if (spoken() === before.words) return;
  one("#announced").textContent = spoken();
  if (!form().querySelector("#set-up[open]"))
    form().querySelector("[data-reveal]")?.scrollIntoView({ block: "nearest" });
});

onHtmx("afterRequest", ({ successful }) => {
  if (successful) return;
  failures += 1;
  form().reset();
  one("#unanswered").scrollIntoView({ block: "nearest" });
});
