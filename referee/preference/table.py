"""A game of Preference, deal by deal."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from referee.entries import Entry
from referee.numbers import Number, exact, for_json
from referee.preference import race, rulings
from referee.preference.all_pass import TALON_CARDS, score_all_pass, takers, talon_is_closed
from referee.preference.bids import MISERE, TRICKS, Bid
from referee.preference.bullet import Bullet, as_given, with_aid
from referee.preference.contract import Play, contract_warnings, read_play, score_contract, score_misere, undertricks
from referee.preference.entries import (
    ENTRY_TYPES,
    Adjustment,
    AllPass,
    Contract,
    Join,
    Leave,
    Misere,
    NewPool,
    Ruling,
    WithoutThree,
)
from referee.preference.in_play import Docket
from referee.preference.reasons import Cannot, Odd, Why
from referee.preference.rules import Rules
from referee.preference.seating import Hands
from referee.preference.settlement import Settlement
from referee.reasons import Impossible, Reason
from referee.table import Account, Agreed, Limit, Line, Outcome, Posting, Table

GIVE_UP_UNDERTRICKS = 3
MOST_IN_PLAY = 100  # in one deal; every line keeps those before it, and the deal form weighs them all


@dataclass(frozen=True, kw_only=True)
class PreferenceTable(Table):
    game = "preference"
    results_are_balances = True
    seat_counts = range(2, 6)
    rules_type = Rules
    entry_types = ENTRY_TYPES

    rules: Rules
    bullet: Bullet
    target: int
    second_deal: bool = False  # in Hussar each deals twice running
    stage: int = 0  # all-passes in the current run, which a failed contract need not end
    string: int = 0  # all-passes straight before this deal
    missed: Mapping[str, int] = field(default_factory=dict)  # of that string, those before a newcomer sat down
    blind_passes: int = 0  # blind all-passes straight before this deal
    earned_bombs: Mapping[str, bytes] = field(default_factory=dict)  # a byte each, since every line keeps its own
    no_bid: frozenset[str] = frozenset()
    no_whist: frozenset[str] = frozenset()
    saw_talon_by_code: tuple[str, ...] = ()
    misdealers: frozenset[str] = frozenset()  # who has had the Code's one warning
    first_to_the_pool: tuple[str, ...] = ()  # kept only where it wins a prize
    at_the_finish: tuple[str, ...] = ()  # who was seated when the rules ended a race; nobody while it is on

    @classmethod
    def start(cls, rules: Rules, players: tuple[str, ...], dealer: str) -> Self:
        bullet = Bullet(dict.fromkeys(players, 0), dict.fromkeys(players, 0))
        return cls(rules=rules, seats=players, dealer=dealer, bullet=bullet, target=rules.pool)

    @cached_property
    def settlement(self) -> Settlement:
        return Settlement(self.bullet, self.seats, self.rules, self.written_down)

    @property
    def results(self) -> Mapping[str, Number]:
        return self.settlement.net

    @property
    def shown_results(self) -> Mapping[str, Number]:
        return self.settlement.rounded

    @property
    def coins(self) -> Mapping[str, int]:
        return self.settlement.coins

    @property
    def currency(self) -> str:
        return self.rules.currency

    @property
    def limits(self) -> dict[str, Limit]:
        if self.rules.ends == "pools":
            return {"pool": Limit(self.target, min(self.bullet.pool[player] for player in self.seats))}
        if self.rules.ends == "total":
            return {"pool": Limit(self.target, exact(self.pools_total, len(self.seats)))}
        if self.rules.ends == "first":
            return {"pool": Limit(self.target, max(self.bullet.pool[player] for player in self._racers))}
        if self.rules.ends == "deals" and self.rules.deals:
            return {"deals": Limit(self.rules.deals, self.deals, in_deals=True)}
        return {}

    @property
    def played_out(self) -> bool:
        """A run of all-passes puts off the end of a race. One that begins after the end does not undo it."""
        put_off = self.rules.ends == "first" and self.stage and not self.at_the_finish
        return not put_off and super().played_out

    @property
    def _racers(self) -> tuple[str, ...]:
        return self.at_the_finish or self.seats

    @property
    def races(self) -> list[race.Prize]:
        """The prizes as they would go to those who now lead."""
        racers, found = self._racers, []
        if whists := self.rules.pool_race:
            found.append((Account.POOL, whists, self.first_to_the_pool or race.highest(self.bullet.pool, racers)))
        if whists := self.rules.mountain_race:
            found.append((Account.MOUNTAIN, whists, race.lowest(self.bullet.mountain, racers)))
        return [
            race.Prize(account, whists, leaders, tuple(player for player in racers if player not in leaders))
            for account, whists, leaders in found
        ]

    @property
    def prizes(self) -> list[race.Prize]:
        """Those that stand on the sheet."""
        return [prize for prize in self.races if prize.payers] if self.at_the_finish else []

    @property
    def minutes(self) -> int | None:
        return self.rules.minutes if self.rules.ends == "time" else None

    @property
    def deals_left(self) -> int | None:
        """In a game of a fixed number of deals."""
        return max(0, self.rules.deals - self.deals) if self.rules.ends == "deals" and self.rules.deals else None

    @property
    def pools_total(self) -> Number:
        return sum(self.bullet.pool[player] for player in self.seats)

    @property
    def pools_due(self) -> int:
        return self.target * len(self.seats)

    @property
    def hands(self) -> Hands:
        clockwise = self.left_of(self.dealer)
        if len(clockwise) == 5 and self.rules.five_seats == "code":
            return Hands((*clockwise[:2], self.right_of(self.dealer)), self.dealer)
        return Hands(clockwise[:3], self.dealer)

    @property
    def rulings_in_play(self) -> list[Ruling]:
        return [entry for entry in self.in_play if isinstance(entry, Ruling)]

    @property
    def owes_all_tricks(self) -> str | None:
        """Who takes all ten tricks if this deal is passed out: by the Code, he who saw a talon that stays closed."""
        if not talon_is_closed(self.hands, self.rules):
            return None
        return next((player for player in self.saw_talon_by_code if player in self.hands.players), None)

    @property
    def all_pass_price(self) -> int:
        return self.rules.all_pass_price(self.stage)

    @property
    def lowest_level(self) -> int:
        return self.rules.lowest_level(self.stage)

    def bombs(self, player: str) -> tuple[int, ...]:
        """The player's multipliers, in the order of use, with the one that the current string of all-passes earns."""
        return tuple(self._bombs(player))

    def _bombs(self, player: str) -> bytes:
        played = self.string - self.missed.get(player, 0) if self.rules.bomb_order == "merged" else 0
        newest = (2 ** min(played, 3),) if self.rules.bombs and played else ()
        return self.earned_bombs.get(player, b"") + bytes(newest)

    def cost_if_it_stands(self, declarer: str, bid: Bid, tricks: int) -> rulings.Cost:
        """What playing `bid` out against one whister would cost this declarer, on his bomb if he has one."""
        return rulings.cost_if_it_stands(bid, tricks, self.rules, len(self.seats), self._bomb(declarer))

    def price_of_giving_up(self, declarer: str, bid: Bid) -> Number:
        """What "without three" would write to this declarer's mountain."""
        return GIVE_UP_UNDERTRICKS * self.rules.undertrick_price(bid) * self._bomb(declarer)

    def summary(self) -> dict[str, Any]:
        bullet, settlement = self.bullet, self.settlement
        summary = super().summary() | {
            "pool": {player: for_json(pool) for player, pool in bullet.pool.items()},
            "mountain": {player: for_json(mountain) for player, mountain in bullet.mountain.items()},
            "whists": {
                player: {on: for_json(bullet.whists_on(player, on)) for on in bullet.players if on != player}
                for player in bullet.players
            },
            "net": {player: for_json(net) for player, net in settlement.net.items()},
            "net_rounded": settlement.rounded,
        }
        if self.rules.stake is not None:
            payments = settlement.payments if self.rules.stake else []
            summary["payments"] = [
                {"from": payer, "to": payee, "amount": str(amount)} for payer, payee, amount in payments
            ]
        return summary

    def dealt_by(self, dealer: str) -> Self:
        return self if dealer == self.dealer else replace(super().dealt_by(dealer), second_deal=False)

    def next_deal(self, all_pass: bool = False) -> Self:
        """The table once the cards are gathered: the deal moves on, and nobody is barred any more."""
        dealer, second_deal = self.dealer, self.second_deal
        if not all_pass or self.rules.deal_moves_in_all_pass:
            second_deal = len(self.seats) == 2 and not second_deal
            dealer = dealer if second_deal else self.left_of(dealer)[0]
        return replace(
            self._gathered(), dealer=dealer, second_deal=second_deal, last_dealer=self.dealer, deals=self.deals + 1
        )

    def _gathered(self) -> Self:
        if not (self.no_bid or self.in_play):
            return self
        return replace(self, no_bid=frozenset(), no_whist=frozenset(), saw_talon_by_code=(), in_play=())

    def docket(self) -> Docket:
        return Docket(self.rulings_in_play, self.rules)

    def play(self, entry: Contract) -> Play:
        """The contract as it counts after the rulings in play."""
        return self.docket().contract(read_play(entry, self.hands))

    def counted_tricks(self, declarer: str, whister: str, taken: int) -> int:
        """The tricks that a contract is judged by after the rulings in play; none if it fails whatever he took."""
        entry = Contract(declarer=declarer, bid=Bid(TRICKS), defence={whister: "whist"}, tricks={declarer: taken})
        play = self.play(entry)
        return 0 if play.wrong_count else TRICKS - play.undertricks

    def stop(self) -> Outcome:
        return Outcome(replace(self, stopped=True), warnings=self.docket().unscored())

    def without_prizes(self) -> Self:
        if not self.at_the_finish:
            return self
        return replace(self, bullet=self.bullet.added(race.changed_prizes(self.prizes, ())), at_the_finish=())

    def write(self, entry: Entry) -> Line:
        """Whatever entry ends a race also writes its prizes."""
        line = super().write(entry)
        if self.rules.ends != "first" and not self.rules.mountain_race:
            return line
        assert isinstance(line.table, PreferenceTable)
        after = line.table._with_races_judged(line.postings)
        postings = tuple(race.changed_prizes(self.prizes, after.prizes))
        after = replace(after, bullet=after.bullet.added(postings))
        return replace(line, postings=line.postings + postings, table=after)

    def _with_races_judged(self, postings: Iterable[Posting]) -> Self:
        over = self.played_out and (self.at_the_finish or not self.stopped)
        after = replace(self, at_the_finish=self._racers if over else ())
        if not self.rules.pool_race:
            return after
        home = [player for player in after._racers if self.bullet.pool[player] >= self.target]
        first = tuple(player for player in self.first_to_the_pool if player in home)
        return replace(
            after, first_to_the_pool=first or race.highest(race.without_aid(self.bullet.pool, postings), home)
        )

    def score(self, entry: Entry) -> Outcome:
        match entry:
            case Contract() | WithoutThree() | Misere():
                return self._game(entry)
            case AllPass():
                return self._all_pass(entry)
            case Ruling():
                return self._ruling(entry)
            case Join():
                return self._join(entry)
            case Leave():
                return self._leave(entry.player)
            case NewPool():
                return Outcome(replace(self, target=entry.pool))
        assert isinstance(entry, Adjustment)
        return self._posted(as_given(entry, Agreed.ADJUSTMENT()))

    def _game(self, entry: Contract | WithoutThree | Misere) -> Outcome:
        self.check_seated([entry.declarer])
        self.hands.check_playing([entry.declarer])
        warnings, docket = list(self._bid_warnings(entry)), self.docket()
        bid = MISERE if isinstance(entry, Misere) else entry.bid
        opponents, unwhisted = self.hands.defenders(entry.declarer), False
        if isinstance(entry, Contract):
            self.check_seated([*entry.defence, *entry.tricks])
            play = docket.contract(read_play(entry, self.hands))
            postings, made = list(score_contract(play, self.rules)), play.made
            opponents, unwhisted = (*opponents, *play.whisters), not play.played
            warnings += contract_warnings(play, self.rules)
            warnings += [Odd.BARRED_FROM_WHISTING(player=player) for player in play.whisters if player in self.no_whist]
        elif isinstance(entry, Misere):
            added = docket.misere(entry, self.hands)
            postings, made = list(score_misere(entry, self.hands, self.rules, added)), not entry.tricks + added
        else:
            postings, made = [undertricks(entry.declarer, bid, GIVE_UP_UNDERTRICKS, self.rules, Why.GAVE_UP)], False
        postings += docket.wrong_counts(entry.declarer, bid, opponents)
        postings = self._for_the_sheet(postings, blind=2 if entry.blind else 1, bomb=self._bomb(entry.declarer))
        return self._after_game(entry.declarer, bid, made, unwhisted)._posted(postings, warnings, docket)

    def _bid_warnings(self, entry: Contract | WithoutThree | Misere) -> Iterator[Reason]:
        if entry.declarer in self.no_bid:
            yield Odd.BARRED_FROM_BIDDING(player=entry.declarer)
        if not isinstance(entry, Misere) and entry.bid.level < self.lowest_level:
            yield Odd.BELOW_THE_EXIT(bid=entry.bid, level=self.lowest_level)
        if entry.blind and not self.rules.blind:
            yield Odd.NO_BLIND_PLAY()
        if isinstance(entry, WithoutThree) and not self.rules.without_three:
            yield Odd.NO_WITHOUT_THREE()

    def _bomb(self, declarer: str) -> int:
        return next(iter(self._bombs(declarer)), 1)

    def _after_game(self, declarer: str, bid: Bid, made: bool, unwhisted: bool = False) -> Self:
        bombs = {player: self._bombs(player) for player in self.seats}
        if made:
            bombs[declarer] = bombs[declarer][1:]
        stage = 0 if self.rules.ends_run(made=made, misere=bid.is_misere, unwhisted=unwhisted) else self.stage
        return replace(self.next_deal(), stage=stage, string=0, missed={}, blind_passes=0, earned_bombs=bombs)

    def _all_pass(self, entry: AllPass) -> Outcome:
        self.check_seated([*entry.tricks, *entry.open_pass])
        docket = self.docket()
        added = docket.all_pass(takers(self.hands, self.rules))
        postings = score_all_pass(entry, self.hands, self.rules, self.stage, len(self.seats), added)
        factor = self.rules.blind_pass_factor(self.blind_passes) if entry.blind else 1
        written = self._for_the_sheet(postings, blind=factor)
        bombs = dict(self.earned_bombs)
        if entry.blind and self.rules.bombs_by_code:
            earners = [player for player in self.seats if player not in entry.open_pass]
            bombs |= {player: self._bombs(player) + bytes([factor]) for player in earners}
        after = replace(
            self.next_deal(all_pass=True),
            stage=self.stage + 1,
            string=self.string + 1,
            blind_passes=self.blind_passes + 1 if entry.blind else 0,
            earned_bombs=bombs,
        )
        return after._posted(written, self._all_pass_warnings(entry), docket)

    def _all_pass_warnings(self, entry: AllPass) -> Iterator[Reason]:
        if player := self.owes_all_tricks:
            if entry.tricks.get(player, 0) < TRICKS:
                yield Odd.OWES_ALL_TRICKS(player=player)
        else:
            for player in takers(self.hands, self.rules):
                if player in self.no_whist and entry.tricks.get(player, 0) < TALON_CARDS:
                    yield Odd.OWES_FIRST_TRICKS(player=player)
        if entry.blind and not self.rules.blind:
            yield Odd.NO_BLIND_PLAY()

    def _ruling(self, entry: Ruling) -> Outcome:
        self.check_seated([entry.offender, *entry.injured])
        postings = list(rulings.score_ruling(entry, self.rules, len(self.seats)))
        docket = self.docket()
        if entry.bid and entry.is_forfeit:
            postings += docket.forfeit(entry.offender, entry.bid, self.hands)
            postings = self._for_the_sheet(postings, bomb=self._bomb(entry.offender))
            after = self._after_game(entry.offender, entry.bid, made=False)
        elif entry.ends_deal:
            after = self.next_deal()
        elif entry.infraction == "misdeal":
            after = self._after_misdeal(entry)
        else:
            return self._deal_goes_on(entry)._posted([*postings, *rulings.table_price(entry)])
        return after._posted([*postings, *rulings.table_price(entry)], docket=docket)

    def _after_misdeal(self, entry: Ruling) -> Self:
        after = replace(self._gathered(), misdealers=self.misdealers | {entry.offender})
        return after.dealt_by(self.left_of(self.dealer)[0]) if entry.deal_passes else after

    def _deal_goes_on(self, entry: Ruling) -> Self:
        if entry.in_play and len(self.in_play) >= MOST_IN_PLAY:
            raise Impossible(Cannot.TOO_MANY_IN_PLAY(most=MOST_IN_PLAY))
        after = replace(self, in_play=(*self.in_play, entry)) if entry.in_play else self
        if entry.infraction in ("looked-at-talon", "took-talon"):
            after = replace(after, no_bid=self.no_bid | {entry.offender})
        if entry.infraction == "looked-at-talon":
            after = replace(after, no_whist=self.no_whist | {entry.offender})
            if (entry.by or self.rules.penalties) == "code" and entry.offender not in self.saw_talon_by_code:
                after = replace(after, saw_talon_by_code=(*self.saw_talon_by_code, entry.offender))
        return after

    def _join(self, entry: Join) -> Outcome:
        player, seat = entry.player, self.seat(entry)
        bullet = self.bullet.with_player(player, left_of=seat.neighbour)
        pool = exact(sum(bullet.pool[other] for other in self.seats), len(self.seats))
        mountain = exact(sum(bullet.mountain[other] for other in self.seats), len(self.seats))
        # The averages are rounded against him.
        postings = [
            Posting(player, Account.POOL, math.floor(pool) - bullet.pool[player], Why.AVERAGE_POOL(average=pool)),
            Posting(
                player,
                Account.MOUNTAIN,
                math.ceil(mountain) - bullet.mountain[player],
                Why.AVERAGE_MOUNTAIN(average=mountain),
            ),
        ]
        if self.settlement.shares != len(self.seats):
            # An undivided Hussar mountain is about to be divided; the difference is kept as whists.
            divided = Settlement(self.bullet, self.seats, self.rules.model_copy(update={"hussar_divided": True}))
            postings += self._keep_results(divided, self.seats[:1], self.seats[1])
        missed = {**self.missed, player: self.string}
        after = replace(self, bullet=bullet, seats=seat.seats, dealer=player, second_deal=False, missed=missed)
        return after._posted(postings, seat.warnings)

    def _leave(self, player: str) -> Outcome:
        after = self.without(player)
        return after._posted(self._keep_results(after.settlement, after.seats, player))

    def _keep_results(self, changed: Settlement, players: Iterable[str], through: str) -> Iterator[Posting]:
        """Whists between each of `players` and `through` that bring `changed` back to the present results."""
        for player in players:
            lost = exact(self.results[player] - changed.net[player])
            writer, on = (player, through) if lost > 0 else (through, player)
            yield Posting(writer, Account.WHISTS, lost if lost > 0 else -lost, Why.RESULTS_KEPT(), on)

    def _for_the_sheet(self, postings: Iterable[Posting], blind: int = 1, bomb: int = 1) -> list[Posting]:
        """A deal's postings after blind play, bombs and aid."""
        for factor, why in ((blind, Why.BLIND), (bomb, Why.BOMB)):
            if factor > 1:
                postings = [
                    posting._replace(amount=posting.amount * factor, reason=why(reason=posting.reason, factor=factor))
                    for posting in postings
                ]
        if not self.rules.aid:
            return list(postings)
        return with_aid(postings, self.bullet, self.target, self.left_of(self.dealer), self.rules)

    def _posted(
        self, postings: Iterable[Posting], warnings: Iterable[Reason] = (), docket: Docket | None = None
    ) -> Outcome:
        """`docket` is given when the entry closes the deal that the rulings in play were waiting for."""
        written, odd = [], list(warnings)
        if docket:
            odd += [*docket.warnings, *docket.unscored()]
        for posting in postings:
            self.check_seated(player for player in (posting.player, posting.on) if player not in self.bullet.pool)
            # A game won with a closed pool writes nothing there, but its line still has to say so.
            if posting.amount or posting.reason.code is Why.OWN_POOL_CLOSED:
                written.append(posting)
                if not posting.on and posting.player not in self.seats:
                    odd.append(Odd.HAS_LEFT(player=posting.player))
        return Outcome(replace(self, bullet=self.bullet.added(written)), written, odd, docket.remarks if docket else ())
