// Leaving a page by script. Its polls and retries run on until the next page arrives, and each may ask to leave again.
// A browser would then abandon the page that is on its way, so a slow one would never arrive.

// A page that is still here after so long was stopped by the user, or gave him a file.
const PATIENCE = 30_000;

let leftAt = -Infinity;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let putOff;

/** @param {() => void} go */
function leave(go) {
  const wait = leftAt + PATIENCE - performance.now();
  clearTimeout(putOff);
  if (wait > 0) {
    putOff = setTimeout(() => leave(go), wait);
    return;
  }
  leftAt = performance.now();
  go();
}

export const reloadPage = () => leave(() => location.reload());

/** @param {string} url */
export const replacePage = (url) => leave(() => location.replace(url));

/**
 * What the user has asked for comes first. The change that his own tap makes is often the news that would stop it.
 * @param {Event} event
 * @param {string} address
 */
function noteDeparture(event, address) {
  const { origin, pathname, search, hash } = new URL(address, location.href);
  const isPage = origin === location.origin && pathname.endsWith("/");
  const onlyScrolls = event.type === "click" && hash && pathname + search === location.pathname + location.search;
  if (isPage && !onlyScrolls && !event.defaultPrevented) leftAt = performance.now();
}

window.addEventListener("submit", (event) => {
  if (event.target instanceof HTMLFormElement) noteDeparture(event, event.target.getAttribute("action") ?? "");
});
window.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a[href]:not([target], [download])");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey))
    noteDeparture(event, link.getAttribute("href") ?? "");
});
window.addEventListener("pageshow", ({ persisted }) => {
  if (persisted) leftAt = -Infinity;
});
