// Leaving a page by script. Its polls and retries run on until the next page arrives, and each may ask to leave again.
// A browser would then abandon that page and fetch it anew, so a slow one would never arrive.

// A page that is still here after so long was stopped by the user, and may ask again.
const PATIENCE = 30_000;

let askedAt = -Infinity;

/** @param {() => void} go */
function leave(go) {
  if (performance.now() - askedAt < PATIENCE) return;
  askedAt = performance.now();
  go();
}

export const reloadPage = () => leave(() => location.reload());

/** @param {string} url */
export const replacePage = (url) => leave(() => location.replace(url));
