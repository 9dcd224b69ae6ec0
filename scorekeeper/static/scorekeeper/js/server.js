// Talking to the server.

import { all, one } from "./dom.js";

const PATIENCE = 8000;

/**
 * @typedef {{status: number, text: string, see?: string}} Answer The status is 0 when the server cannot be reached.
 *   `see` is the address of an entry that a refusal names.
 * @typedef {import("./stores/queues.js").Fields} Fields
 */

/**
 * @param {string} url
 * @param {Fields} [fields] what to post
 * @returns {Promise<Answer>}
 */
export async function request(url, fields) {
  const headers = new Headers({ "HX-Request": "true" });
  if (fields) headers.set("X-CSRFToken", all("[name=csrfmiddlewaretoken]", HTMLInputElement)[0]?.value ?? "");
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE);
  try {
    const options = fields ? { method: "POST", body: new URLSearchParams(fields) } : {};
    const response = await fetch(url, { ...options, headers, cache: "no-store", signal: giveUp.signal });
    // A proxy's error page or a hotel's login page is not an answer from us.
    if (!response.headers.has("X-Scorekeeper")) return { status: 0, text: "" };
    return { status: response.status, text: await response.text(), see: response.headers.get("X-See") ?? "" };
  } catch {
    return { status: 0, text: "" };
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @typedef {import("./stores/queues.js").NextDeal} NextDeal
 *
 * @typedef {object} GameState
 * @property {number} version
 * @property {string} shape changes with the names, seats and rules
 * @property {boolean} finished
 * @property {NextDeal} next
 * @property {string | null} ruledOut if a ruling took the last deal's place, what that deal would have followed
 * @property {Record<string, string | string[]>} [shown] the answers of an entry that is being edited
 */

/**
 * What the server last said of the game.
 * @param {ParentNode} [page]
 * @returns {GameState}
 */
export const state = (page = document) => JSON.parse(one("[data-state]", page).dataset.state ?? "");
