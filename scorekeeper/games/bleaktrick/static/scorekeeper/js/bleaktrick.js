// Which steps a round of Bleaktrick takes: one trick of a live round, or all the piles at its end.

import { start } from "./deal-form.js";
import { possibleOwners } from "./bleak-card.js";
import { range } from "./steps.js";

/**
 * @typedef {import("./steps.js").Steps} Steps
 * @typedef {{seats: string[], tricks: number, copies: number, threshold: number}} Hints
 */

/** @param {Steps} steps */
const playedSoFar = (steps) => steps.value("played").split(" ").filter(Boolean);

/** @type {(steps: Steps, hints: Hints) => void} */
function plan(steps, hints) {
  steps.given = { way: "tricks", ...steps.given };
  if (steps.ask("way") === "piles") piles(steps, hints);
  else trick(steps, hints);
}

/** @type {(steps: Steps, hints: Hints) => void} */
function trick(steps, { copies }) {
  const seen = playedSoFar(steps).map((played) => Number(played.split(":")[1]));
  steps.ask("winner");
  steps.ask(
    "value",
    range(1, 10).filter((value) => seen.filter((other) => other === value).length < copies),
  );
}

/** @type {(steps: Steps, hints: Hints) => void} */
function piles(steps, { seats, tricks, copies, threshold }) {
  const cards = /** @type {Record<string, number[]>} */ ({});
  for (const player of seats) {
    const seen = Object.values(cards).flat();
    const mayAdd = (/** @type {number} */ value, /** @type {number[]} */ own) =>
      [...seen, ...own].filter((other) => other === value).length < copies;
    cards[player] = steps.askPile(`pile_${player}`, tricks - seen.length, mayAdd, player === seats.at(-1));
  }
  const owners = possibleOwners(cards, threshold);
  // A round that is being edited may name an owner whom no order of tricks allows. It is not changed unasked.
  const named = steps.value("bleak");
  if (cards[named]?.some((value) => value <= threshold) && !owners.includes(named)) owners.push(named);
  steps.ask("bleak", owners.length ? owners : ["nobody"]);
  steps.ask(
    "last_trick",
    seats.filter((player) => cards[player]?.length),
  );
}

/**
 * A live round goes on as an edit of the same entry; the winner of its last trick deals the next.
 * @type {(steps: Steps, hints: Hints, ticket: {uid: string, stamp: string}) => {fields: Record<string, string>}}
 */
function advance(steps, { tricks }, { uid, stamp }) {
  if (steps.chosen("way") === "piles") return { fields: { dealer: steps.chosen("last_trick") } };
  const played = [...playedSoFar(steps), `${steps.chosen("winner")}:${steps.chosen("value")}`];
  /** @type {Record<string, string>} */
  const goesOn = {
    uid,
    base: stamp,
    dealer: steps.chosen("dealer"),
    note: steps.chosen("note"),
    played: played.join(" "),
  };
  return { fields: played.length === tricks ? { dealer: steps.chosen("winner") } : goesOn };
}

start({ plan, advance, kept: ["way"], savesItself: (name) => name === "value" });
