"""A Preference auction tap by tap, and single questions on a bid."""

from itertools import groupby
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from referee.preference.bidding import AllPassed, Auction, Won
from referee.preference.calls import CALLS, HERE, PASS, Call
from referee.preference.table import PreferenceTable
from scorekeeper.access import Link
from scorekeeper.entering import placing
from scorekeeper.games.preference.auction.forms import AuctionForm, QuestionsForm
from scorekeeper.games.preference.auction.wording import call_label, call_words, say_barred
from scorekeeper.wording import fill


class Key(NamedTuple):
    value: str
    label: str

    @classmethod
    def of(cls, call: Call) -> "Key":
        return cls(str(call), call_label(call))


def _table(link: Link | None) -> PreferenceTable | None:
    table = link.scored.table if link else None
    return table if isinstance(table, PreferenceTable) else None


def _keys(auction: Auction) -> dict[str, Any]:
    """Pass, "here" and the next step keep their places under the thumb; rarer calls stand above them."""
    allowed = auction.allowed
    ladder = [call for call in allowed if call.level and not call.no_talon]
    open_bids = [call for call in ladder if not call.blind]
    blind_jumps = [call for call in ladder if call.blind][1:]
    placed = {PASS, HERE, *open_bids, *blind_jumps}
    return {
        "may_hold": HERE in allowed,
        "step": Key.of(open_bids[0]) if open_bids else None,
        "jumps": [Key.of(call) for call in open_bids[1:]],
        "blind_jumps": [Key.of(call) for call in blind_jumps],
        "others": [Key.of(call) for call in allowed if call not in placed],
    }


def _rounds(auction: Auction) -> list[list[str]]:
    """The calls in rows, with a column for each bidder. The cell of the player to speak holds a question mark."""
    cells = [(player, call_label(call)) for player, call in auction.said]
    rows: list[list[str]] = []
    last = len(auction.bidders)
    for player, label in [*cells, (auction.turn, "?")] if auction.turn else cells:
        column = auction.bidders.index(player)
        if column <= last:
            rows.append([""] * len(auction.bidders))
        rows[-1][column], last = label, column
    return rows


def _span(calls: list[Call]) -> str:
    if len(calls) > 2:
        return fill(_("{first} to {last}"), first=call_label(calls[0]), last=call_words(calls[-1]))
    return ", ".join([call_label(calls[0]), *map(call_words, calls[1:])])


def _barred(auction: Auction) -> list[tuple[str, str]]:
    """Each reason once, after the calls or the player that it bars."""
    refused = {call: say_barred(reason) for call, reason in auction.refused.items()}
    # Misère and "here" are named on their own, so that a span of bids means just the ordinary ones.
    calls = sorted(CALLS, key=lambda call: (call.blind, bool(_odd_one(call))))
    spans: dict[str, list[str]] = {}
    for (why, *_kind), run in groupby(calls, lambda call: (refused.get(call), call.blind, _odd_one(call))):
        if why:
            spans.setdefault(why, []).append(_span(list(run)))
    if not auction.rules.blind:
        spans[refused[CALLS[-1]]] = [_("Blind calls")]
    silent = [
        (player, auction.why_barred(PASS, player)) for player in auction.bidders if player not in auction.still_in
    ]
    return [
        *(("; ".join(barred), why) for why, barred in spans.items()),
        *((player, say_barred(reason)) for player, reason in silent if reason),
    ]


def _odd_one(call: Call) -> Call | None:
    return call if not call.level or call.no_talon else None


def _hand_over(link: Link, dealer: str, result: Won | AllPassed) -> str:
    """The game screen with its deal form filled in. Empty values clear what an unfinished draft may hold."""
    ids = link.game.player_ids
    fields = {"dealer": ids[dealer], "who": "all-pass", "blind": "on" if result.blind else ""}
    if isinstance(result, AllPassed) and result.open_pass:
        fields["open_pass"] = ",".join(ids[player] for player in result.open_pass)
    if isinstance(result, Won):
        fields |= {
            "who": ids[result.player],
            "lowest": str(result.lowest_contract),
            "bid": str(result.bid) if result.bid.is_misere else "",
            "no_talon": "on" if result.no_talon and result.bid.is_misere else "",
        }
    fields["at"] = placing.this_deal(link.scored)
    return f"{link.url}?{urlencode(fields)}"


def _about(form: AuctionForm, won: Won, table: PreferenceTable | None) -> str:
    """The query that opens the single questions on this bid."""
    fields = {name: form.initial[name] for name in ("convention", "bidders", "stage") if name in form.initial}
    fields |= {"won": won.lowest_contract, "contract": won.lowest_contract}
    if won.blind:
        fields["blind"] = "on"
    if table and (bombs := table.bombs(won.player)):
        fields["bomb"] = bombs[0]
    return urlencode(fields)


@require_safe
def auction(request: HttpRequest, link: Link | None = None) -> HttpResponse:
    table = _table(link)
    is_past = bool(link and placing.is_past(link.scored, request.GET.get("at")))
    form = AuctionForm(QueryDict() if is_past else request.GET, table, link.game.player_ids if link else {})
    state, result = form.auction, form.auction.result
    context: dict[str, Any] = {"link": link, "form": form, "auction": state, "rounds": _rounds(state), "result": result}
    if link:
        context |= {"at": placing.this_deal(link.scored), "is_past": is_past}
    if result is None:
        context |= {"keys": _keys(state), "barred": _barred(state)}
    if state.high:
        context["high"] = call_words(state.high.call)
    if isinstance(result, Won):
        context |= {"won": result, "about": _about(form, result, table)}
    if result and link and link.keeper and table and not table.finished:
        context["hand_over"] = _hand_over(link, form.dealt_by, result)
    return render(request, "preference/auction.html", context)


@require_safe
def questions(request: HttpRequest, link: Link | None = None) -> HttpResponse:
    return render(
        request, "preference/questions.html", {"link": link, "form": QuestionsForm(request.GET, _table(link))}
    )
