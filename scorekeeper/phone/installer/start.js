// The page that a host serves at the app's address. It is seen once: afterwards the worker answers there.

import { canInstall, inMegabytes, install } from "./install.js";
import { Storage } from "../worker/storage.js";
import { causeOf, languageOf, rescuedFile } from "../worker/trouble.js";

const scope = new URL("./", location.href).href;
const pages = [...document.querySelectorAll("main")];
const language = languageOf(pages.map(({ lang }) => lang));
for (const page of pages) {
  if (page.lang === language) page.hidden = false;
  else page.remove();
}
document.documentElement.lang = language;

const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const bar = /** @type {HTMLProgressElement} */ (part("progress"));
const status = part("[role=status]");

/** @type {(done: number, total: number) => void} */
function showProgress(done, total) {
  bar.value = done / total;
  status.textContent = inMegabytes(status.dataset.loading ?? "", language, done, total);
}

/** @type {(cause: string, error: unknown) => Promise<void>} */
async function showFailure(cause, error) {
  part("[data-working]").hidden = true;
  part("[data-failed]").hidden = part(`[data-cause=${cause}]`).hidden = false;
  part("pre").textContent = String(error);
  part("[data-again]").onclick = () => location.reload();
  const file = await rescuedFile(new Storage(scope)).catch(() => null);
  if (!file) return;
  const { handOut } = await import(scope + document.body.dataset.downloads);
  part("[data-rescue]").hidden = false;
  part("[data-rescue]").onclick = () => handOut(file);
}

/** Resolves if the user wants the app inside the messenger all the same. */
async function leadOutOfMessenger() {
  const { showWayOut } = await import(scope + document.body.dataset.wayOut);
  showWayOut();
  part("[data-working]").hidden = true;
  part("[data-stay]").hidden = !canInstall();
  await new Promise((resolve) => part("[data-stay]").addEventListener("click", resolve));
  part("[data-messenger]").hidden = part("[data-stay]").hidden = true;
  part("[data-working]").hidden = false;
}

async function start() {
  if (!isSecureContext) return showFailure("insecure", location.protocol);
  // Before the next check, since Lockdown Mode takes service workers away too.
  if (typeof WebAssembly === "undefined") return showFailure("wasm", navigator.userAgent);
  try {
    const { inIPhoneTab, inMessenger } = await import(scope + document.body.dataset.browser);
    if (inMessenger) await leadOutOfMessenger();
    if (!canInstall()) return showFailure("browser", navigator.userAgent);
    part("[data-in-a-tab]").hidden = !inIPhoneTab;
    await install(scope, false, showProgress);
  } catch (error) {
    return showFailure(causeOf(error), error);
  }
  bar.removeAttribute("value");
  status.textContent = status.dataset.starting ?? "";
  location.reload();
}

start();
