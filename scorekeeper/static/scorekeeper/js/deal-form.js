// The life of a deal form. Taps change its draft; the form, the preview and the save all come from that draft.

import { DealDraft } from "./deal-draft.js";
import { NextPlace, sameSeats } from "./deal-place.js";
import { SharedDraft } from "./deal-storage.js";
import { listenForTaps } from "./deal-taps.js";
import { addKeypads, drawChips, drawSheetNotices, drawTrouble, focusIn, showMore } from "./deal-view.js";
import { all, one } from "./dom.js";
import { replacePage } from "./leaving.js";
import { OutboxView } from "./outbox-view.js";
import { Outbox } from "./outbox.js";
import { Preview } from "./preview.js";
import { paintAhead, paintedAhead, showChanges, unpaint } from "./screen.js";
import { state } from "./server.js";
import { Steps } from "./steps.js";
import { newId } from "./store.js";
import { keepForVisit, readVisit, visitId } from "./visit.js";

/**
 * What a game's script says of its form.
 * @typedef {object} Script
 * @property {(steps: Steps, hints: any) => unknown} plan asks the steps in order
 * @property {(steps: Steps, hints: any, ticket: {uid: string, stamp: string}) => {fields: Record<string, string>, hints?: object}} advance
 *   where the form stands after this deal, for when the server cannot be asked
 * @property {(hints: any) => string} [status] what the table must know then, besides who deals
 * @property {(hints: any) => string} [ending] said in place of both, if the game is then over
 * @property {string[]} [kept] answers that outlast a deal
 * @property {(name: string) => boolean} [savesItself] whether this answer, as the last, saves at once
 * @property {Record<string, string[]>} [dependent] answers that go when one of those listed for them changes
 * @property {(steps: Steps, onSheet: boolean) => void} [drawn]
 */

const TICKET = ["uid", "stamp", "base", "after", "before", "despite"];

const form = one("#deal");
const part = (/** @type {string} */ selector) => one(selector, form);
// On the game screen the form serves deal after deal. On a page of its own it edits or inserts one.
const onSheet = !form.dataset.then;
const { key: gameKey = "", url = "", title } = one("#outbox").dataset;
const outbox = new Outbox(gameKey, url);
const outboxView = new OutboxView(outbox, (item) => (item.draftKey === draftKey ? () => takeBack(item) : null));
const preview = new Preview(part(".preview"), `${url}write/deal/preview/${onSheet ? "?ahead" : ""}`);
const draftKey = onSheet ? outbox.sheetKey : `${outbox.sheetKey}${visitId()}`;
const shared = new SharedDraft(outbox.sheetKey, `kept:${gameKey}`);
const place = new NextPlace(outbox);
const hiddenFields = all("[type=hidden]:not([name=csrfmiddlewaretoken])", HTMLInputElement, form).map(
  ({ name }) => name,
);

/** @type {Script} */
let script;
/** @type {DealDraft} */
let draft;
/** @type {Steps} */
let steps;
/** @type {string | null} A step that has its answer, and was opened again. */
let reopened = null;
/** @type {import("./outbox.js").Trouble | null} Why the server refused the deal that is back in the form. */
let refusal = null;
/** From the tap on Save until the outbox has the deal. */
let saving = false;
let notStored = false;

/** @param {Script} given */
export async function start(given) {
  script = given;
  addKeypads(form);
  form.addEventListener("submit", (event) => event.preventDefault());
  await outbox.read();
  load();
  if (onSheet) takeOver(JSON.parse(form.dataset.given ?? "{}"));
  listenForTaps(form, () => steps, answer, press);
  form.addEventListener("submit", save);
  for (const name of ["sheet:changed", "sheet:checked"]) {
    document.addEventListener(name, () => {
      place.pageMayBeOld &&= Boolean(paintedAhead());
      drawUnasked();
    });
  }
  window.addEventListener("pageshow", ({ persisted }) => persisted && outbox.read().then(reload));
  window.addEventListener("storage", () => onSheet && outbox.read().then(reload));
  // With the server away, a correction is done with once the phone's copy counts it.
  document.addEventListener("outbox:counted", (event) => {
    const last = outbox.items.at(-1);
    if (last && event instanceof CustomEvent && event.detail.includes(last.id)) settled(last, "");
  });
  outbox.changed = outboxChanged;
  outbox.settled = settled;
  draw();
  outbox.start();
}

function load() {
  const { next, shown = {} } = state();
  const stored = onSheet ? shared.read() : readVisit("deal");
  const values = Object.fromEntries(Object.entries(shown).filter(([name]) => !TICKET.includes(name)));
  if (next.fields.base && !onSheet)
    for (const { name } of all("[data-pile]", HTMLInputElement, form)) values[`${name}:done`] = "on";
  draft = new DealDraft(stored ?? { values, next }, script.kept ?? []);
  if (onSheet) draft.values = { ...shared.keptValues, ...draft.values };
  // What the table is like may have changed, and a draft from an older release knows less of it.
  draft.next = { ...draft.next, hints: onSheet ? { ...next.hints, ...draft.next.hints } : next.hints };
  steps = new Steps(form, draft.values, draft.next.fields);
  if (sameSeats(draft.next, next)) steps.run(script.plan, draft.next.hints);
}

function reload() {
  if (saving) return;
  place.pageMayBeOld = true;
  load();
  draw({ keep: false });
}

/** News of the sheet can come before news of a tap in another tab, which must not be written over. */
function drawUnasked() {
  if (onSheet && shared.changedElsewhere) reload();
  else draw();
}

/**
 * The auction, a claim or a ruling hands over what it knows of the deal being played.
 * @param {Record<string, string>} given
 */
function takeOver(given) {
  if (!Object.keys(given).length) return;
  history.replaceState(history.state, "", location.pathname);
  place.lead(draft, label());
  const differs = (/** @type {string} */ name) =>
    given[name] && draft.values[name] && given[name] !== draft.values[name];
  const { dealer = "", ...answers } = given;
  const namedDealer = dealer && dealer !== place.now(draft).fields.dealer ? dealer : draft.values.dealer;
  if (isStale() || Object.keys(answers).some(differs)) draft.replace(label());
  draft.next = place.now(draft);
  for (const [name, value] of Object.entries(answers)) draft.answer(name, value);
  if (namedDealer) draft.answer("dealer", namedDealer);
}

const isStale = () => onSheet && draft.next.follows !== place.now(draft).follows;
const isWaiting = () => !onSheet && outbox.items.some((item) => item.draftKey === draftKey);
const label = () =>
  steps.chips
    .filter(({ name }) => !draft.kept.includes(name))
    .map(({ words }) => words)
    .join(" · ");

/** @returns {import("./server.js").Fields} */
function fields() {
  const hidden = hiddenFields.map((name) => /** @type {[string, string[]]} */ ([name, [steps.value(name)]]));
  return [...hidden, ...steps.used].flatMap(([name, values]) =>
    values.map((value) => /** @type {[string, string]} */ ([name, value])),
  );
}

/** @param {HTMLButtonElement} button */
function press(button) {
  if (saving) return;
  if ("more" in button.dataset) return showMore(form, !form.querySelector(".rare.open"));
  if ("undrop" in button.dataset) return outbox.bringBack();
  if ("save" in button.dataset) return;
  reopened = button.dataset.step && button.dataset.step !== reopened ? button.dataset.step : null;
  if ("clear" in button.dataset) clear();
  if ("bringBack" in button.dataset) draft.bringBack(label());
  if ("moveOn" in button.dataset) Object.assign(draft, { next: place.now(draft), notice: "" });
  draw({ focus: true });
}

function clear() {
  draft.clear(label());
  [refusal, notStored] = [null, false];
  showMore(form, false);
}

/**
 * @param {string} name
 * @param {string | string[]} value
 */
function answer(name, value, finished = true) {
  if (saving) return;
  for (const [other, restsOn] of Object.entries(script.dependent ?? {})) {
    if (restsOn.includes(name) && draft.values[other] && steps.value(name) !== value) draft.answer(other, "");
  }
  draft.answer(name, value);
  if (finished) reopened = null;
  refusal = null;
  draw({ focus: finished && !form.querySelector(`:is(.rare, .optional) [data-field="${name}"]`) });
  if (onSheet && finished && script.savesItself?.(name)) void save();
}

function draw({ focus = false, keep = true } = {}) {
  if (saving) return;
  const byKeyboard = focus && form.querySelector(":focus-visible");
  if (onSheet) place.lead(draft, label());
  steps = new Steps(form, draft.values, draft.next.fields).run(script.plan, draft.next.hints);
  if (onSheet && steps.chosen("dealer") !== draft.next.fields.dealer) steps.remark("dealer");
  const open = reopened && steps.used.has(reopened) ? reopened : steps.open;
  for (const field of all(".steps > *", HTMLElement, form))
    field.classList.toggle("open", field.dataset.field === open);
  drawChips(part(".chips"), steps.chips, open);
  form.classList.toggle("begun", draft.begun);
  form.classList.toggle("complete", !open);
  part("[data-save]").toggleAttribute("disabled", Boolean(steps.open) || isWaiting());
  drawTrouble(form, refusal, notStored, outbox.dropped.at(-1)?.label);
  if (onSheet) {
    const over = paintedAhead() ? paintedAhead() === "finished" : state().finished;
    const [dropped, arrived] = [outbox.dropped.length > 0, place.endsWithWithdrawn(draft)];
    drawSheetNotices(form, draft, { over, stale: isStale(), dropped, arrived, coming: comingDeal() });
  }
  outboxView.draw();
  script.drawn?.(steps, onSheet);
  if (byKeyboard && open) focusIn(steps.field(open));
  else if (byKeyboard) part("[data-save]").focus();
  if (keep) store();
  else shared.markUntouched(draft);
  // The server would work it out without the deals that wait, or for a place where this one does not stand.
  if (steps.open || isStale()) preview.clear();
  else if (onSheet && outbox.chain.length && !place.allCounted)
    preview.clear(outbox.trouble ? preview.box.dataset.offline : "");
  else void preview.show(fields(), state().version);
}

function store() {
  if (onSheet) shared.write(draft);
  else keepForVisit("deal", draft.toJSON());
}

/** What the table must know of the next deal, while the status above speaks of the sheet as the server last had it. */
function comingDeal() {
  const unpainted = outbox.chain.length > (paintedAhead() ? 1 : 0);
  if (!unpainted || !outbox.trouble || outbox.trouble.status === 409 || place.allCounted) return null;
  const { fields: given, hints } = place.now(draft);
  const coming = [hints.deals[given.dealer ?? ""], script.status?.(hints)].filter(Boolean).join(" · ");
  return script.ending?.(hints) || coming;
}

async function save() {
  if (saving || steps.open || isWaiting()) return;
  const ticket = { uid: draft.next.fields.uid || newId(), stamp: newId() };
  const sent = fields().filter(([name]) => !(name in ticket));
  const { values, next } = draft;
  /** @type {import("./outbox.js").Item} */
  const item = {
    id: ticket.stamp,
    form: "deal",
    fields: [...Object.entries(ticket), ...sent, ["written_at", new Date().toISOString()]],
    label: label(),
    draftKey,
    values,
    next,
    url,
    title,
  };
  const screen = preview.ahead;
  if (onSheet) {
    // The next deal can be entered at once, with or without the server's answer.
    const { fields: given, hints } = script.advance(steps, next.hints, ticket);
    const after = given.uid ? (next.fields.after ?? "") : ticket.uid;
    item.ahead = {
      ...next,
      fields: { after, seated: next.fields.seated ?? "", ...given },
      hints: { ...next.hints, ...hints },
      follows: ticket.stamp,
    };
  }
  draft.id ||= newId();
  store();
  saving = true;
  form.setAttribute("aria-busy", "true");
  // The sheet need not wait for the disk. The form does: until then it holds the only record of the deal.
  if (screen) paintAhead(/** @type {DocumentFragment} */ (screen.cloneNode(true)));
  const failure = await outbox.add(item, draft.id);
  saving = false;
  form.removeAttribute("aria-busy");
  notStored = failure !== null;
  if (notStored) {
    refusal = failure ? { id: item.id, status: 0, text: failure } : null;
    unpaint();
    return draw();
  }
  refusal = null;
  if (item.ahead) {
    draft.saved(item.ahead);
    if (outbox.unstored) draft.setAside = { values, label: item.label };
    showMore(form, false);
  }
  outboxView.expect(item);
  draw({ focus: true });
}

/** @param {import("./outbox.js").Item} item */
function takeBack(item) {
  refusal = outbox.trouble?.id === item.id && outbox.trouble.status === 422 ? outbox.trouble : null;
  if (draft.setAside?.values === item.values) draft.setAside = null;
  if (onSheet) draft.replace(label(), item.values);
  Object.assign(draft, { next: item.next, tookBack: item.fields });
  outbox.takeBack(item);
}

function outboxChanged(elsewhere = false) {
  if (saving) return;
  const [first, second] = outbox.items;
  const status = outbox.trouble?.status;
  // A refused deal returns to its form, unless another is being entered there.
  if (status === 422 && first?.draftKey === draftKey && !second && !(onSheet && draft.begun)) return takeBack(first);
  if (!outbox.chain.length || status === 409 || status === 422) unpaint();
  if (elsewhere && onSheet) reload();
  else drawUnasked();
}

/**
 * @param {import("./outbox.js").Item} item
 * @param {string} html
 */
function settled(item, html) {
  if (html && draft.setAside?.values === item.values) draft.setAside = null;
  if (onSheet && html) showChanges(html);
  if (onSheet || item.draftKey !== draftKey) return;
  keepForVisit("deal", null);
  outbox.changed = () => {};
  void outbox.flush().then(() => replacePage(form.dataset.then ?? url));
}
