// Which steps a Preference deal takes. Only what is possible is decided here; every score comes from the server.
// Whatever this has to know of the rules without a server, a test compares with the referee over random games.

import { start } from "./deal-form.js";
import { all, one } from "./dom.js";
import { leftOf, range } from "./steps.js";

const TRICKS = 10;
const TALON_CARDS = 2;
const UNPLAYED = /^(none|half|without-three)/;

/**
 * @typedef {import("./steps.js").Steps} Steps
 * @typedef {object} Hints
 * @property {string[]} seats
 * @property {Record<string, string[]>} hands by dealer: who holds cards, from first hand on
 * @property {boolean} secondDeal
 * @property {string} talonWords said of a dealer who sits out an all-pass
 * @property {number} stage all-passes in the current run
 * @property {{level: number, words: string}[]} stages the lowest level at each stage; the last repeats
 * @property {string[]} endsRun the outcomes that end a run of all-passes
 * @property {Record<string, Ruled>} ruled by dealer; empty if nothing was ruled in this deal
 * @property {string[]} noBid
 * @property {string[]} noWhist
 * @property {string[]} mustWhist
 * @property {Record<string, any>} rules
 * @typedef {Hints & {playing: string[], idleDealer: string | null, anything: string, blind: string, settled?: Ruled}} Table
 *
 * @typedef {object} Ruled What the rulings of the deal being played have settled.
 * @property {{who: string, bid: string} | null} refusal a declarer who has taken no trick
 * @property {string | null} takesAll who has all ten tricks of an all-pass
 * @property {Record<string, Declarer>} declarers
 *
 * @typedef {object} Declarer What the rulings mean for a player if he is the declarer.
 * @property {number[]} counted the tricks that he is judged by, for each number that he took
 * @property {number[]} countedIfDealerWhists
 * @property {boolean} lookedAtDiscard
 * @property {boolean} wrongCount
 * @property {boolean} misereCaught
 */

/** @param {string} bid */
const levelOf = (bid) => parseInt(bid, 10);

/** @param {Hints} hints */
const stageOf = ({ stages, stage }) => stages[Math.min(stage, stages.length - 1)] ?? { level: 0, words: "" };

/** @type {(steps: Steps, hints: Hints) => void} */
function plan(steps, hints) {
  const dealer = steps.value("dealer");
  const playing = hints.hands[dealer] ?? hints.seats;
  const anything = steps.offer("irregular");
  steps.flag("who", hints.noBid);
  const settled = anything ? undefined : hints.ruled[dealer];
  const who = steps.ask("who", settled?.refusal ? [settled.refusal.who] : [...playing, "all-pass"]);
  // Changing a blind bid to misère cancels the doubling.
  const changed = who !== "all-pass" && steps.value("bid") === "misere" && levelOf(steps.value("lowest"));
  const blind = changed ? steps.value("blind") : steps.offer("blind");
  const table = { ...hints, playing, idleDealer: playing.includes(dealer) ? null : dealer, anything, blind, settled };
  for (const player of hints.seats)
    one("legend", steps.field(`tricks_${player}`)).dataset.aside = player === table.idleDealer ? hints.talonWords : "";
  if (who === "all-pass") return allPass(steps, table);
  const refused = settled?.refusal?.bid ?? "";
  const bid = steps.ask("bid", steps.choices("bid").includes(refused) ? [refused] : bids(steps, table));
  return bid === "misere" ? misere(steps, table) : contract(steps, table, who, bid);
}

/** @type {(steps: Steps, table: Table) => void} */
function allPass(steps, { seats, playing, idleDealer, rules, blind, settled }) {
  if (blind) steps.offer("open_pass", playing);
  // In the order of the standings, whoever dealt.
  const takers = seats.filter(
    (player) => playing.includes(player) || (player === idleDealer && rules.all_pass === "mountain"),
  );
  const most = (/** @type {string} */ player) => {
    if (settled?.takesAll) return player === settled.takesAll ? TRICKS : 0;
    return player === idleDealer ? TALON_CARDS : TRICKS;
  };
  steps.askCounts("tricks", takers, TRICKS, most);
}

/** @type {(steps: Steps, table: Table) => string[]} */
function bids(steps, table) {
  const choices = steps.choices("bid");
  if (table.anything) return choices;
  // After an auction nothing below the winning bid can be named, and misère stands between eight and nine.
  const won = steps.value("lowest");
  const lowest = choices.indexOf(won === "misere" ? "9S" : won);
  const mayMisere = !won || won === "misere" || (table.blind && levelOf(won) < 9);
  return choices.filter((bid, place) =>
    bid === "misere" ? mayMisere : place >= lowest && levelOf(bid) >= stageOf(table).level,
  );
}

/** @type {(steps: Steps, table: Table) => void} */
function misere(steps, { idleDealer }) {
  steps.offer("no_talon");
  if (idleDealer) steps.offer("shared");
  steps.ask("taken");
}

/** @type {(steps: Steps, hints: Hints) => Declarer | undefined} */
const ruledOnDeclarer = (steps, { ruled }) => ruled[steps.chosen("dealer")]?.declarers[steps.chosen("who")];

/** @type {(steps: Steps, hints: Hints) => boolean} */
function fails(steps, hints) {
  const ruled = ruledOnDeclarer(steps, hints);
  const taken = Number(steps.chosen("taken"));
  const counted =
    (steps.chosen("defence") === "dealer" ? ruled?.countedIfDealerWhists : ruled?.counted)?.[taken] ?? taken;
  const lost = steps.chosen("looked_at_discard") && !ruled?.lookedAtDiscard ? 1 : 0;
  return counted - lost < levelOf(steps.chosen("bid"));
}

/** @type {(steps: Steps, table: Table, declarer: string, bid: string) => void} */
function contract(steps, table, declarer, bid) {
  const defenders = leftOf(table.playing, declarer).slice(0, -1);
  const whists = (/** @type {string} */ player) =>
    defenders.includes(player)
      ? [`whist:${player}`, `returned:${player}`, "both"]
      : player === table.idleDealer
        ? ["dealer"]
        : [];
  steps.flag("defence", table.noWhist.flatMap(whists));
  const refused = Boolean(table.settled?.refusal);
  const possible = defences(table, defenders, bid).filter((defence) => !(refused && UNPLAYED.test(defence)));
  const [call, whister] = steps.ask("defence", possible).split(":");
  if (call === "without-three") return;
  steps.offer("talon");
  if (call === "none" || call === "half") return;
  if (steps.offer("looked_at_discard")) steps.remark("looked_at_discard");
  const alone = (call === "whist" || call === "returned") && steps.offer("alone");
  const taken = Number(refused ? steps.ask("taken", [0]) : steps.ask("taken"));
  if (call === "both" || (call === "checked" && taken < TRICKS)) steps.askCounts("tricks", defenders, TRICKS - taken);
  else if (alone) steps.ask(`tricks_${whister}`, range(0, TRICKS - taken));
}

/** @type {(table: Table, defenders: string[], bid: string) => string[]} */
function defences({ rules, mustWhist, idleDealer, blind, anything }, defenders, bid) {
  const level = levelOf(bid);
  const lone = defenders.map((player) => `whist:${player}`);
  const everyone = defenders.length === 2 ? ["both"] : lone;
  const giveUp = rules.without_three || anything ? ["without-three"] : [];
  if (!anything && level === TRICKS && rules.ten === "checked") return ["checked", ...giveUp];
  if (!anything && (mustWhist.includes(bid) || (blind && level === 6))) return [...everyone, ...giveUp];
  const halves = anything ? defenders : rules.half_whist && level <= 7 ? defenders.slice(-1) : [];
  return [
    ...new Set([...lone, ...everyone]),
    "none",
    ...halves.map((player) => `half:${player}`),
    // Whoever passed before a half-whist may whist after all.
    ...halves.flatMap((half) => defenders.filter((player) => player !== half).map((player) => `returned:${player}`)),
    ...(idleDealer ? ["dealer"] : []),
    ...(anything && level === TRICKS ? ["checked"] : []),
    ...giveUp,
  ];
}

/** @type {(steps: Steps, hints: Hints) => string} */
function outcome(steps, hints) {
  const [call] = steps.chosen("defence").split(":");
  const ruled = ruledOnDeclarer(steps, hints);
  if (steps.chosen("bid") === "misere")
    return steps.chosen("taken") === "0" && !ruled?.misereCaught ? "misere-made" : "misere-failed";
  if (call === "none" || call === "half") return ruled?.wrongCount ? "unwhisted-failed" : "unwhisted";
  return call === "without-three" || fails(steps, hints) ? "failed" : "made";
}

/** @type {(steps: Steps, hints: Hints) => {fields: Record<string, string>, hints: Partial<Hints>}} */
function advance(steps, hints) {
  const dealer = steps.chosen("dealer");
  const allPassed = steps.chosen("who") === "all-pass";
  const stage = allPassed ? hints.stage + 1 : hints.endsRun.includes(outcome(steps, hints)) ? 0 : hints.stage;
  // A dealer named by hand begins his two deals anew.
  const secondDeal = hints.secondDeal && dealer === steps.given.dealer;
  const next = { noBid: [], noWhist: [], ruled: {}, stage };
  if (allPassed && !hints.rules.deal_moves_in_all_pass) return { fields: { dealer }, hints: { ...next, secondDeal } };
  const again = hints.seats.length === 2 && !secondDeal;
  return {
    fields: { dealer: again ? dealer : (leftOf(hints.seats, dealer)[0] ?? "") },
    hints: { ...next, secondDeal: again },
  };
}

/**
 * While the cards are being played, link to the claim referee and the misère notes with this deal filled in.
 * @type {(steps: Steps, onSheet: boolean) => void}
 */
function drawn(steps, onSheet) {
  const deal = Object.fromEntries(["dealer", "who", "bid"].map((name) => [name, steps.chosen(name)]));
  steps.form.querySelector("[data-aids]")?.toggleAttribute("hidden", steps.open !== "taken" || !onSheet);
  for (const link of all("[data-aids] a", HTMLAnchorElement, steps.form)) {
    link.search = String(new URLSearchParams(deal));
    link.hidden = "misere" in link.dataset && deal.bid !== "misere";
  }
}

// A position belongs to one declarer and contract, and the auction's lowest bid to its winner.
start({
  plan,
  advance,
  drawn,
  status: (hints) => stageOf(hints).words,
  dependent: { position: ["who", "bid", "dealer"], lowest: ["who"] },
});
