// A server's home page offers the app, and fetches it when the user asks or has put the site on his home screen.

import { inMessenger, isInstalled } from "./browser.js";

const box = /** @type {HTMLElement} */ (document.getElementById("on-phone"));
const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (box.querySelector(selector));
const scope = new URL(document.querySelector("meta[name=phone]")?.getAttribute("content") ?? "/", location.href).href;

/** @param {string} stage */
function show(stage) {
  for (const one of box.querySelectorAll("[data-stage]"))
    one.toggleAttribute("hidden", one.getAttribute("data-stage") !== stage);
}

async function fetchApp() {
  show("loading");
  part("[role=alert]").hidden = true;
  try {
    const { install, inMegabytes } = await import(scope + box.dataset.installer);
    await install(scope, true, (/** @type {number} */ done, /** @type {number} */ total) => {
      /** @type {HTMLProgressElement} */ (part("progress")).value = done / total;
      const status = part("[role=status]");
      status.textContent = inMegabytes(status.dataset.loading, document.documentElement.lang, done, total);
    });
    location.reload();
  } catch (error) {
    console.error(error);
    show("offered");
    part("[role=alert]").hidden = false;
  }
}

if (navigator.serviceWorker && window.DecompressionStream && window.WebAssembly) {
  const worker = (await navigator.serviceWorker.getRegistration(scope))?.active;
  part("button").onclick = fetchApp;
  if (worker?.scriptURL.endsWith("?server")) show("ready");
  else if (isInstalled) fetchApp();
  else if (!inMessenger) show("offered");
}
