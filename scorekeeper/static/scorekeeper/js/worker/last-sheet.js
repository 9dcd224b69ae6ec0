// Opens the last sheet when nothing else can draw it. The pages keep that copy themselves: see ../last-sheet.js.

const CACHE = "last-sheet";
const PATIENCE = 8000;

/**
 * A name with a hash in it never changes its content. Any other is fetched afresh.
 * @param {Request} request
 */
export async function keptFile(request) {
  const { pathname } = new URL(request.url);
  const kept =
    /\.[0-9a-f]{12}\./.test(pathname) && (await caches.match(pathname, { cacheName: CACHE }).catch(() => null));
  return kept || fetch(request);
}

/** @type {(request: Request, policy: string) => Promise<Response>} */
export async function pageOrLastSheet(request, policy) {
  const asked = fetch(request);
  const copy = await standIn(request, policy);
  if (!copy) return asked;
  // Only the ways into the app have a time limit. Another page may have a reason to be slow.
  const hasTimeLimit = new URL(request.url).pathname === "/" || copy.ok;
  /** @type {Promise<null>} */
  const silence = new Promise((resolve) => hasTimeLimit && setTimeout(() => resolve(null), PATIENCE));
  const answer = await Promise.race([asked.catch(() => null), silence]);
  // A proxy's own error page means that the server behind it is down.
  return answer && (answer.status < 500 || answer.headers.has("X-Scorekeeper")) ? answer : copy;
}

/**
 * The copy if the request is for the last sheet; the way to it from the home page and from that game's other pages.
 * @type {(request: Request, policy: string) => Promise<Response | null>}
 */
export async function standIn(request, policy) {
  if (request.method !== "GET" || request.mode !== "navigate") return null;
  const path = new URL(request.url).pathname;
  const kept = await caches
    .open(CACHE)
    .then((cache) => cache.keys())
    .catch(() => []);
  const sheet = kept.map(({ url }) => new URL(url).pathname).find((one) => one.startsWith("/g/"));
  if (!sheet) return null;
  if (path !== sheet) return path === "/" || path.startsWith(sheet) ? Response.redirect(sheet) : null;
  const copy = await caches.match(sheet, { cacheName: CACHE });
  const headers = {
    "Content-Type": "text/html; charset=utf-8",
    "Content-Security-Policy": policy,
    "Referrer-Policy": "same-origin",
  };
  return copy ? new Response(await copy.text(), { headers }) : null;
}
