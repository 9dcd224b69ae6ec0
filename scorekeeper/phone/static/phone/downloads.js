// Files leave through the share sheet where there is one. A link that leads straight to a file would fill an iPhone's
// home-screen app with it, and there is no Back there.

import { isInstalled, isIPhone } from "./browser.js";

const FILE = /\.(json|csv|pdf|png|sqlite3)$/;
const WAITING_FOR_A_FILE = "#file";

/** @param {File} file */
const shareable = (file) => matchMedia("(pointer: coarse)").matches && Boolean(navigator.canShare?.({ files: [file] }));

/**
 * Chromium's sheet takes only pictures, sound, PDFs and text, whatever `canShare` says. The import goes by content.
 * @param {File} file
 */
function forTheSheet(file) {
  if (isIPhone || !/\.(json|sqlite3)$/.test(file.name)) return file;
  return new File([file], `${file.name}.txt`, { type: "text/plain" });
}

const handed = () => document.dispatchEvent(new Event("file:handed"));

/** @param {File} file */
function download(file) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  handed();
}

/**
 * The sheet opens only just after a tap, so a file that was slow to come needs another.
 * @param {File} file
 */
function askForATap(file) {
  const template = /** @type {HTMLTemplateElement} */ (document.querySelector("[data-file-ready]"));
  const dialog = /** @type {HTMLDialogElement} */ (template.content.firstElementChild?.cloneNode(true));
  dialog.querySelector("b")?.append(file.name);
  dialog.querySelector("[data-hand]")?.addEventListener("click", () => handOut(file, true));
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * @param {File} file
 * @param {boolean} [justTapped]
 */
export async function handOut(file, justTapped = false) {
  const shared = forTheSheet(file);
  if (!shareable(shared)) return download(file);
  // Read beforehand, since `share` uses the tap up even when it refuses.
  const tapIsFresh = justTapped || navigator.userActivation?.isActive;
  try {
    await navigator.share({ files: [shared] });
    handed();
  } catch (error) {
    const { name } = /** @type {Error} */ (error);
    if (name === "AbortError") return;
    if (name === "NotAllowedError" && !tapIsFresh) askForATap(file);
    else download(file);
  }
}

/** @param {string} disposition */
function nameIn(disposition) {
  const encoded = /filename\*=utf-8''([^;]+)/i.exec(disposition);
  return encoded ? decodeURIComponent(encoded[1]) : /filename="([^"]+)"/.exec(disposition)?.[1];
}

/**
 * False if the answer is no file, such as a page to print or a refusal.
 * @param {string} url
 * @param {RequestInit} [options]
 */
async function fetchFile(url, options) {
  // As a page would ask, so that a file that takes long is made as a job, with a page for its progress.
  const response = await fetch(url, { ...options, headers: { Accept: "text/html, */*" } }).catch(() => null);
  if (response?.status === 202) {
    location.assign(response.url + WAITING_FOR_A_FILE);
    return true;
  }
  const name = nameIn(response?.headers.get("Content-Disposition") ?? "");
  if (!response || !name) return false;
  const content = await response.blob();
  await handOut(new File([content], name, { type: content.type.split(";")[0] }));
  return true;
}

/** @param {string} path */
function needsHelp(path) {
  if (!FILE.test(path)) return false;
  if (document.querySelector("meta[name=phone]:not([data-inside])")) return isInstalled;
  // The app on a phone has a page to print in place of each PDF.
  return !path.endsWith(".pdf");
}

document.addEventListener("click", async (event) => {
  const link = /** @type {Element} */ (event.target).closest("a");
  if (!link || event.defaultPrevented || link.origin !== location.origin || !needsHelp(link.pathname)) return;
  event.preventDefault();
  if (!(await fetchFile(link.href))) location.assign(link.href);
});

// A job's page would open its result by itself.
document.addEventListener("htmx:beforeRequest", async (event) => {
  if (location.hash !== WAITING_FOR_A_FILE || !(/** @type {Element} */ (event.target).matches("#job.ended"))) return;
  event.preventDefault();
  if (!(await fetchFile(location.href))) location.reload();
});

let passing = false;
document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const url = new URL(form.getAttribute("action") ?? "", location.href);
  // A form with several buttons names the one for its file after the file's type.
  const asked = needsHelp(url.pathname) || needsHelp(`.${event.submitter?.getAttribute("name")}`);
  if (passing || event.defaultPrevented || !asked) return;
  event.preventDefault();
  const fields = new URLSearchParams(/** @type {any} */ (new FormData(form, event.submitter)));
  if (form.method === "get") url.search = String(fields);
  if (await fetchFile(url.href, form.method === "get" ? {} : { method: "POST", body: fields })) return;
  passing = true;
  form.requestSubmit(event.submitter);
  passing = false;
});
