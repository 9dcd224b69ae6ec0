// Sharing the result, printing the standings, and importing a file.

import "./picked-files.js";

// Phones offer their share sheet only on https; elsewhere the text can still be copied.
for (const button of document.querySelectorAll("[data-share]")) {
  button.hidden = !navigator.share;
  button.addEventListener("click", () =>
    navigator.share({ text: button.dataset.share }).catch((error) => {
      if (error.name !== "AbortError") document.getElementById("result-text").closest("details").open = true;
    }),
  );
}

document.querySelector("[data-print]")?.addEventListener("click", () => print());
addEventListener("beforeprint", () => {
  for (const details of document.querySelectorAll("[data-open-in-print]")) details.open = true;
});

// A file that the server would refuse for its size is not worth sending.
for (const input of document.querySelectorAll("input[data-most-bytes]")) {
  input.addEventListener("change", () => {
    input.setCustomValidity(input.files[0]?.size > Number(input.dataset.mostBytes) ? input.dataset.tooLarge : "");
    input.reportValidity();
  });
}

// A large backup takes some seconds.
for (const form of document.querySelectorAll("form[data-busy]")) {
  const status = form.querySelector("[role=status]");
  form.addEventListener("submit", () => (status.textContent = form.dataset.busy));
  addEventListener("pageshow", () => (status.textContent = ""));
}
