// The way out of a messenger's built-in browser.

import { copy } from "../scorekeeper/js/clipboard.js";
import { isIPhone } from "./browser.js";

/**
 * An address that a messenger hands to the system. Not all of them do, so the link can be copied too.
 * @param {string} address
 */
function forTheBrowser(address) {
  if (isIPhone) return `x-safari-${address}`;
  const scheme = address.slice(0, address.indexOf(":"));
  return `intent${address.slice(scheme.length)}#Intent;scheme=${scheme};end`;
}

export function showWayOut() {
  const box = /** @type {HTMLElement} */ (document.querySelector("[data-messenger]"));
  const [button, address] = [/** @type {HTMLElement} */ (box.querySelector("button")), location.href];
  box.querySelector("a")?.setAttribute("href", forTheBrowser(address));
  button.onclick = () => copy(address).then(() => button.replaceChildren(button.dataset.done ?? ""));
  box.hidden = false;
}
