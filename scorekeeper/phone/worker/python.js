// Starting Pyodide from a release's files, with the app and its libraries in place.

/**
 * @typedef {object} Runtime  Pyodide's two scripts, which a service worker has to import at its top.
 * @property {(options: object) => Promise<any>} loadPyodide
 * @property {unknown} createPyodideModule
 */

const SITE = "/site";
const TAR_BLOCK = 512;

/**
 * @param {Runtime} runtime
 * @param {import("./files.js").Files} files
 */
export async function startPython(runtime, files) {
  if (typeof WebAssembly === "undefined") throw new Error("WebAssembly is switched off.");
  const [wasm, stdlib, lock, ...archives] = await Promise.all(
    ["wasm", "stdlib", "lock", "libraries", "app"].map((role) => files.get(files.release.roles[role])),
  );
  const contents = Promise.all(archives.map((archive) => archive.arrayBuffer()));
  const pyodide = await load(runtime, wasm, stdlib, {
    lockFileContents: await lock.json(),
    env: { PYTHONPATH: SITE, PYTHONDONTWRITEBYTECODE: "1" },
    fsInit: (/** @type {any} */ FS) => FS.mkdirTree(SITE),
  });
  for (const content of await contents) unpack(pyodide, new Uint8Array(content));
  return pyodide;
}

/**
 * Pyodide's loader can only fetch its files, which in a service worker goes past the cache; and if its WebAssembly is
 * refused, it waits for ever. So for the length of the start, both calls pass through here.
 * @param {Runtime} runtime
 * @param {Response} wasm
 * @param {Response} stdlib
 * @param {object} settings
 */
async function load({ loadPyodide, createPyodideModule }, wasm, stdlib, settings) {
  const indexURL = new URL("/pyodide-from-the-cache/", location.href).href;
  const given = { [`${indexURL}pyodide.asm.wasm`]: wasm, [`${indexURL}python_stdlib.zip`]: stdlib };
  const [realFetch, realInstantiate] = [globalThis.fetch, WebAssembly.instantiateStreaming];
  globalThis.fetch = async (input, options) => given[String(input)] ?? realFetch(input, options);
  const refused = new Promise((_resolve, reject) => {
    WebAssembly.instantiateStreaming = (source, imports) => {
      const instantiated = realInstantiate(source, imports);
      instantiated.catch(reject);
      return instantiated;
    };
  });
  try {
    const options = { indexURL, packageBaseUrl: indexURL, createPyodideModule, ...settings };
    return await Promise.race([loadPyodide(options), refused]);
  } finally {
    [globalThis.fetch, WebAssembly.instantiateStreaming] = [realFetch, realInstantiate];
  }
}

/**
 * Python does it, since browsers cannot be relied on to have Zstandard.
 * @param {any} pyodide
 * @param {Uint8Array} compressed
 * @returns {Uint8Array}
 */
function decompressed(pyodide, compressed) {
  const given = pyodide.toPy(compressed);
  const content = pyodide.pyimport("compression.zstd").decompress(given);
  try {
    return content.toJs();
  } finally {
    given.destroy();
    content.destroy();
  }
}

/**
 * Each file of the tar archive becomes a view of it, so that nothing is copied.
 * @param {any} pyodide
 * @param {Uint8Array} compressed
 */
export function unpack(pyodide, compressed) {
  const { FS } = pyodide;
  const archive = decompressed(pyodide, compressed);
  const decoder = new TextDecoder();
  const folders = new Set();
  /** @type {(start: number, length: number) => string} */
  const text = (start, length) => decoder.decode(archive.subarray(start, start + length)).split("\0", 1)[0];
  for (let at = 0; archive[at]; ) {
    const path = [SITE, text(at + 345, 155), text(at, 100)].filter(Boolean).join("/");
    const [folder, size] = [path.slice(0, path.lastIndexOf("/")), parseInt(text(at + 124, 12), 8)];
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    at += TAR_BLOCK;
    FS.writeFile(path, archive.subarray(at, at + size), { canOwn: true });
    at += Math.ceil(size / TAR_BLOCK) * TAR_BLOCK;
  }
}
