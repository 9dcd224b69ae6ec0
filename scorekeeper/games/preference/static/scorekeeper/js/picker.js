// Dealing the 32 cards into piles by taps, with no help from the network.

/** So that a reload, or Back from the answer, brings the cards back. */
export function keepInAddress(form) {
  const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  try {
    history.replaceState(null, "", `${form.dataset.address}?${query}`);
  } catch {
    // Safari limits how often an address may change; the next tap catches up.
  }
}

/**
 * `piles` maps each pile's name to its cards. `room(name)` says how many it should hold, `next(from)` which pile to
 * fill after that one, and `deduce()` may place cards that no longer need a tap. `changed()` hears of every change.
 */
export class Picker {
  constructor(root, piles, { room, next, deduce = () => {}, changed }) {
    Object.assign(this, { root, room, next, deduce, changed, history: [] });
    this.keys = [...root.querySelectorAll(".playing-card")];
    this.tabs = new Map([...root.querySelectorAll(".pile")].map((tab) => [tab.dataset.pileName, tab]));
    this.piles = {};
    // What comes from an address or from storage may hold anything.
    for (const name of this.tabs.keys()) {
      const free = this.free();
      this.piles[name] = [...new Set(piles[name])].filter((card) => free.includes(card));
    }
    root.addEventListener("click", ({ target }) => {
      const button = target.closest("button");
      if (button?.dataset.pileName) this.open(button.dataset.pileName);
      else if (button) this.tap(button.value);
    });
  }

  owner = (card) => Object.keys(this.piles).find((name) => this.piles[name].includes(card));
  free = () => this.keys.map((key) => key.value).filter((card) => !this.owner(card));
  lacks = (name) => this.room(name) - this.piles[name].length;

  open(name) {
    this.active = name;
    this.draw();
  }

  /** A tap takes a card out of the open pile, or else puts it there. Two taps thus swap two cards of a full deal. */
  tap(card) {
    const owner = this.owner(card);
    const puts = this.active && owner !== this.active && this.lacks(this.active) > 0;
    if (!owner && !puts) return;
    this.remember();
    if (owner) this.piles[owner] = this.piles[owner].filter((held) => held !== card);
    if (!puts) return this.open(owner);
    this.piles[this.active].push(card);
    this.deduce();
    this.open(this.lacks(this.active) > 0 ? this.active : this.next(this.active));
  }

  remember() {
    this.history.push(structuredClone({ piles: this.piles, active: this.active }));
  }

  undo() {
    Object.assign(this, this.history.pop());
    this.draw();
  }

  clear() {
    this.remember();
    for (const name of this.tabs.keys()) this.piles[name] = [];
    this.open(this.next());
  }

  draw() {
    for (const key of this.keys) {
      const owner = this.owner(key.value);
      const tab = this.tabs.get(owner);
      key.dataset.mark = tab?.dataset.mark ?? "";
      key.setAttribute("aria-pressed", Boolean(owner) && owner === this.active);
      key.setAttribute(
        "aria-label",
        tab ? `${key.dataset.name}, ${tab.querySelector("b").textContent}` : key.dataset.name,
      );
    }
    for (const [name, tab] of this.tabs) {
      tab.setAttribute("aria-pressed", name === this.active);
      tab.classList.toggle("over", this.lacks(name) < 0);
      tab.querySelector(".count").textContent = `${this.piles[name].length}/${this.room(name)}`;
      tab.querySelector(".held").replaceChildren(...(name.startsWith("hand") ? this.suits(name) : this.faces(name)));
    }
    const line = this.root.querySelector("[data-prompt-line]");
    const prompt = this.tabs.get(this.active)?.dataset.prompt ?? line.dataset.done;
    if (line.textContent !== prompt) line.textContent = prompt;
    this.changed();
  }

  /** A hand as four lines: the suit's sign, then its ranks from the top down. */
  suits(name) {
    return [...this.root.querySelectorAll(".suit")].map(({ children }) => {
      const ranks = [...children]
        .filter((key) => this.piles[name].includes(key.value))
        .map((key) => key.dataset.name.slice(0, -1));
      const line = document.createElement("span");
      line.append(children[0].querySelector(".face").lastChild.cloneNode(true), ` ${ranks.reverse().join(" ")}`);
      return line;
    });
  }

  faces(name) {
    return this.piles[name].map((card) =>
      this.keys
        .find((key) => key.value === card)
        .querySelector(".face")
        .cloneNode(true),
    );
  }
}
