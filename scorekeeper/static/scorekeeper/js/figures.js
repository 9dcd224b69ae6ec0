// Taps on the drawn sheet: a figure says why it stands there, and a name turns the sheet to that seat.

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("why"));
const answer = /** @type {HTMLElement} */ (dialog.querySelector("[role=status]"));
let asked = "";

/** @param {string} query */
async function explain(query) {
  asked = query;
  const page = await fetch(`${dialog.dataset.url}?${query}`).then(
    (response) => response.text(),
    () => "",
  );
  if (asked !== query) return;
  const figure = new DOMParser().parseFromString(page, "text/html").getElementById("figure");
  answer.replaceChildren(figure ?? dialog.dataset.offline ?? "");
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const query = target.getAttribute("data-figure");
  const seat = target.getAttribute("data-seat");
  if (query) {
    answer.replaceChildren("…");
    dialog.showModal();
    explain(query);
  } else if (seat) {
    /** @type {HTMLElement | null} */ (document.querySelector(`[name=seat][data-player="${seat}"]`))?.click();
  } else if (target === dialog || target.closest("#why button")) {
    dialog.close();
  }
});

document.addEventListener("sheet:changed", () => dialog.open && explain(asked));
