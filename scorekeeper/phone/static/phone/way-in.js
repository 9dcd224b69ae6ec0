// What the home page does before anything else: leading to a browser that keeps games, and opening what the address
// carries after its #.

import { copy } from "../scorekeeper/js/clipboard.js";
import { inIPhoneTab, inMessenger } from "./browser.js";
import { showWayOut } from "./messenger.js";

const part = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const home = new URL(part("meta[name=phone]").getAttribute("content") ?? "", location.href).href;
const inside = part("meta[name=phone]").hasAttribute("data-inside");
const STAYS = `stays-in-a-tab:${home}`;

/**
 * Whether the user chose to go on. Where the page has no such question, there is nothing to ask.
 * @param {string} selector
 * @returns {Promise<boolean>}
 */
async function agrees(selector) {
  const dialog = /** @type {HTMLDialogElement | null} */ (document.querySelector(selector));
  if (!dialog) return true;
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  return dialog.returnValue === "yes";
}

/** @param {string} link */
async function openCarriedGame(link) {
  const button = part("[data-copy-carried]");
  if (button) button.onclick = () => copy(link).then(() => button.replaceChildren(button.dataset.done ?? ""));
  const wanted = (!inIPhoneTab || (await agrees("#link-in-a-tab"))) && (await agrees("#link-to-the-server"));
  history.replaceState(null, "", location.pathname + location.search);
  if (!wanted) return;
  const form = /** @type {HTMLFormElement} */ (part("#carried"));
  form.link.value = link;
  form.submit();
}

async function leadToTheHomeScreen() {
  if (!inside || !inIPhoneTab || localStorage.getItem(STAYS)) return;
  if (await agrees("#home-screen-first")) localStorage.setItem(STAYS, "1");
}

async function arrive() {
  if (location.hash.startsWith("#game=")) return openCarriedGame(location.href);
  await leadToTheHomeScreen();
  // From the host's 404.html, which a page of the app gets while no worker answers for it.
  if (inside && location.hash.startsWith("#open=")) location.replace(home + location.hash.slice("#open=".length));
}

if (inMessenger) showWayOut();
arrive();
window.addEventListener("hashchange", () => location.hash.startsWith("#game=") && arrive());
