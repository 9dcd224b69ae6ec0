// Shows a deal form one step at a time. A game's `plan` asks its questions in order, and is run again after every tap;
// the first question without an answer is the step on the screen. Nothing here waits for the network, and no answer is
// read from the page.

import { all, one, setControl } from "./dom.js";

class Unanswered extends Error {}

/** @type {(low: number, high: number) => number[]} */
export const range = (low, high) => Array.from({ length: Math.max(0, high - low + 1) }, (_, step) => low + step);

/**
 * Everyone clockwise, from the player's left round to himself.
 * @param {string[]} seats
 * @param {string} player
 */
export function leftOf(seats, player) {
  const after = seats.indexOf(player) + 1;
  return [...seats.slice(after), ...seats.slice(0, after)];
}

/** A player's key and a number's keep their places when they cannot be chosen, so that the thumb finds the others. */
const KEEPS_ITS_PLACE = /^p?\d+$/;

export class Steps {
  /** @type {{name: string, words: string, fixed: boolean}[]} The answers, as they are said above the step. */
  chips = [];
  /** @type {Map<string, string[]>} What each field that this deal needs will send. */
  used = new Map();
  /** @type {string | null} The first step without an answer. */
  open = null;

  /**
   * @param {HTMLElement} form
   * @param {import("./outbox.js").Answers} values the user's answers
   * @param {Record<string, string>} given what the form holds without a tap, such as the dealer
   */
  constructor(form, values, given) {
    this.form = form;
    this.values = values;
    this.given = given;
  }

  /**
   * @param {(steps: Steps, hints: any) => unknown} plan
   * @param {unknown} hints
   */
  run(plan, hints) {
    for (const name of ["dealer", "note"]) this.offer(name);
    try {
      plan(this, hints);
    } catch (signal) {
      if (!(signal instanceof Unanswered)) throw signal;
    }
    for (const field of all("[data-field]", HTMLElement, this.form))
      field.hidden = !this.used.has(field.dataset.field ?? "");
    return this;
  }

  /** @param {string} name */
  has(name) {
    return Boolean(this.form.querySelector(`[data-field="${name}"]`));
  }

  /** @param {string} name */
  field(name) {
    return one(`[data-field="${name}"]`, this.form);
  }

  /**
   * The answer as it was given, whether or not it fits. Several choices are joined by commas.
   * @param {string} name
   */
  value(name) {
    return String(this.values[name] ?? this.given[name] ?? "");
  }

  /**
   * The answer as it will be sent.
   * @param {string} name
   */
  chosen(name) {
    return this.used.get(name)?.join() ?? "";
  }

  /** @param {string} name */
  choices(name) {
    return all("input", HTMLInputElement, this.field(name)).map((input) => input.value);
  }

  /**
   * A step. With only one possible answer it answers itself.
   * @param {string} name
   * @param {(string | number)[]} [possible]
   */
  ask(name, possible = this.choices(name)) {
    const allowed = possible.map(String);
    const answer = allowed.length === 1 ? allowed[0] : allowed.find((choice) => choice === this.value(name));
    this.#show(name, allowed, answer === undefined ? [] : [answer]);
    if (answer === undefined) throw this.#wait(name);
    const words = [this.field(name).dataset.chip, this.#words(name)].filter(Boolean).join(" ");
    this.chips.push({ name, words, fixed: allowed.length === 1 });
    return answer;
  }

  /**
   * Share `total` among `players`; the last count works itself out.
   * @param {string} prefix
   * @param {string[]} players
   * @param {number} total
   * @param {(player: string) => number} [most] what one player can have
   */
  askCounts(prefix, players, total, most = () => total) {
    const counts = /** @type {Record<string, number>} */ ({});
    players.forEach((player, place) => {
      const others = players.slice(place + 1).reduce((sum, later) => sum + most(later), 0);
      const count = Number(
        this.ask(`${prefix}_${player}`, range(Math.max(0, total - others), Math.min(total, most(player)))),
      );
      counts[player] = count;
      total -= count;
    });
    return counts;
  }

  /**
   * A pile of cards, tapped in one by one. It is complete once the user says so, or when it has `room` cards.
   * @param {string} name
   * @param {number} room
   * @param {(value: number, pile: number[]) => boolean} mayAdd
   * @param {boolean} last whether it has to take up all the room
   */
  askPile(name, room, mayAdd, last) {
    const field = this.field(name);
    const cards = this.value(name).match(/\d+/g)?.map(Number).slice(0, room) ?? [];
    this.#show(name, undefined, [cards.join(" ")]);
    for (const key of all("button", HTMLButtonElement, field)) {
      if (key.value === "done") key.disabled = last && cards.length < room;
      else
        key.disabled = key.value === "back" ? !cards.length : cards.length >= room || !mayAdd(Number(key.value), cards);
    }
    if (cards.length < room && (last || !this.values[`${name}:done`])) throw this.#wait(name);
    this.chips.push({ name, words: `${one("input", field).dataset.pile}: ${cards.join(" ") || "—"}`, fixed: !room });
    return cards;
  }

  /**
   * A number, tapped in digit by digit. It is complete once the user says so, or when no further digit fits.
   * @param {string} name
   * @param {number} most
   * @param {boolean} last whether it has to be `most`
   */
  askNumber(name, most, last) {
    const field = this.field(name);
    const fixed = last || !most;
    const typed = /^-?\d+$/.test(this.value(name)) && Number(this.value(name)) <= most ? this.value(name) : "";
    const digits = fixed ? String(most) : typed;
    const fits = (/** @type {string} */ digit) => digits !== "0" && Number(digits + digit) <= most;
    this.#show(name, undefined, [digits]);
    for (const key of all("button", HTMLButtonElement, field))
      key.disabled = /^\d$/.test(key.value) ? !fits(key.value) : !digits;
    if (!digits || (fits("0") && !fixed && !this.values[`${name}:done`])) throw this.#wait(name);
    this.chips.push({ name, words: `${one("input", field).dataset.pile} ${digits}`, fixed });
    return Number(digits);
  }

  /**
   * A choice that is there if wanted, and never a step. Returns its value.
   * @param {string} name
   * @param {string[]} [possible]
   */
  offer(name, possible) {
    if (!this.has(name) || possible?.length === 0) return "";
    const given = [this.values[name] ?? this.given[name] ?? ""].flat();
    // An address hands several choices over as one value.
    const answers = possible ? given.flatMap((answer) => answer.split(",")) : given;
    this.#show(
      name,
      possible,
      answers.filter((answer) => !possible || possible.includes(answer)),
    );
    return this.chosen(name);
  }

  /**
   * Give some choices a look. A barred one is struck through, but can be tapped: the record says what happened.
   * @param {string} name
   * @param {string[]} flagged
   */
  flag(name, flagged, look = "barred") {
    for (const key of all(".key", HTMLElement, this.field(name)))
      key.classList.toggle(look, flagged.includes(key.dataset.value ?? ""));
  }

  /**
   * Say an answer from under "More" among the others, because it changes the score or the seats.
   * @param {string} name
   */
  remark(name) {
    const words = [this.field(name).querySelector("legend")?.textContent, this.#words(name)];
    this.chips.push({ name, words: words.filter(Boolean).join(" "), fixed: true });
  }

  /** @param {string} name */
  #words(name) {
    const inputs = all("input", HTMLInputElement, this.field(name)).filter(({ value }) =>
      this.used.get(name)?.includes(value),
    );
    return inputs.map((input) => input.nextElementSibling?.textContent).join(", ");
  }

  /** @param {string} name */
  #wait(name) {
    this.open = name;
    return new Unanswered();
  }

  /**
   * @param {string} name
   * @param {string[] | undefined} allowed
   * @param {string[]} answers
   */
  #show(name, allowed, answers) {
    this.used.set(name, answers.filter(Boolean));
    for (const input of all("input", HTMLInputElement, this.field(name))) {
      const key = input.closest("label.key");
      if (key instanceof HTMLElement) {
        input.disabled = allowed ? !allowed.includes(input.value) : false;
        key.hidden = input.disabled && !(KEEPS_ITS_PLACE.test(input.value) && !key.closest(".bids"));
      }
      setControl(input, input.type === "text" ? answers.join() : answers.includes(input.value));
    }
  }
}
