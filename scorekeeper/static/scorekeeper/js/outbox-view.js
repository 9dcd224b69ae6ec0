// What waits in the outbox, shown above the deal form: the deals, or a conflict to settle.

import { all, one } from "./dom.js";
import { copyShown, lastCounted } from "./screen.js";

const SHOW_AFTER = 400; // a save that is confirmed sooner is never shown as waiting

/** @typedef {import("./outbox.js").Item} Item */

/** @param {string} id */
const copyOf = (id) =>
  /** @type {HTMLElement} */ (all(id, HTMLTemplateElement)[0]?.content.firstElementChild?.cloneNode(true));

export class OutboxView {
  #box = one("#outbox");
  #drawn = "";
  #quiet = ""; // the id of the item that was saved a moment ago

  /**
   * @param {import("./outbox.js").Outbox} outbox
   * @param {(item: Item) => (() => void) | null} takingBack how an item would return to the form, if it can
   */
  constructor(outbox, takingBack) {
    this.outbox = outbox;
    this.takingBack = takingBack;
  }

  /** @param {Item} item */
  expect(item) {
    this.#quiet = item.id;
    setTimeout(() => {
      if (this.#quiet === item.id) this.#quiet = "";
      this.draw();
    }, SHOW_AFTER);
  }

  draw() {
    const { trouble } = this.outbox;
    const items = this.outbox.items.filter(
      ({ id }) => (trouble && !copyShown()) || id !== this.#quiet || id === lastCounted(),
    );
    const counted = items.findIndex(({ id }) => id === lastCounted()) + 1;
    const drawn = JSON.stringify([items.map(({ id }) => id), trouble?.text, counted, this.outbox.unstored]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    if (trouble?.status === 409 && items[0]) return this.#ask(items[0], trouble.text);
    const rows = items.map((item, place) => this.#row(item, place ? null : trouble, place === items.length - 1));
    // Behind a refused deal the others wait for it, not for the server.
    if (trouble?.status === 422)
      for (const row of rows.slice(1)) one("[data-cause]", row).hidden = !this.outbox.unstored;
    // What the phone's copy counts is on the sheet, and needs only one line here.
    const summary = trouble?.status ? undefined : rows[counted - 1];
    if (summary) {
      one("[data-label]", summary).textContent = `${this.#box.dataset.counted} ${counted}`;
      one("[data-cause]", summary).hidden = true;
      summary.classList.add("counted");
    }
    this.#box.replaceChildren(...(summary ? rows.slice(counted - 1) : rows));
    this.#box.scrollTop = trouble?.text ? 0 : this.#box.scrollHeight;
  }

  /**
   * @param {Item} item
   * @param {string} html
   */
  #ask(item, html) {
    this.#box.innerHTML = html;
    one("button, a", this.#box).focus({ preventScroll: true });
    // The question about an unseen ruling has no answer that drops the deal.
    this.#box.querySelector("[data-drop]")?.addEventListener("click", (event) => {
      event.preventDefault();
      this.outbox.drop(item);
    });
    for (const form of all("form", HTMLFormElement, this.#box)) {
      form.addEventListener("submit", (event) => {
        event.preventDefault();
        const inputs = all("input:not([name=csrfmiddlewaretoken])", HTMLInputElement, form);
        this.outbox.resend(
          item,
          inputs.map(({ name, value }) => [name, value]),
        );
      });
    }
  }

  /**
   * @param {Item} item
   * @param {import("./outbox.js").Trouble | null} trouble
   * @param {boolean} last
   */
  #row(item, trouble, last) {
    const row = copyOf("#pending");
    one("[data-label]", row).textContent = item.label;
    if (this.outbox.unstored) one("[data-cause]", row).textContent = this.#box.dataset.unstored ?? "";
    if (trouble?.text && trouble.status !== 410)
      Object.assign(one("[data-cause]", row), { textContent: trouble.text, className: "own" });
    Object.assign(one("a", row), { href: trouble?.see ?? "", hidden: !trouble?.see });
    // Taking back any other would change the order of the deals.
    const takeBack = last ? this.takingBack(item) : null;
    Object.assign(one("[data-take-back]", row), { hidden: !takeBack, onclick: takeBack });
    const droppable = !takeBack && (last || trouble?.status === 422);
    Object.assign(one("[data-drop]", row), { hidden: !droppable, onclick: () => this.outbox.drop(item) });
    return row;
  }
}
