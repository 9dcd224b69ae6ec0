// On every page of the app on a phone: wakes Python behind the first taps, and keeps it awake while the page is in view.

const OFTEN = 15_000; // browsers stop a worker after 30 idle seconds

function report() {
  navigator.serviceWorker.controller?.postMessage({ type: document.hidden ? "hidden" : "shown" });
}

// Not sooner: a starting Python would hold up this page's own files.
window.addEventListener("pageshow", report);
document.addEventListener("visibilitychange", report);
setInterval(() => document.hidden || report(), OFTEN);
