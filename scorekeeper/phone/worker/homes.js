// For the app that a server offers: the server answers for its games, and the phone for its own or when it is away.

import { plainItem, Queues } from "../../static/scorekeeper/js/stores/queues.js";
import { standIn } from "../../static/scorekeeper/js/worker/last-sheet.js";
import { askedBy, isPoll, toResponse } from "./app.js";
import { Copies, keyOf } from "./copies.js";
import { LONGEST, Server } from "./server.js";

const GONE = [404, 410];

/** @param {number} status */
const empty = (status) => new Response(null, { status, headers: { "X-Scorekeeper": "1" } });

/** @param {Uint8Array} body */
const textOf = (body) => new TextDecoder().decode(body);

export class Homes {
  #refreshing = Promise.resolve();

  /**
   * @param {import("./app.js").App} app
   * @param {string} policy  The pages' Content-Security-Policy.
   */
  constructor(app, policy) {
    this.app = app;
    this.policy = policy;
    this.scope = app.files.scope;
    this.server = new Server(this.scope, (cookies) => app.setCookies(cookies));
    this.queues = new Queues(new URL(this.scope).pathname);
    this.copies = new Copies(app, this.queues);
  }

  /**
   * @param {FetchEvent} event
   * @param {string} path
   * @returns {Promise<Response>}
   */
  async answer(event, path) {
    const { request } = event;
    if (path === "phone/counted.json") return this.#counted();
    const [, token = "", page = ""] = /^g\/([\w-]+)\/(.*)/.exec(path) ?? [];
    const asked = await askedBy(request.clone());
    // With the phone's storage out of order, the server's games must still work.
    const { own = [] } = await this.app.state().catch(() => ({ own: /** @type {string[]} */ ([]) }));
    if (own.includes(token)) return page === "move/" ? this.#move(asked, token) : this.app.answer(event, asked);
    if (path.startsWith("phone/") || new URL(request.url).searchParams.has("on-phone")) return this.#here(event, asked);
    if (path === "data/" && own.length && (await this.#bringsOwnGame(asked))) return this.#here(event, asked);

    const copy = token ? await this.copies.find(token).catch(() => undefined) : undefined;
    const writing = asked.method === "POST" && /^write\/[\w-]+\/$/.test(page);
    if (writing && request.mode !== "navigate") return this.#send(event, asked, token);
    const response = token && !copy ? await this.server.send(request) : await this.server.ask(forServer(request));
    if (response) return this.#heard(event, asked, response, token);
    if (token && !copy && request.mode !== "navigate") return Response.error();
    if (token && !copy) return (await standIn(request, this.policy)) ?? this.#here(event, asked);
    if (!copy) return this.#here(event, asked);

    await this.copies.apply([copy], request);
    if (asked.method === "POST") return this.#take(event, asked, copy, page);
    if (!isPoll(request)) return this.app.answer(event, asked);
    // A copy's version says nothing: the server, or other waiting entries, can reach the same number.
    const url = new URL(asked.url);
    if (url.searchParams.get("copy") === (await this.copies.find(token))?.applied?.mark) return empty(204);
    return this.app.inTurn((django) => toResponse(django.peek({ ...asked, url: url.origin + url.pathname }), asked));
  }

  /**
   * Such a game is being handed back, and the server has nothing to merge it into.
   * @param {import("./django.js").Asked} asked
   */
  async #bringsOwnGame(asked) {
    if (asked.method !== "POST") return false;
    const question = { ...asked, url: `${this.scope}phone/own-game/` };
    const answer = await this.app.inTurn((django) => django.peek(question)).catch(() => null);
    return answer?.status === 200 && JSON.parse(textOf(answer.body)).own;
  }

  /**
   * A page that may list any game.
   * @type {(event: FetchEvent, asked: import("./django.js").Asked) => Promise<Response>}
   */
  async #here(event, asked) {
    await this.copies.apply(await this.copies.all(), event.request);
    return this.app.answer(event, asked);
  }

  /**
   * @param {FetchEvent} event
   * @param {import("./django.js").Asked} asked
   * @param {Response} response
   * @param {string} token
   */
  async #heard(event, asked, response, token) {
    const navigating = event.request.mode === "navigate";
    if (navigating) event.waitUntil(this.server.greet());
    // The page for which the copy left a message has come from the server, and by the next one it would be stale.
    if (navigating && token) event.waitUntil(this.app.dropMessages().catch(console.error));
    if (token && (navigating || isPoll(event.request) || !asked.url.includes("/preview/")) && response.status !== 204) {
      event.waitUntil(this.#refresh(token));
    }
    // Not only games are made on the phone while the server is away.
    if (token || response.status !== 404 || !navigating) return response;
    return this.#here(event, asked);
  }

  /**
   * An entry from the outbox. It stays there unless the server itself has answered.
   * @param {FetchEvent} event
   * @param {import("./django.js").Asked} asked
   * @param {string} token
   */
  async #send(event, asked, token) {
    const response = await this.server.send(event.request, LONGEST);
    if (!response?.ok) return response ?? Response.error();
    // The connection may go before the game is fetched again.
    const item = itemOf(asked);
    const copy = await this.copies.find(token).catch(() => undefined);
    const noted = copy && this.copies.update(keyOf(copy), (old) => old && { ...old, sent: [...old.sent, item] });
    event.waitUntil(
      Promise.resolve(noted)
        .then(() => this.#refresh(token))
        .catch(console.error),
    );
    return response;
  }

  /**
   * One at a time, so that an older answer never replaces a newer one.
   * @param {string} token
   */
  #refresh(token) {
    this.#refreshing = this.#refreshing.then(() => this.#fetchWhole(token)).catch(console.error);
    return this.#refreshing;
  }

  /** @param {string} token */
  async #fetchWhole(token) {
    const copy = await this.copies.find(token);
    const known = copy && (copy.whole.game.keep_token || token === keyOf(copy)) ? copy.whole.game.version : "";
    const response = await this.server.send(`${this.scope}g/${token}/whole/?version=${known}`, LONGEST);
    if (response?.status === 200) await this.copies.keep(await response.json(), copy?.sent);
    else if (copy && response?.status === 204) await this.copies.keep(copy.whole, copy.sent);
    else if (copy && response && GONE.includes(response.status)) await this.copies.update(keyOf(copy), () => null);
  }

  /**
   * A form for the copy. What it would change goes to the outbox, and the copy takes it from there.
   * @param {FetchEvent} event
   * @param {import("./django.js").Asked} asked
   * @param {import("./copies.js").Copy} copy
   * @param {string} page
   */
  async #take(event, asked, copy, page) {
    const { "hx-request": fromScript, ...plain } = asked.headers;
    // The game screen's script is to get the sheet as the copy counts it, which is known only afterwards.
    const inTwoSteps = fromScript && /^(undo|redo)\//.test(page);
    const headers = { ...(inTwoSteps ? plain : asked.headers) };
    if (await this.copies.isBehind(keyOf(copy))) headers["x-behind"] = "1";
    const response = await this.app.answer(event, { ...asked, headers }, async (answer) => {
      if (!answer.headers["x-waits"]) return;
      const item = plainItem(JSON.parse(decodeURIComponent(answer.headers["x-waits"])));
      await this.queues.change(keyOf(copy), (queue) => ({
        ...queue,
        items: [...queue.items.filter(({ id }) => id !== item.id), item],
      }));
    });
    if (!inTwoSteps) return response;
    await this.copies.apply([copy]);
    return this.app.answer(event, {
      method: "GET",
      url: `${this.scope}g/${copy.whole.game.keep_token}/changed/`,
      headers: asked.headers,
    });
  }

  /** For each game the last waiting entry that its copy counts while the server is away, and the phone's own games. */
  async #counted() {
    const waiting = this.server.down ? await this.queues.waiting() : [];
    if (waiting.length)
      await this.copies.apply((await this.copies.all()).filter((copy) => waiting.includes(keyOf(copy))));
    const copies = await this.copies.all();
    const news = {
      counted: this.server.down ? copies.map(({ applied }) => applied?.mark.split(":")[1]) : [],
      own: ((await this.app.state()).own?.length ?? 0) / 2,
    };
    return new Response(JSON.stringify(news));
  }

  /**
   * Give one of the phone's games to the server. In one turn, so that no deal can come between.
   * @param {import("./django.js").Asked} asked
   * @param {string} token
   */
  async #move(asked, token) {
    const share = `${this.scope}g/${token}/share/`;
    return this.app.inTurn(async (django) => {
      const answer = django.peek(asked);
      if (answer.status !== 200) return toResponse(answer, asked);
      if (!(await this.server.greet())) return Response.redirect(`${share}?not_moved=away`, 303);
      const headers = { "Content-Type": "application/json", "X-CSRFToken": django.state.cookies?.csrftoken ?? "" };
      const request = new Request(`${this.scope}app/games/`, { method: "POST", headers, body: answer.body });
      const response = await this.server.send(request, LONGEST);
      if (!response?.ok) return Response.redirect(`${share}?not_moved=${response ? "refused" : "away"}`, 303);
      const whole = await response.json();
      await this.copies.keep(whole);
      await django.follow([{ whole, waiting: [] }], (await this.copies.all()).map(keyOf));
      return Response.redirect(share, 303);
    });
  }
}

/**
 * A page that shows a copy must get the server's sheet, whatever its version.
 * @param {Request} request
 */
function forServer(request) {
  const url = new URL(request.url);
  if (!isPoll(request) || !url.searchParams.has("copy")) return request;
  return new Request(url.origin + url.pathname, { headers: request.headers, cache: "no-store" });
}

/**
 * @param {import("./django.js").Asked} asked
 * @returns {import("./copies.js").Item}
 */
function itemOf({ url, body = new Uint8Array() }) {
  const fields = new URLSearchParams(textOf(body));
  fields.delete("csrfmiddlewaretoken");
  return { id: fields.get("stamp") ?? "", form: new URL(url).pathname.split("/").at(-2) ?? "", fields: [...fields] };
}
