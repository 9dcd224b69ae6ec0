"""“Something went wrong”: from what happened to a ruling, in a game or without one. Every answer is in the address."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from referee import read_record
from referee.record import read_entry
from referee.table import Table
from scorekeeper.access import Link, game_view
from scorekeeper.entering import placing
from scorekeeper.forms.entry import TicketForm
from scorekeeper.forms.hearing import Hearing
from scorekeeper.games.kind import KINDS, Kind, first_kind, kind_of
from scorekeeper.wording import Words, fill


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


def _settings(kind: Kind) -> dict[str, tuple[str, Mapping[Any, Words]]]:
    """What has to be chosen when no game is open, with the choices."""
    settings: dict[str, tuple[str, Mapping[Any, Words]]] = {
        "game": (_("Game"), {name: other.label for name, other in KINDS.items()})
    }
    if kind.conventions:
        settings["convention"] = (_("Convention"), kind.conventions)
    return settings | {"players": (_("Players"), {str(count): str(count) for count in kind.table.seat_counts})}


def _set_up(request: HttpRequest) -> dict[str, str]:
    """The settings in the address. One that does not fit the game gives way to the usual one, in plain view."""
    kind = KINDS.get(request.GET.get("game", "")) or first_kind()
    usual = {"game": kind.name, "convention": next(iter(kind.conventions), ""), "players": str(kind.usual_players)}
    return {
        name: request.GET.get(name, "") if request.GET.get(name) in choices else usual[name]
        for name, (_label, choices) in _settings(kind).items()
    }


def _bare_table(set_up: Mapping[str, str]) -> Table:
    """A table of nameless players, with the offender as first hand."""
    others = [fill(_("Player {number}"), number=seat) for seat in range(2, int(set_up["players"]) + 1)]
    rules = {"convention": set_up["convention"]} if "convention" in set_up else {}
    record = {"game": set_up["game"], "players": [_("Offender"), *others], "first_dealer": others[-1], "rules": rules}
    return read_record(record).opening()


def _complaints(kind: Kind) -> list[tuple[Words, Iterable[tuple[str, Words]]]]:
    return [(heading, [(name, kind.infractions[name]) for name in plans]) for heading, plans in kind.complaints]


@require_safe
@game_view()
def dispute(request: HttpRequest, link: Link) -> HttpResponse:
    context = {"link": link, "kind": link.kind, "complaints": _complaints(link.kind)}
    return render(request, "disputes/complaints.html", context)


@require_safe
def referee(request: HttpRequest) -> HttpResponse:
    set_up = _set_up(request)
    kind = KINDS[set_up["game"]]
    settings = {
        label: [
            Key(words, _query({} if name == "game" else set_up, **{name: value}), chosen=value == set_up[name])
            for value, words in choices.items()
        ]
        for name, (label, choices) in _settings(kind).items()
    }
    context = {"kind": kind, "complaints": _complaints(kind), "settings": settings, "query": _query(set_up)}
    return render(request, "disputes/complaints.html", context)


def _consequences(hearing: Hearing[Any]) -> Iterator[str]:
    """What the ruling changes besides the figures, read off the table as it stands afterwards."""
    if not hearing.line:
        return
    before, after = hearing.table, hearing.line.table
    if offender := hearing.facts.get("offender"):
        yield from kind_of(after).ruling_cost(before, after, offender)
    if after.finished and not before.finished:
        yield _("This ends the game.")
    elif after.deals > before.deals and not hearing.ids:
        yield _("This hand is over, and the deal moves on.")
    elif after.deals > before.deals:
        yield fill(_("This hand is over. {player} deals next."), player=after.dealer)
        yield from kind_of(after).next_deal_words(after)


def _hear(hearing: Hearing[Any]) -> dict[str, Any]:
    kind = kind_of(hearing.table)
    if hearing.infraction not in kind.plans:
        raise Http404
    title = kind.infractions[hearing.infraction]
    hearing.run(kind.plans[hearing.infraction])
    given, question = hearing.given, hearing.question
    return {
        "title": title,
        "kind": kind,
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


def _for_the_keeper(link: Link, hearing: Hearing[Any], after: str) -> dict[str, Any]:
    """The ruling as its entry form would send it, and the way to that form and to the deal's."""
    context: dict[str, Any] = {"deal_address": hearing.deal and link.url + _query(hearing.deal)}
    if hearing.facts:
        entry = read_entry(link.kind.name, hearing.facts)
        form_name, form = next((name, form) for name, form in link.kind.forms.items() if form.edits(entry))
        fields = form(hearing.table, hearing.ids).answers(entry) | {"note": entry.note}
        context |= {
            "fields": [(name, str(value)) for name, value in fields.items() if value],
            "ticket": TicketForm.blank(after=after),
            "action": link.to("write", form_name),
            "form_address": entry.type == "ruling"
            and link.to("write", form_name) + _query(fields, in_deal=hearing.given["in_deal"]),
        }
    return context


@require_safe
@game_view()
def ruling_in_game(request: HttpRequest, link: Link, infraction: str) -> HttpResponse:
    """The hearing stays with the deal in which it began, though another phone may save that deal meanwhile."""
    if link.scored.table.written_down:
        # Nothing can be written into such a game, so the ruling is only read.
        return redirect(f"{reverse('ruling', args=[infraction])}?game={link.kind.name}")
    given = {"in_deal": str(link.scored.table.deals + 1)} | _given(request)
    table, after = placing.seen_in_deal(link.scored, given["in_deal"])
    hearing = Hearing(table, infraction, given, link.game.player_ids, link.keeper)
    context = _hear(hearing) | {"link": link, "back": link.to("dispute")}
    if link.keeper:
        context |= _for_the_keeper(link, hearing, after)
    return render(request, "disputes/ruling.html", context)


@require_safe
def ruling(request: HttpRequest, infraction: str) -> HttpResponse:
    set_up = _set_up(request)
    kind = KINDS[set_up["game"]]
    terms = [kind.label, kind.conventions.get(set_up.get("convention"))]
    terms.append(fill("{count:players}", count=int(set_up["players"])))
    context = _hear(Hearing(_bare_table(set_up), infraction, _given(request) | set_up))
    context |= {"back": reverse("referee") + _query(set_up), "terms": [term for term in terms if term]}
    return render(request, "disputes/ruling.html", context)
