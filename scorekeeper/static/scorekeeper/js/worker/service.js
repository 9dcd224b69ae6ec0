// The one service worker. Python is optional: with it the whole app works on the phone, and without it, or where it
// cannot start, the last sheet still opens and takes deals.

import { keptFile, pageOrLastSheet } from "./last-sheet.js";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/**
 * @typedef {object} Python  See phone/worker/with-python.js. A path is an address below the app's.
 * @property {(event: ExtendableEvent) => Promise<unknown>} install
 * @property {() => Promise<unknown>} activate
 * @property {(event: ExtendableMessageEvent) => Promise<unknown>} hear
 * @property {(event: FetchEvent, path: string) => Promise<Response>} answer
 */

/**
 * @param {string} policy  The pages' Content-Security-Policy.
 * @param {Python} [python]  A worker can import only at its top, so its first script names Python or leaves it out.
 */
export function serve(policy, python) {
  const { scope } = worker.registration;

  worker.addEventListener("install", (event) => event.waitUntil(python ? python.install(event) : worker.skipWaiting()));
  worker.addEventListener("activate", (event) =>
    event.waitUntil(worker.clients.claim().then(() => python?.activate())),
  );
  worker.addEventListener("message", (event) => python && event.waitUntil(python.hear(event).catch(console.error)));
  worker.addEventListener("fetch", (event) => {
    const { request } = event;
    if (!request.url.startsWith(scope)) return;
    const path = request.url.slice(scope.length).split(/[?#]/)[0];
    if (python) return event.respondWith(python.answer(event, path));
    // Polls and saves go straight to the server.
    if (request.method !== "GET") return;
    if (path.startsWith("static/")) event.respondWith(keptFile(request));
    else if (request.mode === "navigate" && /^(g\/.+\/)?$/.test(path))
      event.respondWith(pageOrLastSheet(request, policy));
  });
}
