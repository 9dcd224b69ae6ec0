// The paper bullet's form: labels follow the names, and two keys supply what a number pad lacks.

const form = document.getElementById("set-up");
const keys = [...form.querySelectorAll("#cell-keys button")];
let cell = null;

form.addEventListener("input", ({ target }) => {
  const seat = target.name.match(/^name_(\d)$/)?.[1];
  if (!seat) return;
  const name = target.value.trim() || target.placeholder;
  for (const option of form.querySelectorAll(`[name=dealer] option[value="${seat}"]`)) option.textContent = name;
  for (const label of form.querySelectorAll(`[data-seat="${seat}"]`)) writeName(label, name);
});

/** A narrow cell cuts a long name in the middle, since its end may be all that tells two players apart. */
function writeName(label, name) {
  const letters = [...name];
  const start = document.createElement("span");
  start.textContent = letters.slice(0, -2).join("");
  label.dir = "auto";
  label.replaceChildren(start, letters.slice(-2).join(""));
}

form.addEventListener("focusin", ({ target }) => {
  if (!target.matches(".paper [inputmode]")) return;
  cell = target;
  for (const key of keys) key.disabled = false;
});

// In a running line only the last figure changes.
const CHANGES = {
  sign: (text) => text.replace(/([-−–—]?)([\d,½]*)$/, (_all, minus, digits) => (minus ? digits : `−${digits}`)),
  half: (text) => (text.endsWith("½") ? text.slice(0, -1) : `${text}½`),
};
for (const key of keys) {
  key.addEventListener("pointerdown", (event) => event.preventDefault()); // the keyboard stays open
  key.addEventListener("click", () => {
    cell.value = CHANGES[key.value](cell.value.trim());
    cell.focus();
    cell.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

/** A narrow cell shows the end of its line, which is the figure that counts. */
const showEnd = (input) => requestAnimationFrame(() => (input.scrollLeft = input.scrollWidth));
form.addEventListener("focusout", ({ target }) => target.matches(".paper [inputmode]") && showEnd(target));

const settled = document.getElementById("settled");

function hideOutdatedResult() {
  const [then, now] = [JSON.parse(document.getElementById("settled-for").textContent), new FormData(form)];
  const answers = [...form.querySelectorAll("input:not([type=hidden]), select")].filter(
    (control) => !settled.contains(control),
  );
  const changed = answers.some(({ name }) => (now.get(name) ?? "") !== (then[name] ?? ""));
  settled.classList.toggle("changed", changed);
  document.getElementById("settle").classList.toggle("foot", changed);
}

// On the window, so as to come after a preset has filled the rules in.
if (settled) for (const event of ["input", "click", "pageshow"]) window.addEventListener(event, hideOutdatedResult);

for (const input of form.querySelectorAll(".paper input")) {
  input.dispatchEvent(new Event("input", { bubbles: true }));
  if (input.inputMode) showEnd(input);
}
