// Carrying games through the clipboard, between two browsers on one phone that each have storage of their own.

import { inIPhoneTab, inMessenger, isInstalled, isIPhone } from "./browser.js";

const home = document.querySelector("meta[name=phone]")?.getAttribute("content") ?? "/";

/** @param {string} address */
async function backupAt(address) {
  const response = await fetch(address);
  if (!response.ok || !response.headers.has("Content-Disposition")) throw new Error("The backup is not one file.");
  return new Blob([await response.text()], { type: "text/plain" });
}

/**
 * Safari writes only during the tap, so it is given the promise of the text. Failing that, the games go as a file.
 * @param {HTMLElement} button
 */
async function copyGames(button) {
  const { copyGames: address = "", done = "", otherwise = "" } = button.dataset;
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": backupAt(address) })]);
    button.replaceChildren(done);
  } catch {
    location.assign(otherwise);
  }
}

/** @param {HTMLFormElement} form */
async function paste(form) {
  const text = (await navigator.clipboard.readText().catch(() => "")).trim();
  const link = /^\S*(#game=\S+)$/.exec(text);
  // Whatever else was copied is nobody's business, least of all a server's.
  const isBackup = /^[[{]/.test(text) && /"(game|company)"/.test(text);
  form.querySelector("[role=alert]")?.toggleAttribute("hidden", Boolean(link) || isBackup);
  if (link) return location.assign(home + location.search + link[1]);
  if (!isBackup) return;
  const files = new DataTransfer();
  files.items.add(new File([text], "pasted.json"));
  form.append(
    Object.assign(document.createElement("input"), { type: "file", name: "file", hidden: true, files: files.files }),
  );
  form.submit();
}

for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-copy-games]"))) {
  button.hidden = !inIPhoneTab && !inMessenger;
  button.onclick = () => copyGames(button);
}

const form = /** @type {HTMLFormElement | null} */ (document.querySelector("#pasting"));
if (form && navigator.clipboard) {
  // On the home page only where links and games cannot arrive in any other way.
  form.hidden = "iphoneOnly" in form.dataset && !(isIPhone && isInstalled);
  form.querySelector("button")?.addEventListener("click", () => paste(form));
}
