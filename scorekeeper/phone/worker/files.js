// The files of a release: downloaded once, checked, and kept in a cache of their own.

/**
 * @typedef {object} Part
 * @property {string} sha256  Of the content, once unpacked.
 * @property {number} size  As the host has it.
 * @property {string} type
 * @property {boolean} [packed]  With gzip, since a host cannot be relied on to compress it.
 * @property {boolean} [onDemand]  Left out of the download, and fetched when it is first asked for.
 *
 * @typedef {object} Release
 * @property {string} id
 * @property {string} runtime  Releases with the same one can run each other's Python.
 * @property {Record<string, Part>} files  By their addresses below the app's. Each has its hash in its name.
 * @property {Record<string, string>} roles  Which file is which.
 */

const AT_ONCE = 4;
// Lets the browser hand a page the files of the one before from its memory.
const FOR_EVER = "max-age=31536000, immutable";

export class Files {
  /** @type {(scope: string) => string} */
  static prefix = (scope) => `scorekeeper:${new URL(scope).pathname}:`;

  /**
   * @param {string} scope
   * @param {Release} release
   */
  constructor(scope, release) {
    this.scope = scope;
    this.release = release;
    this.cacheName = Files.prefix(scope) + release.id;
  }

  /**
   * Fetch what no release on this phone has yet. A download that was cut off goes on from the files that it finished.
   * @param {(done: number, total: number) => void} [progress]
   */
  async download(progress = () => {}) {
    const cache = await caches.open(this.cacheName);
    const waiting = Object.entries(this.release.files).filter(([, { onDemand }]) => !onDemand);
    waiting.sort(([, one], [, other]) => other.size - one.size);
    const total = waiting.reduce((sum, [, { size }]) => sum + size, 0);
    let done = 0;
    const count = (/** @type {number} */ bytes) => {
      done = Math.min(done + bytes, total);
      progress(done, total);
    };
    const work = async () => {
      for (let next = waiting.shift(); next; next = waiting.shift()) {
        const [path, { size }] = next;
        const address = this.scope + path;
        const here = await cache.match(address);
        const kept = here ?? (await caches.match(address));
        if (kept) count(size);
        if (!here) await cache.put(address, kept ?? (await this.#fetch(path, count)));
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, work));
  }

  /**
   * One of the release's files; from the host again if something has emptied the cache.
   * @param {string} path
   */
  async get(path) {
    const kept = await caches.match(this.scope + path, { cacheName: this.cacheName });
    if (kept) return kept;
    const fetched = await this.#fetch(path, () => {});
    const again = fetched.clone();
    await caches.open(this.cacheName).then(
      (cache) => cache.put(this.scope + path, again),
      () => {},
    );
    return fetched;
  }

  /** @type {(scope: string, release: Release) => Promise<boolean>} */
  static drop = (scope, release) => caches.delete(Files.prefix(scope) + release.id);

  /** @param {Release} [spare]  A release whose cache stays too. */
  async dropOthers(spare) {
    const wanted = [this.release, spare].map((release) => Files.prefix(this.scope) + release?.id);
    for (const name of await caches.keys()) {
      if (name.startsWith(Files.prefix(this.scope)) && !wanted.includes(name)) await caches.delete(name);
    }
  }

  /**
   * @param {string} path
   * @param {(bytes: number) => void} count
   * @param {RequestCache} [cache]
   * @returns {Promise<Response>}
   */
  async #fetch(path, count, cache = "default") {
    const { sha256, type, packed } = this.release.files[path];
    const response = await fetch(this.scope + path, { cache });
    if (!response.ok || !response.body) throw new Error(`${path}: HTTP ${response.status}`);
    const chunks = [];
    const reader = response.body.getReader();
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      chunks.push(read.value);
      count(read.value.length);
    }
    const body = new Blob(chunks);
    const content = await (packed ? unpacked(body) : body.arrayBuffer()).catch(() => new ArrayBuffer(0));
    if (hex(await crypto.subtle.digest("SHA-256", content)) === sha256) {
      return new Response(content, { headers: { "Content-Type": type, "Cache-Control": FOR_EVER } });
    }
    // The browser's own cache may be holding a bad answer.
    if (cache !== "reload") return this.#fetch(path, () => {}, "reload");
    throw new Error(`${path}: wrong checksum`);
  }
}

/** @param {Blob} body */
const unpacked = (body) => new Response(body.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();

/** @param {ArrayBuffer | Uint8Array} bytes */
export const hex = (bytes) => Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");
