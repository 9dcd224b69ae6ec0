// The app on this phone: starts Python when it is wanted, and gives it one request at a time.

import { Django, NotStored } from "./django.js";
import { Files } from "./files.js";
import { responseOf, Screens, stampOf } from "./screens.js";

const QUIET = 500; // milliseconds without a request before a screen is drawn again
const RETRY_AFTER = 15_000; // for polls, after a start that failed
const A_DAY = 24 * 60 * 60 * 1000;

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @param {Request} request */
export const isPoll = (request) => request.method === "GET" && new URL(request.url).pathname.endsWith("/live/");

/** A page needs Python, which has yet to start. */
export class Asleep extends Error {}

export class App {
  /** @type {Promise<Django> | null} */
  #starting = null;
  /** @type {Django | null} */
  #django = null;
  /** @type {{error: unknown, at: number} | null} */
  #failure = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {Promise<void> | null} */
  #redrawing = null;
  #askedAt = 0;

  /**
   * @param {import("./storage.js").Storage} storage
   * @param {Files} files
   * @param {import("./python.js").Runtime} runtime
   * @param {boolean} withServer
   */
  constructor(storage, files, runtime, withServer) {
    this.storage = storage;
    this.files = files;
    this.runtime = runtime;
    this.withServer = withServer;
    this.screens = new Screens(storage);
  }

  /** @type {() => Promise<import("./storage.js").State>} */
  state = async () => this.#django?.state ?? this.storage.state();

  /** The release that is running, which after a failed update is not the worker's own. */
  get release() {
    return (this.#django?.files ?? this.files).release;
  }

  get memory() {
    return this.#django?.memory ?? 0;
  }

  /** @param {Record<string, string>} cookies */
  async setCookies(cookies) {
    const state = await this.state();
    if (Object.entries(cookies).every(([name, value]) => state.cookies?.[name] === value)) return;
    const jar = { ...state.cookies, ...cookies };
    await this.storage.note({ cookies: jar });
    // A Python that is starting has read the old ones.
    const hand = (/** @type {Django} */ django) => Object.assign(django.state, { cookies: jar });
    if (this.#django) hand(this.#django);
    else this.#starting?.then(hand, () => {});
  }

  async dropMessages() {
    if ((await this.state()).cookies?.messages) await this.setCookies({ messages: "" });
  }

  /** Try an update on a copy of the stored games. If this throws, the old worker stays. */
  async tryUpdate() {
    const { id } = this.files.release;
    const { refused } = await this.storage.state();
    // The browser tries again at every page that is opened.
    if (refused?.id === id && Date.now() - refused.at < A_DAY) throw new Error("This update has failed already.");
    await this.files.download();
    try {
      await new Django(this.storage, this.files).start(this.runtime, this.withServer);
    } catch (error) {
      await this.storage.note({ refused: { id, at: Date.now() } });
      throw error;
    }
  }

  /**
   * Throws if the request is for a page that would stay blank while Python starts.
   * @param {Request} request
   */
  checkAwake({ mode, method, url }) {
    const isPage = mode === "navigate" && method === "GET" && new URL(url).pathname.endsWith("/");
    if (isPage && !this.#django && !this.#failure) throw new Asleep();
  }

  wake() {
    this.#starting ??= this.#start().then(
      (django) => {
        [this.#django, this.#failure] = [django, null];
        return django;
      },
      (error) => {
        [this.#starting, this.#failure] = [null, { error, at: Date.now() }];
        throw error;
      },
    );
    return this.#starting;
  }

  /** An update that passed its trial can still fail on games played since. The release that stored them then goes on. */
  async #start() {
    const { release: before } = await this.storage.state();
    const { scope, release } = this.files;
    // Another site on the same origin may have emptied every cache.
    if (!(await caches.has(this.files.cacheName)))
      await this.files.download().catch((error) => this.#forgetFiles(error));
    try {
      const django = await (await new Django(this.storage, this.files).start(this.runtime, this.withServer)).adopt();
      if (before && before.id !== release.id) await Files.drop(scope, before);
      return django;
    } catch (error) {
      if (!before || before.id === release.id || before.runtime !== release.runtime) throw error;
      console.warn("The new version cannot start, so the old one goes on.", error);
      return new Django(this.storage, new Files(scope, before)).start(this.runtime, this.withServer);
    }
  }

  /** @param {unknown} error */
  async #forgetFiles(error) {
    await Files.drop(this.files.scope, this.files.release);
    throw error;
  }

  /**
   * @template T
   * @param {(django: Django) => T | Promise<T>} work
   * @returns {Promise<T>}
   */
  inTurn(work) {
    const done = this.#queue.then(async () => {
      const django = await this.wake();
      try {
        return await work(django);
      } catch (error) {
        // Python may have died, or be ahead of the stored file. A new one starts from what is stored.
        if (!(error instanceof NotStored)) this.#django = this.#starting = null;
        throw error;
      }
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  /**
   * @param {FetchEvent} event
   * @param {import("./django.js").Asked} asked
   * @param {(answer: import("./django.js").Answer) => Promise<unknown>} [keep]  See `Django.answer`.
   */
  async answer(event, asked, keep) {
    if (isPoll(event.request)) {
      if (this.#failure && Date.now() - this.#failure.at < RETRY_AFTER) throw this.#failure.error;
      // Nothing can change before Python is up, and a slow start must not look like a lost connection.
      if (!this.#django && !this.#failure)
        return new Response(null, { status: 204, headers: { "X-Scorekeeper": "1" } });
    } else this.#askedAt = Date.now();

    const isScreen = event.request.mode === "navigate" && asked.method === "GET";
    if (isScreen) {
      const [screen, state] = await Promise.all([this.screens.find(asked.url), this.state()]);
      if (screen?.stamp === this.#stamp(state) && !this.#failure) {
        event.waitUntil(sleep(QUIET).then(() => this.screens.opened(asked.url)));
        return responseOf(screen);
      }
    }
    this.checkAwake(event.request);
    return this.inTurn(async (django) => {
      const [before, hadMessages] = [this.#stamp(django.state), django.state.cookies?.messages];
      const answer = await django.answer(asked, keep);
      // A job's next slice follows at once, and screens are not to be redrawn in between.
      if (!isPoll(event.request)) this.#askedAt = Date.now();
      const stamp = this.#stamp(django.state);
      // A page with a message on it is not to be seen again, so it is kept as out of date.
      if (isScreen) event.waitUntil(this.screens.keep(asked, answer, hadMessages ? "" : stamp));
      if (isScreen || stamp !== before) event.waitUntil(this.redraw());
      return toResponse(answer, asked);
    });
  }

  /** @param {import("./storage.js").State} state */
  #stamp(state) {
    return stampOf(state, this.release.id);
  }

  /** @param {boolean} [atOnce]  The app is going to the background, where it may be stopped at any moment. */
  redraw(atOnce = false) {
    if (atOnce) this.#askedAt = 0;
    this.#redrawing ??= this.#redrawAll()
      .catch(console.error)
      .finally(() => {
        this.#redrawing = null;
      });
    return this.#redrawing;
  }

  async #redrawAll() {
    const drawn = new Set();
    for (;;) {
      do await sleep(QUIET / 10);
      while (Date.now() - this.#askedAt < QUIET);
      if (!this.#django || this.#django.state.cookies?.messages) return;
      const stamp = this.#stamp(this.#django.state);
      const screen = await this.screens.nextStale(stamp, this.files.scope);
      // One that comes up twice could not be stored.
      if (!screen || drawn.has(stamp + screen.url)) return;
      drawn.add(stamp + screen.url);
      const asked = { method: "GET", url: screen.url, headers: screen.asked };
      await this.inTurn(async (django) => {
        if (stamp === this.#stamp(django.state))
          await this.screens.keep(asked, django.peek(asked), stamp, screen.openedAt);
      });
    }
  }
}

/**
 * A worker is not shown the headers that the browser adds itself.
 * @param {Request} request
 * @returns {Promise<import("./django.js").Asked>}
 */
export async function askedBy(request) {
  const headers = Object.fromEntries(request.headers);
  headers["accept-language"] = (navigator.languages ?? [navigator.language]).join(",");
  if (request.referrer.startsWith("http")) headers.referer = request.referrer;
  const body = request.method === "POST" ? new Uint8Array(await request.arrayBuffer()) : undefined;
  return { method: request.method, url: request.url.split("#")[0], headers, body };
}

/** @type {(answer: import("./django.js").Answer, asked: import("./django.js").Asked) => Response} */
export function toResponse({ status, headers, body }, { url, method }) {
  if (headers.location) return Response.redirect(new URL(headers.location, url).href, status);
  return new Response([204, 304].includes(status) || method === "HEAD" ? null : body, { status, headers });
}
