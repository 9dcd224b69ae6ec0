// Questions to the referee without page loads. Taps wait in line, so that quick fingers on a slow network lose none.

const PATIENCE = 10000;
const waiting = []; // [name, value]; a null value takes the name out
const form = () => document.getElementById("asking");
const query = () => new URLSearchParams([...new FormData(form())].filter(([, value]) => value));
const spoken = () => form().querySelector("[data-announce]")?.textContent.replace(/\s+/g, " ") ?? "";

document.addEventListener("submit", (event) => {
  if (event.target !== form() || !event.submitter?.name) return;
  event.preventDefault();
  tap(event.submitter.name, event.submitter.value);
});

document.addEventListener("change", ({ target }) => {
  if (target.form === form()) tap(target.name, target.checked ? target.value : null);
});

async function tap(name, value) {
  if (waiting.push([name, value]) > 1) return;
  const unanswered = document.getElementById("unanswered");
  try {
    for (; waiting.length; waiting.shift()) await ask(...waiting[0]);
    unanswered.hidden = true;
  } catch {
    waiting.length = 0;
    form().reset();
    unanswered.hidden = false;
    unanswered.scrollIntoView({ block: "nearest" });
  }
}

async function ask(name, value) {
  const asked = query();
  if (value === null) asked.delete(name);
  else asked.set(name, value);
  const response = await fetch(`${location.pathname}?${asked}`, { signal: AbortSignal.timeout?.(PATIENCE) });
  // The game is gone or its link replaced, and the server has a page that says so.
  if ([404, 410].includes(response.status)) return location.reload();
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const next = page.getElementById("asking");
  if (!next) throw new Error(`Unexpected answer: ${response.status}`);
  show(next);
}

function show(next) {
  const { id, name, value } = document.activeElement;
  const byKeyboard = form().querySelector(":focus-visible");
  const before = spoken();
  for (const unused of next.querySelectorAll("noscript")) unused.remove();
  for (const open of form().querySelectorAll("details[open]")) next.querySelector(`#${open.id}`)?.setAttribute("open", "");
  form().replaceWith(next);
  history.replaceState(null, "", `${location.pathname}?${query()}`);
  if (byKeyboard) {
    const same = document.getElementById(id) ?? [...next.elements].find((key) => key.name === name && key.value === value && key.type !== "hidden");
    (same && !same.disabled ? same : next.querySelector("#turn, button:enabled")).focus();
  }
  if (spoken() === before) return;
  document.getElementById("announced").textContent = spoken();
  if (!next.querySelector("#set-up[open]")) next.querySelector("[data-reveal]")?.scrollIntoView({ block: "nearest" });
}
