// On every page without a deal form: sends the deals that wait on this phone, and says that the page leaves them out.

import { all, one } from "./dom.js";
import { gamesWaiting, queues } from "./game-queue.js";
import { reloadPage } from "./leaving.js";
import { Outbox } from "./outbox.js";
import { lastCounted } from "./screen.js";

const GONE = [404, 410];

const box = one("#waiting");
const { key: ownKey, url: ownUrl = "" } = box.dataset;
const outboxes = /** @type {Map<string, Outbox>} */ (new Map());
let sent = false;
/** The last entry of each game that this page counts, if the phone drew it from its copies. */
let counted = [lastCounted()];

/** @param {Outbox} outbox */
function line(outbox) {
  const [first] = outbox.items;
  // A game's pages speak of that game alone.
  if (!first || (ownKey && outbox.key !== ownKey)) return [];
  const line = /** @type {HTMLElement} */ (
    all("template", HTMLTemplateElement, box)[0]?.content.firstElementChild?.cloneNode(true)
  );
  const [url, status] = [outbox.url || first.url, outbox.trouble?.status ?? 0];
  one("[data-count]", line).textContent = String(outbox.items.length);
  one("[data-labels]", line).textContent = [
    ownKey ? "" : first.title,
    ...outbox.items.slice(0, 3).map(({ label }) => label),
  ]
    .filter(Boolean)
    .join("; ");
  one("[data-left-out]", line).hidden = counted.includes(outbox.items.at(-1)?.id ?? "-");
  one("[data-counted]", line).hidden = !one("[data-left-out]", line).hidden;
  one("[data-choose]", line).hidden = ![409, 422].includes(status);
  one("[data-gone]", line).hidden = !GONE.includes(status);
  Object.assign(one("a", line), { href: url ?? "", hidden: !url || status === 404 });
  const dropAll = () => {
    for (const item of outbox.items) outbox.drop(item);
  };
  // Opening the game by its new link would send them; only the user knows that there is none.
  Object.assign(one("button", line), { hidden: status !== 404, onclick: dropAll });
  return [line];
}

function draw() {
  const lines = [...outboxes.values()].flatMap(line);
  const [list, words] = [one("div", box), lines.map(({ outerHTML }) => outerHTML).join()];
  if (list.dataset.drawn !== words) list.replaceChildren(...lines);
  list.dataset.drawn = words;
  // The figures on the page are out of date now. A page on which something is being entered is left alone.
  if (sent && !lines.length && !document.querySelector("main :is([data-draft], [type=file], #asking, #notes)"))
    void reload();
}

async function reload() {
  sent = false;
  await Promise.all([...outboxes.values()].map((outbox) => outbox.flush()));
  // What could not be stored as sent would be sent again, and the page reloaded without end.
  if (![...outboxes.values()].some((outbox) => outbox.unstored)) reloadPage();
}

async function look() {
  for (const key of (await gamesWaiting()).filter((key) => !outboxes.has(key))) {
    const outbox = new Outbox(key, key === ownKey ? ownUrl : "");
    outboxes.set(key, outbox);
    outbox.changed = draw;
    outbox.settled = () => (sent ||= !ownKey || key === ownKey);
    await outbox.read();
    outbox.start();
  }
  draw();
}

document.addEventListener("outbox:counted", (event) => {
  if (event instanceof CustomEvent && !ownKey && document.querySelector("[data-inside]")) counted = event.detail;
  look();
});
window.addEventListener("pageshow", look);
queues.listen(look);
look();
