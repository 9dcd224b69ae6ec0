// The copy of the last game screen that the service worker opens offline. It is made from the page itself and
// patched with the parts that change, so the screen is never fetched a second time.

import { copyShown } from "./screen.js";
import { request } from "./server.js";

const CACHE = "last-sheet";
const PARTS = ["standings", "sheet", "prompt", "tools"];

const parse = (html) => new DOMParser().parseFromString(html, "text/html");
const stateOf = (page) => JSON.parse(page.querySelector("#standings").dataset.state);
const pathOf = (url) => new URL(url).pathname;
const paths = async (cache) => (await cache.keys()).map(({ url }) => pathOf(url));
let forgotten;

/** Tabs take turns. Where storage is full or switched off there is just no copy. */
const withCache = (work) => navigator.locks.request(CACHE, async () => work(await caches.open(CACHE))).catch(() => {});

export function keepLastSheet() {
  const loaded = new Promise((resolve) => window.addEventListener("load", resolve)).then(() => document.fonts.ready);
  if (!document.body.classList.contains("playing")) return loaded.then(review);

  const copy = document.documentElement.cloneNode(true);
  copy.querySelector("#messages").replaceChildren();
  copy.querySelector("[data-given]")?.setAttribute("data-given", "{}");
  copy.dataset.drawnAt = Date.now();

  const keep = () => loaded.then(() => withCache((cache) => store(cache, copy)));
  keep();
  document.addEventListener("sheet:changed", () => !copyShown() && patch(copy, document) && keep());
  document.addEventListener("visibilitychange", () => document.hidden || keep());
  // The notice gets new words when a poll fails, as it does once the link is replaced.
  new MutationObserver(review).observe(document.getElementById("connection"), { childList: true });
}

/** A timed game's clock went on while the copy lay in the cache. */
export function catchUpClock() {
  const { drawnAt } = document.documentElement.dataset;
  for (const clock of drawnAt ? document.querySelectorAll("[data-seconds]") : [])
    clock.dataset.seconds -= Math.round((Date.now() - drawnAt) / 1000);
}

/** False if names, seats or rules have changed: the copy's deal form would not fit the new parts. Also for a save that is only painted so far. */
function patch(copy, changes) {
  if (changes.querySelector("#standings[data-ahead]") || stateOf(copy).shape !== stateOf(changes).shape) return false;
  for (const id of PARTS) copy.querySelector(`#${id}`)?.replaceWith(changes.getElementById(id).cloneNode(true));
  copy.dataset.drawnAt = Date.now();
  return true;
}

const put = (cache, path, copy) => cache.put(path, new Response(`<!doctype html>${copy.outerHTML}`));

async function store(cache, copy) {
  if (forgotten === location.pathname) return;
  const used = performance.getEntriesByType("resource").map(({ name }) => pathOf(name));
  const files = [...new Set(used.filter((path) => path.startsWith("/static/")))];
  const kept = await paths(cache);
  await cache.addAll(files.filter((path) => !kept.includes(path)));
  await put(cache, location.pathname, copy);
  for (const path of kept) if (path !== location.pathname && !files.includes(path)) await cache.delete(path);
}

/** One poll on the copy's behalf: it takes in what was changed on other pages, or goes if its link is dead. */
function review() {
  return withCache(async (cache) => {
    const path = (await paths(cache)).find((kept) => kept.startsWith("/g/"));
    if (!path) return;
    const copy = parse(await (await cache.match(path)).text()).documentElement;
    const { status, text } = await request(`${path}live/?version=${stateOf(copy).version}`);
    const changes = parse(text);
    // What the phone's copy of a game draws counts waiting deals, and its version is not the server's.
    if (status === 200 && !changes.querySelector("[data-copy-of]") && patch(copy, changes))
      await put(cache, path, copy);
    if (status === 404 || status === 410) {
      forgotten = path;
      await cache.delete(path);
    }
  });
}
