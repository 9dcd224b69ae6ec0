// What https adds: the last sheet opens offline, and the screen stays awake. On plain http a browser offers neither.
// This runs before every other script, while the page is still as the server sent it.

import { catchUpClock, keepLastSheet } from "./last-sheet.js";
import { state } from "./server.js";

const FORGOTTEN = 60 * 60 * 1000; // a table that is silent for so long has gone to bed

/** @param {() => boolean} isOver */
function stayAwake(isOver) {
  let held = null; // a promise of the lock
  let timer;

  function release() {
    held?.then((lock) => lock?.release());
    held = null;
  }

  function renew() {
    clearTimeout(timer);
    if (document.hidden || isOver()) return release();
    timer = setTimeout(release, FORGOTTEN);
    // Refused on a low battery, and by Safari until the first tap.
    held ??= navigator.wakeLock.request("screen").catch(() => (held = null));
  }

  for (const name of ["visibilitychange", "sheet:changed", "htmx:afterSwap", "click"])
    document.addEventListener(name, renew);
  renew();
}

if (navigator.wakeLock && document.getElementById("connection")) stayAwake(() => state().finished);
// A phone that locks its screen stops the job that it is doing.
if (navigator.wakeLock && document.getElementById("job"))
  stayAwake(() => Boolean(document.querySelector("#job.ended")));
if (navigator.wakeLock && document.getElementById("board")) stayAwake(() => false);
catchUpClock();

const hasPython = (worker) => /\/app-worker\.js(\?server)?$/.test(worker?.scriptURL ?? "");

/** This also replaces the separate worker that earlier releases had for the last sheet. */
async function registerWorker() {
  const known = await navigator.serviceWorker.getRegistration();
  if ([known?.installing, known?.waiting, known?.active].some(hasPython)) return;
  await navigator.serviceWorker.register("/app-worker.js?no-python", { type: "module" });
}

if (navigator.serviceWorker?.controller?.scriptURL.endsWith("?server")) import("../../phone/counted.js");
if (
  !document.querySelector("meta[name=phone][data-inside]") &&
  navigator.serviceWorker &&
  navigator.locks &&
  window.caches
) {
  keepLastSheet();
  // A private window or an untrusted certificate refuses this, and the app works on without it.
  registerWorker().catch(() => {});
}
