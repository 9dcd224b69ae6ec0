"""“Something went wrong”: from what happened to a ruling, in a game or without one. Every answer is in the address."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from referee import read_record
from referee.games import GAMES
from referee.hearts.table import HeartsTable
from referee.preference.table import PreferenceTable
from referee.table import Table
from scorekeeper.access import Link, game_view
from scorekeeper.forms.entry import TicketForm
from scorekeeper.hearings import COMPLAINTS, PLANS
from scorekeeper.hearings.hearing import Hearing
from scorekeeper.kinds import KINDS
from scorekeeper.wording import Words, fill
from scorekeeper.wording.hearts import PASSES
from scorekeeper.wording.infractions import INFRACTIONS
from scorekeeper.wording.options import CONVENTIONS

USUAL_PLAYERS = {"preference": "3", "hearts": "4", "bleaktrick": "4"}


class Key(NamedTuple):
    """A link that looks like a key."""

    label: Words
    address: str
    value: str = ""
    aside: str = ""
    chosen: bool = False


def _query(given: Mapping[str, Any], **changes: str) -> str:
    return "?" + urlencode({name: value for name, value in {**given, **changes}.items() if value})


def _given(request: HttpRequest) -> dict[str, str]:
    return {name: request.GET.get(name, "") for name in request.GET}


def _settings(game: str) -> dict[str, tuple[str, Mapping[Any, Words]]]:
    """What has to be chosen when no game is open, with the choices."""
    settings: dict[str, tuple[str, Mapping[Any, Words]]] = {
        "game": (_("Game"), {name: kind.label for name, kind in KINDS.items()})
    }
    if game == "preference":
        settings["convention"] = (_("Convention"), CONVENTIONS)
    return settings | {"players": (_("Players"), {str(count): str(count) for count in GAMES[game].seat_counts})}


def _set_up(request: HttpRequest) -> dict[str, str]:
    """The settings in the address. One that does not fit the game gives way to the usual one, in plain view."""
    game = request.GET.get("game", "")
    game = game if game in KINDS else "preference"
    usual = {"game": game, "convention": "sochi", "players": USUAL_PLAYERS[game]}
    return {
        name: request.GET.get(name, "") if request.GET.get(name) in choices else usual[name]
        for name, (_label, choices) in _settings(game).items()
    }


def _bare_table(set_up: Mapping[str, str]) -> Table:
    """A table of nameless players, with the offender as first hand."""
    others = [fill(_("Player {number}"), number=seat) for seat in range(2, int(set_up["players"]) + 1)]
    rules = {"convention": set_up["convention"]} if "convention" in set_up else {}
    record = {"game": set_up["game"], "players": [_("Offender"), *others], "first_dealer": others[-1], "rules": rules}
    return read_record(record).opening()


def _complaints(game: str) -> list[tuple[Words, Iterable[tuple[str, Words]]]]:
    return [(heading, [(name, INFRACTIONS[name]) for name in plans]) for heading, plans in COMPLAINTS[game]]


@require_safe
@game_view()
def dispute(request: HttpRequest, link: Link) -> HttpResponse:
    context = {"link": link, "kind": link.game.kind, "complaints": _complaints(link.game.kind)}
    return render(request, "disputes/complaints.html", context)


@require_safe
def referee(request: HttpRequest) -> HttpResponse:
    set_up = _set_up(request)
    game = set_up["game"]
    settings = {
        label: [
            Key(words, _query({} if name == "game" else set_up, **{name: value}), chosen=value == set_up[name])
            for value, words in choices.items()
        ]
        for name, (label, choices) in _settings(game).items()
    }
    context = {"kind": game, "complaints": _complaints(game), "settings": settings, "query": _query(set_up)}
    return render(request, "disputes/complaints.html", context)


def _consequences(hearing: Hearing[Any]) -> Iterator[str]:
    """What the ruling changes besides the figures, read off the table as it stands afterwards."""
    if not hearing.line:
        return
    before, after, offender = hearing.table, hearing.line.table, hearing.facts["offender"]
    if isinstance(after, PreferenceTable) and (cost := before.results[offender] - after.results[offender]):
        yield fill(_("At settlement this costs the offender {cost:whists}."), cost=cost)
    if after.finished and not before.finished:
        yield _("This ends the game.")
    elif after.deals > before.deals and not hearing.ids:
        yield _("This hand is over, and the deal moves on.")
    elif after.deals > before.deals:
        yield fill(_("This hand is over. {player} deals next."), player=after.dealer)
        if isinstance(after, HeartsTable):
            yield f"{PASSES[after.passing]}."


def _hear(hearing: Hearing[Any]) -> dict[str, Any]:
    plans = PLANS[hearing.table.game]
    if hearing.infraction not in plans:
        raise Http404
    title = INFRACTIONS[hearing.infraction]
    hearing.run(plans[hearing.infraction])
    given, question = hearing.given, hearing.question
    return {
        "title": title,
        "hearing": hearing,
        "answers": [Key(label, _query(given, **{name: ""})) for name, label in hearing.answered.items()],
        "offers": [Key(label, _query(given, **{name: "yes"})) for name, label in hearing.offers.items()],
        "keys": question
        and [
            Key(key.label, _query(given, **{question.name: key.value}), key.value, key.aside)
            for key in question.choices
        ],
        "consequences": list(_consequences(hearing)),
        "rule": [] if set(hearing.rule) <= set(hearing.verdict) else hearing.rule,
    }


def _for_the_keeper(link: Link, hearing: Hearing[Any]) -> dict[str, Any]:
    """The ruling as its entry form would send it, and the way to that form and to the deal's."""
    context: dict[str, Any] = {"deal_address": hearing.deal and link.url + _query(hearing.deal)}
    if hearing.facts:
        entry = hearing.table.entry_types["ruling"].read(hearing.facts)
        fields = link.kind.forms["ruling"](hearing.table, hearing.ids).answers(entry) | {"note": entry.note}
        context |= {
            "fields": [(name, str(value)) for name, value in fields.items() if value],
            "ticket": TicketForm.blank(after=link.scored.last_uid),
            "form_address": link.to("write", "ruling") + _query(fields),
        }
    return context


@require_safe
@game_view()
def ruling_in_game(request: HttpRequest, link: Link, infraction: str) -> HttpResponse:
    hearing = Hearing(link.scored.table, infraction, _given(request), link.game.player_ids, link.keeper)
    context = _hear(hearing) | {"link": link, "back": link.to("dispute")}
    return render(request, "disputes/ruling.html", context | (_for_the_keeper(link, hearing) if link.keeper else {}))


@require_safe
def ruling(request: HttpRequest, infraction: str) -> HttpResponse:
    set_up = _set_up(request)
    terms = [KINDS[set_up["game"]].label, CONVENTIONS.get(set_up.get("convention"))]
    terms.append(fill("{count:players}", count=int(set_up["players"])))
    context = _hear(Hearing(_bare_table(set_up), infraction, _given(request) | set_up))
    context |= {"back": reverse("referee") + _query(set_up), "terms": [term for term in terms if term]}
    return render(request, "disputes/ruling.html", context)


game_routes = [
    path("dispute/", dispute, name="dispute"),
    path("dispute/<slug:infraction>/", ruling_in_game, name="ruling"),
]
routes = [path("referee/", referee, name="referee"), path("referee/<slug:infraction>/", ruling, name="ruling")]
