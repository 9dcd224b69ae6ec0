// Putting the server's answers on the game screen. Every change is announced as "sheet:changed".

import { all, one, parse } from "./dom.js";
import { reloadPage } from "./leaving.js";
import { state } from "./server.js";
import { read, write } from "./store.js";

const CARRIED = "messages";

/** The parts as the server last sent them, while a deal that it has yet to confirm is painted over them. */
let confirmed = /** @type {Element[]} */ ([]);

/** @param {ParentNode} page */
const markIn = (page) => page.querySelector("[data-copy-of]")?.getAttribute("data-copy-of") ?? "";
let mark = markIn(document);

/** Empty, unless the server is away and the screen shows the phone's copy of its game. */
export const copyShown = () => mark;
/** The id of the last waiting entry that this copy counts. */
export const lastCounted = () => mark.split(":")[1] ?? "";

const announce = () => document.dispatchEvent(new Event("sheet:changed"));

/**
 * Returns the parts that were replaced. A deal's row that was open stays so.
 * @param {Element[]} parts
 */
function replace(parts) {
  return parts.flatMap((part) => {
    const old = document.getElementById(part.id);
    part.removeAttribute("hx-swap-oob");
    const opened = old ? all("li[id]:has(> details[open])", HTMLElement, old) : [];
    old?.replaceWith(part);
    for (const { id } of opened) document.getElementById(id)?.querySelector("details")?.setAttribute("open", "");
    return old ?? [];
  });
}

/**
 * Replace the parts of the screen that `html` holds.
 * @param {string} html
 */
export function showChanges(html) {
  if (!document.getElementById("standings")) return;
  const changes = parse(html);
  const messages = changes.getElementById("messages");
  // Names, seats or rules changed, and the deal form with them. Its draft and the scroll position survive.
  if (state(changes).shape !== state().shape) return reloadSaying(messages?.innerHTML ?? "");
  mark = markIn(changes);
  const focused = document.activeElement?.closest("#tools") && document.activeElement.textContent;
  one("#messages").replaceChildren(...(messages?.childNodes ?? []));
  replace([...changes.children].filter((part) => part !== messages));
  confirmed = [];
  all("#tools button", HTMLButtonElement)
    .find((button) => button.textContent === focused)
    ?.focus();
  announce();
}

/** @param {string} html */
function reloadSaying(html) {
  if (html) write(CARRIED, { path: location.pathname, html }, "sessionStorage");
  reloadPage();
}

export function sayWhatWasCarried() {
  const carried = read(CARRIED, "sessionStorage");
  write(CARRIED, null, "sessionStorage");
  if (carried?.path === location.pathname) one("#messages").append(parse(carried.html));
}

/**
 * Show the screen as a preview has worked it out. The state stays the server's, so polls go on from there.
 * @param {DocumentFragment} parts
 */
export function paintAhead(parts) {
  const ahead = state(parts).finished ? "finished" : "on";
  Object.assign(one("[data-state]", parts).dataset, { ahead, state: one("[data-state]").dataset.state });
  one("#messages").replaceChildren();
  confirmed = replace([...parts.children]);
  announce();
}

export const paintedAhead = () => one("[data-state]").dataset.ahead;

export function unpaint() {
  if (!confirmed.length) return;
  replace(confirmed.splice(0));
  announce();
}
