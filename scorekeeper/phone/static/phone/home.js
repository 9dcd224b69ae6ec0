// The home page on a phone: what its owner should know about the app.

import { inIPhoneTab, inMessenger, isInstalled } from "./browser.js";

const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

function offerHomeScreen() {
  part("[data-in-a-tab]").hidden = !inIPhoneTab;
  part("[data-in-messenger]")?.toggleAttribute("hidden", !inMessenger);
  if (isInstalled || inIPhoneTab || inMessenger) return;
  part("[data-add]").hidden = !matchMedia("(pointer: coarse)").matches;
  window.addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    part("[data-by-hand]").hidden = true;
    part("[data-add]").hidden = part("[data-add] button").hidden = false;
    part("[data-add] button").onclick = () => /** @type {any} */ (event).prompt();
  });
  window.addEventListener("appinstalled", () => part("[data-add]").setAttribute("hidden", ""));
}

/** Chrome decides in silence, and Safari says yes only on the home screen. Firefox asks its user. */
async function askToKeep() {
  let lasting = await navigator.storage?.persisted?.();
  if (!lasting && !sessionStorage.getItem("asked-to-keep")) {
    sessionStorage.setItem("asked-to-keep", "1");
    lasting = await navigator.storage?.persist?.();
  }
  part("[data-not-lasting]").hidden = Boolean(lasting);
  part("[data-lasting]").hidden = !lasting;
}

async function announceUpdate() {
  const registration = await navigator.serviceWorker.ready;
  const button = part("[data-update] button");
  const show = () => part("[data-update]").toggleAttribute("hidden", !registration.waiting);
  const watch = () => registration.installing?.addEventListener("statechange", show);
  registration.addEventListener("updatefound", watch);
  watch();
  show();
  button.onclick = () => {
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    navigator.serviceWorker.onmessage = () => button.replaceChildren(button.dataset.refused ?? "");
    registration.waiting?.postMessage({ type: "restart" });
  };
}

offerHomeScreen();
askToKeep();
announceUpdate();
document.addEventListener("file:handed", () => part("[data-backup-made]")?.removeAttribute("hidden"));
