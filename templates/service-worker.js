// Opens the last sheet when the server cannot be reached. The pages keep that copy themselves: see last-sheet.js.
// Polls and saves never pass through here.

const CACHE = "last-sheet";
const STATIC = "{% get_static_prefix %}";
const POLICY = "{{ policy|escapejs }}";
const PATIENCE = 8000;

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  if (pathname.startsWith(STATIC)) event.respondWith(file(request, pathname));
  else if (request.mode === "navigate" && /^\/(g\/.+\/)?$/.test(pathname)) event.respondWith(page(request, pathname));
});

/** A name with a hash in it never changes its content. Any other is fetched afresh. */
async function file(request, path) {
  const kept = /\.[0-9a-f]{12}\./.test(path) && (await caches.match(path, { cacheName: CACHE }).catch(() => null));
  return kept || fetch(request);
}

async function page(request, path) {
  const asked = fetch(request);
  const copy = await standIn(path).catch(() => null);
  if (!copy) return asked;
  // Only the ways into the app are hurried. Another page may have a reason to be slow.
  const hurried = path === "/" || copy.ok;
  const silence = new Promise((resolve) => hurried && setTimeout(resolve, PATIENCE));
  const answer = await Promise.race([asked.catch(() => null), silence]);
  // A proxy's own error page means that the server behind it is down.
  const reached = answer && (answer.status < 500 || answer.headers.has("X-Scorekeeper"));
  return reached ? answer : copy;
}

/** The copy if `path` is the last sheet; the way to it from the home page and from that game's other pages. */
async function standIn(path) {
  const cache = await caches.open(CACHE);
  const sheet = (await cache.keys()).map(({ url }) => new URL(url).pathname).find((kept) => kept.startsWith("/g/"));
  if (!sheet) return null;
  if (path !== sheet) return path === "/" || path.startsWith(sheet) ? Response.redirect(sheet) : null;
  const headers = {
    "Content-Type": "text/html; charset=utf-8",
    "Content-Security-Policy": POLICY,
    "Referrer-Policy": "same-origin",
  };
  return new Response(await (await cache.match(sheet)).text(), { headers });
}
