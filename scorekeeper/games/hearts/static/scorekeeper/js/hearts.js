// Which steps a round of Hearts takes: who took which cards, or the points that people call out.

import { start } from "./deal-form.js";
import { one } from "./dom.js";
import { afterRound } from "./hearts-totals.js";
import { leftOf } from "./steps.js";

/**
 * @typedef {import("./steps.js").Steps} Steps
 * @typedef {object} Hints
 * @property {string[]} seats
 * @property {string[]} spades the fields of the spades that cost points
 * @property {number} hearts how many there are
 * @property {number[]} spots their worths, where each has its own
 * @property {number} total
 * @property {string} miscount the question about points that do not add up, with # for their sum
 * @property {boolean} moons whether the game has them
 * @property {string} shot the words on the key that makes a moon
 * @property {number} [round] its number; a round that has waited since an older release has none
 * @property {string} round_words with # for that number
 * @property {string[]} passes the cycle in words, from this round on
 * @property {number[]} worths those of `spades`
 * @property {import("./hearts-totals.js").Points} [totals] a round that has waited since an older release has none
 * @property {import("./hearts-totals.js").Terms} terms
 * @property {boolean} over
 * @property {string} over_words
 */

/** @type {(steps: Steps, hints: Hints) => void} */
function plan(steps, hints) {
  steps.given = { way: "cards", ...steps.given };
  const calledOut = steps.value("way") === "points";
  // The game screen starts a plain round with no extra line: there a key beside Undo leads to the points.
  if (calledOut || steps.form.dataset.then) steps.ask("way");
  const written = calledOut && steps.offer("miscounted") ? asWritten(steps, hints) : null;
  if (written === "kept") return void (steps.has("jack") && steps.ask("jack"));
  const takers = new Set(written ?? (calledOut ? points(steps, hints) : cards(steps, hints)));
  const sole = takers.size === 1;
  const sun = sole && steps.offer("sun");
  const jack = steps.has("jack") && steps.ask("jack", sun ? [...takers] : hints.seats);
  if (sole && steps.has("moon")) steps.ask("moon");
  if (!(sole && hints.moons))
    steps.offer(
      "no_tricks",
      hints.seats.filter((player) => !takers.has(player) && player !== jack),
    );
}

/**
 * Each of these returns the players who took points.
 * @type {(steps: Steps, hints: Hints) => string[]}
 */
function points(steps, { seats, total }) {
  return seats.filter((player) => {
    const called = steps.askNumber(`points_${player}`, total, player === seats.at(-1));
    total -= called;
    return called > 0;
  });
}

/** @type {(steps: Steps, hints: Hints) => string[] | "kept"} */
function asWritten(steps, { seats, total, miscount = "" }) {
  const called = seats.map((player) => steps.askNumber(`points_${player}`, Math.max(99, total), false));
  const sum = called.reduce((sum, points) => sum + points);
  if (sum === total) return seats.filter((_player, seat) => called[seat]);
  one("legend", steps.field("keep")).textContent = miscount.replace("#", String(sum));
  // A step with one possible answer would answer itself.
  steps.ask("keep", ["yes", "no"]);
  return "kept";
}

/** @type {(steps: Steps, hints: Hints) => string[]} */
function cards(steps, hints) {
  const withSpades = hints.spades.map((name) => steps.ask(name));
  return [...withSpades, ...(hints.spots.length ? spots(steps, hints) : counts(steps, hints, withSpades))];
}

/** @type {(steps: Steps, hints: Hints, withSpades: string[]) => string[]} */
function counts(steps, { seats, hearts, moons, shot }, withSpades) {
  document.documentElement.style.setProperty("--shot-the-moon", JSON.stringify(shot));
  const mayShoot = (/** @type {string} */ player) => moons && withSpades.every((other) => other === player);
  for (const player of seats) steps.flag(`hearts_${player}`, mayShoot(player) ? [String(hearts)] : [], "moon");
  // The queen's taker first: if he has every heart, nobody else needs a tap.
  const taken = steps.askCounts("hearts", [...new Set([...withSpades.slice(0, 1), ...seats])], hearts);
  return seats.filter((player) => taken[player]);
}

/** @type {(steps: Steps, hints: Hints) => string[]} */
function spots(steps, { seats, spots: left }) {
  return seats.filter((player) => {
    if (player === seats.at(-1)) return left.length > 0;
    const name = `spots_${player}`;
    const own = steps.value(name).match(/\d+/g)?.map(Number) ?? [];
    const free = left.filter((worth) => !own.includes(worth));
    one("[data-rest]", steps.field(name)).setAttribute("value", free.join(" "));
    // The key for all the rest holds several worths, and so no number.
    const pile = steps.askPile(name, left.length, (worth) => free.includes(worth) || Number.isNaN(worth), false);
    left = free;
    return pile.length > 0;
  });
}

/** @type {(steps: Steps, hints: Hints, player: string) => number} */
function pointsTaken(steps, { seats, spades, worths, spots }, player) {
  const sum = (/** @type {number[]} */ numbers) => numbers.reduce((sum, number) => sum + number, 0);
  const tapped = (/** @type {string} */ name) => sum(steps.chosen(name).split(" ").map(Number));
  if (steps.value("way") === "points") return tapped(`points_${player}`);
  const inSpades = sum(worths.filter((_worth, at) => steps.chosen(spades[at] ?? "") === player));
  if (!spots.length) return inSpades + tapped(`hearts_${player}`);
  if (player !== seats.at(-1)) return inSpades + tapped(`spots_${player}`);
  return inSpades + sum(spots) - sum(seats.map((other) => tapped(`spots_${other}`)));
}

/** @type {(steps: Steps, hints: Hints) => {fields: Record<string, string>, hints: object}} */
function advance(steps, hints) {
  const { seats, passes, round, totals } = hints;
  const fields = { dealer: leftOf(seats, steps.chosen("dealer"))[0] ?? "" };
  const next = { round: round && round + 1, passes: [...passes.slice(1), ...passes.slice(0, 1)] };
  if (!round || !totals) return { fields, hints: next };
  const after = afterRound(
    { ...hints, round, totals },
    {
      taken: Object.fromEntries(seats.map((player) => [player, pointsTaken(steps, hints, player)])),
      asWritten: Boolean(steps.chosen("keep")),
      moon: steps.chosen("moon"),
      sun: Boolean(steps.chosen("sun")),
      jack: steps.chosen("jack"),
      noTricks: steps.chosen("no_tricks").split(","),
    },
  );
  return { fields, hints: { ...next, totals: after.totals, over: hints.over || after.over } };
}

/** @param {Hints} hints */
const status = ({ passes, round, round_words }) =>
  [passes[0], round && round_words.replace("#", String(round))].filter(Boolean).join(" · ");

/** @param {Steps} steps */
const drawn = (steps) =>
  document.querySelector("[data-call-out]")?.toggleAttribute("hidden", steps.value("way") === "points");

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("[data-call-out]")) one("#deal [name=way][value=points]").click();
});

start({
  plan,
  advance,
  drawn,
  kept: ["way"],
  dependent: { keep: Array.from({ length: 10 }, (_, seat) => `points_p${seat + 1}`) },
  status,
  ending: ({ over, over_words }) => (over ? over_words : ""),
});
