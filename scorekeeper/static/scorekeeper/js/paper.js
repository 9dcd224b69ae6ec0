// The paper bullet's form: cells follow the names as they are typed, and one key changes a cell's sign.

const form = document.getElementById("set-up");
const sign = form.querySelector("#cell-keys button");
let cell = null;

form.addEventListener("input", ({ target }) => {
  const seat = target.name.match(/^name_(\d)$/)?.[1];
  if (!seat) return;
  const labels = form.querySelectorAll(`[data-seat="${seat}"], [name=dealer] option[value="${seat}"]`);
  for (const label of labels) label.textContent = target.value.trim() || target.placeholder;
});

form.addEventListener("focusin", ({ target }) => {
  if (!target.matches(".paper [inputmode]")) return;
  cell = target;
  sign.disabled = false;
});

// The keyboard stays open, and in a running line only the last figure changes its sign.
sign.addEventListener("pointerdown", (event) => event.preventDefault());
sign.addEventListener("click", () => {
  cell.value = cell.value.trim().replace(/([-−–—]?)([\d,]*)$/, (_all, minus, digits) => (minus ? digits : `−${digits}`));
  cell.focus();
});
