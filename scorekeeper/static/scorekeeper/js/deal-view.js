// The parts of a deal form around its steps: the answers so far, and what the form has to say.

import { all, one } from "./dom.js";

/**
 * @param {HTMLElement} box
 * @param {import("./steps.js").Steps["chips"]} chips
 * @param {string | null} open
 */
export function drawChips(box, chips, open) {
  const drawn = JSON.stringify([chips, open]);
  if (box.dataset.drawn === drawn) return;
  box.dataset.drawn = drawn;
  const made = chips.map(({ name, words, fixed }) => {
    const chip = document.createElement(fixed ? "span" : "button");
    for (const piece of words.split(/([♦♥])/)) {
      chip.append(
        /[♦♥]/.test(piece)
          ? Object.assign(document.createElement("span"), { className: "red", textContent: piece })
          : piece,
      );
    }
    if (!fixed) {
      chip.setAttribute("type", "button");
      chip.setAttribute("aria-expanded", String(name === open));
      chip.dataset.step = name;
    }
    return chip;
  });
  box.replaceChildren(...made);
}

/**
 * Show a notice with these words in its `span`, or hide it.
 * @param {HTMLElement} notice
 * @param {string | null | undefined} words
 */
function say(notice, words) {
  notice.hidden = typeof words !== "string";
  const place = one("span", notice);
  if (place.textContent !== (words ?? "")) place.textContent = words ?? "";
}

/**
 * @param {HTMLElement} form
 * @param {import("./outbox.js").Trouble | null} refusal
 * @param {boolean} notStored
 * @param {string} [dropped] the label of what can be brought back
 */
export function drawTrouble(form, refusal, notStored, dropped) {
  say(one("[data-problem]", form), refusal?.text);
  Object.assign(one("[data-problem] a", form), { href: refusal?.see ?? "", hidden: !refusal?.see });
  one("[data-not-stored]", form).hidden = !notStored;
  say(one("[data-dropped]", form), dropped);
}

/**
 * Those of the game screen alone.
 * @param {HTMLElement} form
 * @param {import("./deal-draft.js").DealDraft} draft
 * @param {{over: boolean, stale: boolean, dropped: boolean, arrived: boolean, coming: string | null}} table
 */
export function drawSheetNotices(form, { begun, notice, setAside }, { over, stale, dropped, arrived, coming }) {
  const ruledOut = notice === "ruled-out";
  form.hidden = over && !begun && !ruledOut && !dropped;
  one("[data-stale]", form).hidden = arrived || !(stale || notice === "moved" || (over && begun));
  one("[data-arrived]", form).hidden = !arrived;
  one("[data-move-on]", form).hidden = !stale;
  one("[data-ruled-out]", form).hidden = !ruledOut;
  say(one("[data-set-aside]", form), begun && setAside?.cleared ? null : setAside?.label);
  say(one("[data-next]", form), coming);
}

/**
 * @param {HTMLElement} form
 * @param {boolean} open
 */
export function showMore(form, open) {
  one(".rare", form).classList.toggle("open", open);
  one("[data-more]", form).setAttribute("aria-expanded", String(open));
  if (open) one(".rare", form).scrollIntoView({ block: "nearest" });
}

/** @param {HTMLElement} form */
export function addKeypads(form) {
  for (const input of all("[data-pile]", HTMLInputElement, form)) {
    const [keypad] = all(`[data-keypad="${input.dataset.pad ?? ""}"]`, HTMLTemplateElement, form);
    input.inputMode = "none";
    if (keypad) input.parentElement?.after(keypad.content.cloneNode(true));
  }
}

/** @param {HTMLElement} step */
export function focusIn(step) {
  const [control] = [":checked", "input:enabled:not([type=text]), button:enabled"].flatMap((selector) =>
    all(selector, HTMLElement, step),
  );
  control?.focus();
}
