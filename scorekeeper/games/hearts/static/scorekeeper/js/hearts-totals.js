// The totals after a round of Hearts, so that a phone with no server can tell that the game is over.

/**
 * @typedef {Record<string, number>} Points by player
 * @typedef {object} Terms the rules that the totals and the end depend on
 * @property {string} moon
 * @property {number} sun
 * @property {number} jack
 * @property {number} no_tricks
 * @property {number} target
 * @property {number | null} rounds
 * @property {boolean} halves
 * @property {boolean} partners
 * @property {boolean} plays_on after a tie
 * @typedef {{seats: string[], total: number, round: number, totals: Points, terms: Terms}} Table
 * @typedef {{taken: Points, asWritten: boolean, moon: string, sun: boolean, jack: string, noTricks: string[]}} Round
 */

/** @type {(table: Table, round: Round) => {totals: Points, over: boolean}} */
export function afterRound(table, { taken, asWritten, moon, sun, jack, noTricks }) {
  const { seats, terms } = table;
  const [shooter, ...others] = seats.filter((player) => taken[player]);
  const jacks = (/** @type {string} */ player) => (player === jack ? terms.jack : 0);
  if (!shooter || others.length || asWritten || terms.moon === "none") {
    const clean = (/** @type {string} */ player) => (noTricks.includes(player) ? terms.no_tricks : 0);
    return adding(table, (player) => (taken[player] ?? 0) + clean(player) + jacks(player));
  }
  const [worth, way] = [sun ? terms.sun : table.total, moon || terms.moon];
  const added = (/** @type {string} */ player) => (player === shooter ? 0 : worth);
  const { totals, over } = adding(table, added);
  const loses = over && totals[shooter] !== Math.min(...Object.values(totals));
  const subtracts = way === "subtract" || (way === "subtract-if-losing" && loses);
  return adding(table, (player) => added(player) - (subtracts ? worth : 0) + jacks(player));
}

/** @type {(table: Table, points: (player: string) => number) => {totals: Points, over: boolean}} */
function adding({ seats, round, totals, terms }, points) {
  const after = seats
    .map((player) => (totals[player] ?? 0) + points(player))
    .map((total) => (terms.halves && total === terms.target ? total / 2 : total));
  const results = after.map((total, seat) => total + (terms.partners ? (after[(seat + 2) % 4] ?? 0) : 0));
  const tied = results.filter((result) => result === Math.min(...results)).length > (terms.partners ? 2 : 1);
  const reached = terms.rounds ? round >= terms.rounds : Math.max(...after) >= terms.target;
  return {
    totals: Object.fromEntries(seats.map((player, seat) => [player, after[seat] ?? 0])),
    over: reached && !(tied && terms.plays_on),
  };
}
