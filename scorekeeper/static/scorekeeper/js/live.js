// Keeps the game screen up to date: the sheet, the clock, and undo without a reload.

import { showClocks } from "./clock.js";
import { one } from "./dom.js";
import { reloadPage } from "./leaving.js";
import { copyShown, lastCounted, sayWhatWasCarried, showChanges } from "./screen.js";
import { request, state } from "./server.js";

const EVERY = 1000;

const banner = one("#connection");
let asking = false;
let undoing = false;

/** @param {import("./server.js").Answer} answer */
function report({ status, text }) {
  const answered = status === 200 || status === 204;
  // With entries waiting, the outbox says it.
  banner.hidden = answered && !(copyShown() && !lastCounted());
  const words = status && !answered ? text : (banner.dataset.offline ?? "");
  if (!banner.hidden && banner.textContent !== words) banner.textContent = words;
}

async function poll() {
  if (asking || undoing || document.hidden) return;
  asking = true;
  const { version } = state();
  const answer = await request(`${banner.dataset.url}?version=${version}${copyShown() && `&copy=${copyShown()}`}`);
  asking = false;
  if (answer.status === 410) return reloadPage();
  report(answer);
  // A save may have brought a newer sheet while this one was on its way; an undo will, with its message.
  if (state().version !== version || undoing) return;
  if (answer.status === 200) showChanges(answer.text);
  report(answer);
  if (answer.status === 204) document.dispatchEvent(new Event("sheet:checked"));
}

document.addEventListener("submit", async (event) => {
  const key = event.submitter;
  if (!(key instanceof HTMLButtonElement) || key.form?.id !== "tools" || "leaves" in key.dataset) return;
  event.preventDefault();
  if (undoing) return;
  undoing = true;
  const answer = await request(key.formAction, []);
  undoing = false;
  report(answer);
  if (answer.status === 200) showChanges(answer.text);
});

document.addEventListener("sheet:changed", showClocks);
document.addEventListener("visibilitychange", poll);
document.addEventListener("outbox:counted", poll);
window.addEventListener("online", poll);
window.addEventListener("pageshow", poll);
setInterval(poll, EVERY);
setInterval(showClocks, 1000);
showClocks();
sayWhatWasCarried();
