// Whether the server answers.

const SLOW = 1500; // milliseconds before a second, small request asks whether anyone is there
const PATIENCE = 2500; // for that request
export const LONGEST = 15_000; // for anything but a page
const STILL_AWAY = 5000; // for how long after a failure it is not waited for

/** A proxy's error page is not an answer from us. A redirect's headers cannot be read. */
const isOurs = (/** @type {Response} */ response) =>
  response.type === "opaqueredirect" || response.headers.has("X-Scorekeeper");

/** A PDF may rightly take longer. */
const isFile = (/** @type {Request} */ request) => !new URL(request.url).pathname.endsWith("/");

export class Server {
  down = false;
  #checkedAt = 0;
  /** @type {Promise<boolean> | null} */
  #greeting = null;

  /**
   * @param {string} scope
   * @param {(cookies: Record<string, string>) => Promise<unknown>} share  Hears the server's cookies, which a worker
   *   cannot read. With the same CSRF secret on both sides, a form from either can be sent to the other.
   */
  constructor(scope, share) {
    this.scope = scope;
    this.share = share;
  }

  /** Resolves to whether it is there. */
  greet() {
    this.#greeting ??= this.#greet().finally(() => {
      this.#greeting = null;
    });
    return this.#greeting;
  }

  async #greet() {
    const response = await this.send(`${this.scope}app/hello/`, PATIENCE);
    const cookies = response?.ok && (await response.json().catch(() => null));
    if (cookies) await this.share(cookies).catch(console.error);
    return Boolean(response);
  }

  /**
   * Null if there is no answer.
   * @param {Request | string} request
   * @param {number} [patience]  By default as long as the browser's.
   */
  async send(request, patience) {
    const options = patience ? { signal: AbortSignal.timeout(patience) } : undefined;
    const response = await fetch(request, options).catch(() => null);
    this.down = !response || !isOurs(response);
    this.#checkedAt = Date.now();
    return this.down ? null : response;
  }

  /**
   * Like `send`, but does not wait for a server that is known to be away, or turns out to be. A page that is merely
   * slow to make is waited for.
   * @param {Request} request
   */
  async ask(request) {
    if (this.down && Date.now() - this.#checkedAt < STILL_AWAY) {
      this.greet();
      return null;
    }
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    /** @type {Promise<null>} */
    const away = new Promise((resolve) => {
      timer = setTimeout(async () => (await this.greet()) || resolve(null), SLOW);
    });
    // Requests left hanging would use up the browser's few connections. A navigation would lose headers by a signal.
    const sent = this.send(request, request.mode === "navigate" || isFile(request) ? undefined : LONGEST);
    return Promise.race([sent, away]).finally(() => clearTimeout(timer));
  }
}
