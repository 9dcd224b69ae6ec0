// Copying a text, also where the clipboard interface is missing (plain http) or refused (a messenger's browser).

/** @param {string} text */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const area = Object.assign(document.createElement("textarea"), {
      value: text,
      readOnly: true,
      className: "unseen",
    });
    // Outside an open dialog nothing can be selected.
    (document.querySelector("dialog[open]") ?? document.body).append(area);
    area.select();
    document.execCommand("copy");
    area.remove();
  }
}
