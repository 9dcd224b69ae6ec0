// What Python adds to the service worker: the app's files, its updates, and who answers which request.

import { standIn } from "../../static/scorekeeper/js/worker/last-sheet.js";
import { App, Asleep, askedBy } from "./app.js";
import { Files } from "./files.js";
import { Homes } from "./homes.js";
import { Storage } from "./storage.js";
import { languageOf, rescuedFile, startingResponse, troubleResponse } from "./trouble.js";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/**
 * @param {string} policy  The pages' Content-Security-Policy.
 * @param {import("./files.js").Release} release
 * @param {import("./trouble.js").Words} words
 * @param {string} manifest  Browsers ask for it with every page, which must not wake Python.
 * @param {import("./python.js").Runtime} runtime
 * @returns {import("../../static/scorekeeper/js/worker/service.js").Python}
 */
export function withPython(policy, release, words, manifest, runtime) {
  const { scope } = worker.registration;
  const withServer = worker.location.search === "?server";
  const [storage, files] = [new Storage(scope), new Files(scope, release)];
  const app = new App(storage, files, runtime, withServer);
  const homes = withServer ? new Homes(app, policy) : null;

  /** @param {ExtendableEvent} event */
  async function install(event) {
    // Where the browser can, it reads a page's files from the cache itself, even while Python keeps this thread busy.
    const route = { condition: { urlPattern: `${scope}static/*` }, source: "cache" };
    event.waitUntil(
      Promise.resolve()
        .then(() => /** @type {any} */ (event).addRoutes(route))
        .catch(() => {}),
    );
    const isUpdate = worker.registration.active?.scriptURL === worker.location.href;
    await (isUpdate ? app.tryUpdate() : files.download());
    // An update waits until every page of the old version is closed. A server's pages are of the new one already.
    if (!isUpdate || withServer) await worker.skipWaiting();
  }

  async function activate() {
    await homes?.server.greet();
    await files.dropOthers((await storage.state()).release);
  }

  /** @type {(request: Request, path: string) => Promise<Response>} */
  async function file(request, path) {
    if (release.files[path] && !release.files[path].packed) return files.get(path);
    return (await caches.match(scope + path)) ?? fetch(request);
  }

  async function rescue() {
    const rescued = await rescuedFile(storage);
    if (!rescued) return new Response(null, { status: 204 });
    return new Response(rescued, { headers: { "Content-Disposition": `attachment; filename="${rescued.name}"` } });
  }

  /** @type {(event: FetchEvent, path: string) => Promise<Response>} */
  async function answer(event, path) {
    try {
      if (path === "index.html") return Response.redirect(scope);
      if (path === "manifest.webmanifest")
        return new Response(manifest, { headers: { "Content-Type": "application/manifest+json" } });
      if (path === "phone/rescue.sqlite3") return await rescue();
      if (path === "phone/awake") return await app.wake().then(() => new Response(null, { status: 204 }));
      if (path === "phone/state.json")
        return new Response(JSON.stringify({ release: app.release, memory: app.memory }));
      return await (homes ? homes.answer(event, path) : app.answer(event, await askedBy(event.request)));
    } catch (error) {
      const state = await app.state().catch(() => null);
      const said = words[languageOf(Object.keys(words), state?.cookies?.django_language)];
      if (error instanceof Asleep) return startingResponse(said, scope);
      console.error(error);
      // The home page must stay the way to rescue the phone's own games.
      const sheet = homes && (path || (state && !state.own?.length)) ? await standIn(event.request, policy) : null;
      return sheet ?? troubleResponse(event.request, error, said, scope);
    }
  }

  /** @type {(event: ExtendableMessageEvent) => Promise<unknown>} */
  async function hear({ data: message, source }) {
    if (message.type === "shown") return app.wake().then(() => app.redraw());
    if (message.type === "hidden") return app.redraw(true);
    if (message.type !== "restart") return;
    // Another page of the app may be in the middle of a deal.
    const pages = await worker.clients.matchAll({ includeUncontrolled: true });
    if (pages.filter(({ url }) => url.startsWith(scope)).length === 1) await worker.skipWaiting();
    else source?.postMessage({ type: "refused" });
  }

  return {
    install,
    activate,
    hear,
    answer: (event, path) => (/^(static|app)\//.test(path) ? file(event.request, path) : answer(event, path)),
  };
}
