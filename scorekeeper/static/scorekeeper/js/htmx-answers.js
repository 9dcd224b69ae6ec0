// What every page with htmx needs beyond its attributes.
// `data-follows` marks a poll. `data-unanswered` names the notice to show while a request gets no answer.

import { reloadPage } from "./leaving.js";

/**
 * @typedef {object} Exchange What htmx says of a request in its events.
 * @property {HTMLElement} elt
 * @property {XMLHttpRequest} xhr
 * @property {boolean} [successful]
 * @property {boolean} shouldSwap
 * @property {{elt: HTMLElement}} requestConfig
 * @property {string} path
 * @property {CustomEvent} triggeringEvent
 */

/**
 * @param {string} name of an event of htmx
 * @param {(exchange: Exchange, event: Event) => void} listener
 * @param {EventTarget} [target]
 */
export function onHtmx(name, listener, target = document) {
  target.addEventListener(`htmx:${name}`, (event) => event instanceof CustomEvent && listener(event.detail, event));
}

onHtmx("configRequest", ({ elt }, event) => {
  if ("follows" in elt.dataset && document.hidden) event.preventDefault();
});

// A proxy's error page or a hotel's login page is not an answer from us.
onHtmx("beforeOnLoad", ({ xhr }, event) => {
  if (!xhr.getResponseHeader("X-Scorekeeper")) event.preventDefault();
});

// Left to itself, htmx would begin the reload anew at every poll.
onHtmx("beforeOnLoad", ({ xhr }, event) => {
  if (xhr.getResponseHeader("HX-Refresh") !== "true") return;
  event.preventDefault();
  reloadPage();
});

// A poll only listens for headers. A phone's copy of a game answers it with the parts of the game screen.
onHtmx("beforeSwap", (exchange) => {
  if ("follows" in exchange.requestConfig.elt.dataset) exchange.shouldSwap = false;
});

onHtmx("afterRequest", ({ elt, successful }) => {
  const notice = document.getElementById(elt.dataset.unanswered ?? "");
  if (notice) notice.hidden = Boolean(successful);
});
