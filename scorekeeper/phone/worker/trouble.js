// When the app cannot answer, or not yet: saying why, and handing the stored games out without Python.

import { Damaged } from "./storage.js";

/** @typedef {Record<string, {causes: Record<string, string>, page: string, starting: string}>} Words  For each language. */

const POLICY = "default-src 'none'; script-src 'self'; connect-src 'self'; img-src data:; style-src 'unsafe-inline'";

/**
 * One of the names in builder/pages.py.
 * @param {unknown} error
 */
export function causeOf(error) {
  const text = String(error);
  if (error instanceof Damaged || /malformed|not a database/.test(text)) return "damaged";
  if (/QuotaExceeded|NO_SPACE/i.test(text)) return "full";
  if (/WebAssembly is switched off/.test(text)) return "wasm";
  if (/out of memory|MemoryError|could not allocate|allocation failed/i.test(text)) return "memory";
  if (/Failed to fetch|Load failed|network ?error|HTTP \d+|wrong checksum|fetching the script/i.test(text))
    return "network";
  if (/CompileError|SyntaxError|SecurityError|NotSupportedError/.test(text)) return "browser";
  if (/UnknownError|InvalidStateError|AbortError/.test(text)) return "storage";
  return "other";
}

/**
 * @param {string[]} offered
 * @param {string} [chosen]
 */
export function languageOf(offered, chosen) {
  const wanted = [chosen ?? "", ...(navigator.languages ?? [navigator.language])].map((tag) => tag.split("-")[0]);
  return wanted.find((code) => offered.includes(code)) ?? offered[0];
}

/** @param {string} text */
const escaped = (text) => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

/**
 * A page for a person, or the cause alone for a script, which keeps its deal waiting and shows the words.
 * @param {Request} request
 * @param {unknown} error
 * @param {Words[string]} words
 * @param {string} scope
 */
export function troubleResponse(request, error, words, scope) {
  const cause = words.causes[causeOf(error)];
  const headers = { "X-Scorekeeper": "1", "Content-Type": "text/plain; charset=utf-8" };
  if (request.mode !== "navigate") return new Response(cause, { status: 503, headers });
  const again = request.method === "GET" ? request.url : request.referrer || scope;
  /** @type {Record<string, string>} */
  const places = { scope, cause, again, detail: String(error).slice(-1500) };
  const page = words.page.replace(/@(scope|cause|again|detail)@/g, (_mark, name) => escaped(places[name]));
  return new Response(page, {
    status: 503,
    headers: { ...headers, "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": POLICY },
  });
}

/**
 * Shown at once in place of a page that has to wait for Python. It holds nothing that a user wrote.
 * @param {Words[string]} words
 * @param {string} scope
 */
export function startingResponse(words, scope) {
  const policy = "default-src 'none'; script-src 'unsafe-inline'; img-src 'self' data:; style-src 'unsafe-inline'";
  const headers = {
    "Content-Type": "text/html; charset=utf-8",
    "Content-Security-Policy": policy,
    "Cache-Control": "no-store",
  };
  return new Response(
    words.starting.replace("@scope@", () => escaped(scope)),
    { headers },
  );
}

/**
 * The SQLite file as it is stored, or null if there is none.
 * @param {import("./storage.js").Storage} storage
 */
export async function rescuedFile(storage) {
  const { file } = await storage.load(true);
  const name = `scorekeeper-rescue-${new Date().toISOString().slice(0, 10)}.sqlite3`;
  return file && new File([file], name, { type: "application/vnd.sqlite3" });
}
