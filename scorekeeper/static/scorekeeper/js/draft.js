// Keeps what is typed into any form marked `data-draft`, so that Reload, Back and a change of language lose nothing.
// With `data-draft="address"`, a form that is sent by GET keeps it in the page's address instead.

import { all, one, parse, setControl } from "./dom.js";
import { carryVisit, keepForVisit, readVisit } from "./visit.js";

// What names the request, and what it had seen, is kept too: sent again after Back, it is known for the same one.
const KEPT_HIDDEN = ["key", "based_on", "typed", "uid", "stamp", "base", "after", "before", "known", "seen"];

const posted = "posted" in one("#draft-lost").dataset;
// The answer to a form is newer than its draft, even where the browser shows it in the form's own place in the history.
const justAnswered =
  posted && performance.getEntriesByType("navigation").some((entry) => "type" in entry && entry.type === "navigate");

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

/** @param {Control} control */
const isTicked = (control) => control.type === "checkbox" || control.type === "radio";
/** @param {Control} control */
const idOf = (control) => (isTicked(control) ? `${control.name}=${control.value}` : control.name);
/** @param {Control} control */
const answerIn = (control) => (isTicked(control) && "checked" in control ? control.checked : control.value);
/** @param {Control} control */
const wasTypedInto = (control) =>
  !isTicked(control) && "defaultValue" in control && control.value !== control.defaultValue;

/** @param {HTMLFormElement} form */
function controls(form) {
  const found = /** @type {Control[]} */ ([...form.querySelectorAll("input, select, textarea")]);
  return found.filter(({ type, name }) => name && type !== "file" && (type !== "hidden" || KEPT_HIDDEN.includes(name)));
}

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 */
function restore(form, name) {
  const lost = new Map(Object.entries(readVisit(name) ?? {}));
  for (const control of controls(form)) {
    const value = lost.get(idOf(control));
    if (value === undefined) continue;
    setControl(control, value);
    if (answerIn(control) === value) lost.delete(idOf(control));
    if (value && control.type === "text" && !control.closest("#house-rules"))
      control.closest("details")?.setAttribute("open", "");
  }
  // The table has changed meanwhile, and a field or a choice has gone with it.
  if ([...lost].some(([id, value]) => value && !["dealer", "seen"].includes(id)))
    form.prepend(parse(one("#draft-lost").innerHTML));
}

/** @param {HTMLFormElement} form */
function keepInAddress(form) {
  const query = new URLSearchParams(
    [...new FormData(form)].flatMap(([name, value]) => (value ? [[name, String(value)]] : [])),
  );
  try {
    history.replaceState(history.state, "", `${form.dataset.address ?? location.pathname}?${query}`);
  } catch {
    // Safari limits how often an address may change; the next letter catches up.
  }
}

all("form[data-draft]", HTMLFormElement).forEach((form, place) => {
  const [name, inAddress] = [`form-${place}`, form.dataset.draft === "address"];

  function keep() {
    for (const control of controls(form)) setControl(control, answerIn(control));
    if (inAddress) keepInAddress(form);
    else keepForVisit(name, Object.fromEntries(controls(form).map((control) => [idOf(control), answerIn(control)])));
  }

  // On a slow connection the fields are there well before this script.
  const begun = controls(form).some(wasTypedInto);
  if (!inAddress && !justAnswered) restore(form, name);
  // The answer to a POST is not fetched again as it was, so what it shows is kept at once.
  if (!inAddress && (posted || begun)) keep();
  // On the window, so as to come after the page's own scripts, which fill fields in.
  for (const event of ["input", "change", "click", "submit"]) {
    window.addEventListener(event, ({ target }) => {
      // A click on a label or a key comes before the change that it makes.
      if (target instanceof Element && form.contains(target) && (event !== "click" || target.closest("button"))) keep();
    });
  }
});

// A script may have changed the address since the page was made.
document.addEventListener("submit", ({ target, submitter }) => {
  if (!(target instanceof HTMLFormElement) || submitter?.getAttribute("name") !== "language") return;
  for (const next of all("[name=next]", HTMLInputElement, target)) next.value = location.pathname + location.search;
  carryVisit();
});

// A refusal must not lie folded away, or behind the bar at the foot.
const [fault] = all("main :is(.error:not([hidden]), [aria-invalid=true])", HTMLElement).filter(
  (found) => !found.closest("[hidden]"),
);
for (let fold = fault?.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null)
  fold.open = true;
if (posted) fault?.scrollIntoView({ block: "center" });
