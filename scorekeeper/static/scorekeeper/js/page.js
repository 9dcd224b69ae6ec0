// Small conveniences for every page.

import { copy } from "./clipboard.js";

// Dates are shown in the phone's own time zone.
const zone = encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone);
document.cookie = `zone=${zone}; path=/; max-age=34560000; samesite=lax`;

// A phone's number pad may have no minus key.
for (const input of document.querySelectorAll("input[data-signed]")) {
  const key = document.getElementById("sign-key").content.firstElementChild.cloneNode(true);
  key.addEventListener("click", () => {
    const text = input.value.trim();
    input.value = /^[-−–—]/.test(text) ? text.slice(1) : `−${text.replace(/^\+/, "")}`;
    if (input.value === "−") input.focus();
  });
  input.after(key);
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  await copy(button.dataset.copy);
  button.textContent = button.dataset.done;
});
