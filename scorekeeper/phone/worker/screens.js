// The pages that were open before, as Python last drew them, so that they show at once even while it is cold.
//
// A page is only ever shown if nothing that it was drawn from has changed. After a change the latest few are drawn again.

const KEPT = 30;
const REDRAWN = 8;

/**
 * @typedef {object} Screen
 * @property {string} url
 * @property {string} stamp
 * @property {import("./django.js").Asked["headers"]} asked
 * @property {Record<string, string>} headers
 * @property {string} html
 * @property {number} drawnAt
 * @property {number} openedAt
 */

/**
 * Everything that a page depends on, but for the time.
 * @param {import("./storage.js").State} state
 * @param {string} release
 */
export const stampOf = (state, release) =>
  JSON.stringify([
    release,
    state.header?.generation,
    state.cookies,
    navigator.languages,
    new Date().getTimezoneOffset(),
  ]);

export class Screens {
  /** @param {import("./storage.js").Storage} storage */
  constructor(storage) {
    this.storage = storage;
  }

  /** @type {(url: string) => Promise<Screen | undefined>} */
  find(url) {
    return this.storage.get("screens", url).catch(() => undefined);
  }

  /** @type {(url: string, change: (old?: Screen) => Screen | null | undefined) => Promise<void>} */
  #update(url, change) {
    return this.storage.update("screens", url, change).catch(() => {});
  }

  /** @param {string} url */
  opened(url) {
    return this.#update(url, (old) => old && { ...old, openedAt: Date.now() });
  }

  /**
   * Anything but a plain page takes the screen away.
   * @param {import("./django.js").Asked} asked
   * @param {import("./django.js").Answer} answer
   * @param {string} stamp
   * @param {number} [openedAt]
   */
  keep({ url, headers: asked }, { status, headers, body }, stamp, openedAt = Date.now()) {
    const page = status === 200 && headers["content-type"]?.startsWith("text/html") && !headers["content-disposition"];
    const html = page ? new TextDecoder().decode(body) : "";
    return this.#update(url, () => (page ? { url, stamp, asked, headers, html, drawnAt: Date.now(), openedAt } : null));
  }

  /**
   * The next screen worth drawing again. The others that are out of date go, since they may name an erased game.
   * @param {string} stamp
   * @param {string} home  Where the app starts, so it is always worth it.
   * @returns {Promise<Screen | undefined>}
   */
  async nextStale(stamp, home) {
    /** @type {Screen[]} */
    const all = await this.storage.all("screens").catch(() => []);
    all.sort((one, other) => other.openedAt - one.openedAt);
    const stale = [];
    for (const [place, screen] of all.entries()) {
      const outdated = screen.stamp !== stamp || new Date(screen.drawnAt).getDate() !== new Date().getDate();
      if (screen.url !== home && place >= (outdated ? REDRAWN : KEPT)) await this.#update(screen.url, () => null);
      else if (outdated) stale.push(screen);
    }
    return stale[0];
  }
}

/**
 * A timed game's clock reads `data-drawn-at`, to catch up.
 * @param {Screen} screen
 */
export const responseOf = ({ html, headers, drawnAt }) =>
  new Response(html.replace("<html", `<html data-drawn-at="${drawnAt}"`), { headers });
