// Shows a deal form one step at a time. A game's `plan` asks its questions in order, and is run again after every tap;
// the first question without an answer is the step on the screen. Nothing here waits for the network.

const UNANSWERED = Symbol("unanswered");

export const range = (low, high) => Array.from({ length: Math.max(0, high - low + 1) }, (_, step) => low + step);

/** Everyone clockwise, from the player's left round to himself. */
export function leftOf(seats, player) {
  const after = seats.indexOf(player) + 1;
  return [...seats.slice(after), ...seats.slice(0, after)];
}

export class Steps {
  /** `values` are the user's answers; `given` is what the form holds without a tap, such as the dealer. */
  constructor(form, values, given) {
    Object.assign(this, { form, values, given, chips: [], used: new Set(), open: null });
  }

  run(plan, hints) {
    for (const name of ["dealer", "note"]) this.offer(name);
    try {
      plan(this, hints);
    } catch (signal) {
      if (signal !== UNANSWERED) throw signal;
    }
    for (const field of this.form.querySelectorAll("[data-field]")) {
      field.hidden = !this.used.has(field.dataset.field);
      for (const input of field.querySelectorAll("input")) input.disabled = field.hidden;
    }
    return this;
  }

  field(name) {
    return this.form.querySelector(`[data-field="${name}"]`);
  }

  value(name) {
    return this.values[name] ?? this.given[name];
  }

  choices(name) {
    return [...this.field(name).querySelectorAll("input")].map((input) => input.value);
  }

  /** A step. With only one possible answer it answers itself. */
  ask(name, possible = this.choices(name)) {
    const allowed = possible.map(String);
    const answer = allowed.length === 1 ? allowed[0] : allowed.find((choice) => choice === this.value(name));
    this.show(name, allowed, answer);
    if (answer === undefined) this.wait(name);
    const field = this.field(name);
    const words = field.querySelector(":checked + span").textContent;
    this.chips.push({ name, words: [field.dataset.chip, words].filter(Boolean).join(" "), fixed: allowed.length === 1 });
    return answer;
  }

  /** Share `total` among `players`; the last count works itself out. `most` limits what one player can have. */
  askCounts(prefix, players, total, most = () => total) {
    const counts = {};
    players.forEach((player, place) => {
      const others = players.slice(place + 1).reduce((sum, later) => sum + most(later), 0);
      counts[player] = Number(this.ask(`${prefix}_${player}`, range(Math.max(0, total - others), Math.min(total, most(player)))));
      total -= counts[player];
    });
    return counts;
  }

  /** A pile of cards, tapped in one by one. It is complete once the user says so, or when it has `room` cards. */
  askPile(name, room, mayAdd, last) {
    const field = this.field(name);
    const input = field.querySelector("input");
    const cards = (this.value(name) ?? "").match(/\d+/g)?.map(Number).slice(0, room) ?? [];
    this.used.add(name);
    input.value = cards.join(" ");
    for (const key of field.querySelectorAll("button")) {
      if (key.value === "done") key.disabled = last && cards.length < room;
      else key.disabled = key.value === "back" ? !cards.length : cards.length >= room || !mayAdd(Number(key.value), cards);
    }
    if (cards.length < room && (last || !this.values[`${name}:done`])) this.wait(name);
    this.chips.push({ name, words: `${input.dataset.pile}: ${input.value || "—"}`, fixed: !room });
    return cards;
  }

  /** A choice that is there if wanted, and never a step. Returns its value. */
  offer(name, possible) {
    if (!this.field(name) || possible?.length === 0) return undefined;
    this.show(name, possible, this.value(name));
    return this.value(name);
  }

  /** Give some choices a look. A barred one is struck through, but can be tapped: the record says what happened. */
  flag(name, flagged, look = "barred") {
    for (const key of this.field(name).querySelectorAll(".key")) key.classList.toggle(look, flagged.includes(key.dataset.value));
  }

  /** Say an answer from under "More" among the others, because it changes the score or the seats. */
  remark(name) {
    const field = this.field(name);
    const parts = field.querySelectorAll("legend, :checked + span");
    this.chips.push({ name, words: [...parts].map((part) => part.textContent).join(" "), fixed: true });
  }

  wait(name) {
    this.open = name;
    throw UNANSWERED;
  }

  show(name, allowed, value) {
    this.used.add(name);
    for (const input of this.field(name).querySelectorAll("input")) {
      const key = input.closest(".key");
      if (key) {
        key.hidden = Boolean(allowed) && !allowed.includes(input.value);
        input.checked = !key.hidden && [value ?? ""].flat().includes(input.value);
      } else if (input.type === "checkbox") input.checked = Boolean(value);
      else if (input.value !== (value ?? "")) input.value = value ?? "";
    }
  }
}
