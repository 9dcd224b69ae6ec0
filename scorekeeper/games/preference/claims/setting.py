"""The deal that a page about open hands is set in: its names, its table and its addresses."""

from dataclasses import dataclass
from typing import Any, cast
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.functional import cached_property

from referee.preference.position import DECK, Position
from referee.preference.table import PreferenceTable
from scorekeeper.access import Link
from scorekeeper.entering import placing
from scorekeeper.games.preference.claims import diagrams
from scorekeeper.games.preference.claims.forms import PositionForm
from scorekeeper.scoreboard.items import Item


@dataclass(frozen=True)
class Setting:
    """The deal that a page is about: one on the sheet (`?deal=`), the one being played (`?dealer=`), or none."""

    request: HttpRequest
    link: Link | None
    north: bool = False  # with no game open: the seats are called West, North and East

    @cached_property
    def item(self) -> Item | None:
        uid = self.request.GET.get("deal")
        return kept_deal(self.link, uid) if self.link and uid else None

    @cached_property
    def table(self) -> PreferenceTable | None:
        if self.link is None:
            return None
        if self.item:
            return cast(PreferenceTable, self.item.before).dealt_by(self.item.line.dealer)
        table = cast(PreferenceTable, self.link.scored.table)
        return table.dealt_by(self._named("dealer", table) or table.dealer)

    def _named(self, key: str, table: PreferenceTable) -> str | None:
        return next((name for name in table.seats if self.ids[name] == self.request.GET.get(key)), None)

    @cached_property
    def ids(self) -> dict[str, str]:
        return dict(self.link.game.player_ids) if self.link else {}

    @cached_property
    def holders(self) -> list[str | None]:
        return diagrams.holders(self.table) if self.table else []

    @cached_property
    def names(self) -> list[str]:
        return diagrams.hand_names(self.table, self.north)

    @property
    def players(self) -> list[str]:
        """The names that a pasted text may use besides the compass's."""
        return self.names if self.table else []

    @property
    def declarer(self) -> int | None:
        """The seat of the player that the deal form names."""
        who = self.table and self._named("who", self.table)
        return self.holders.index(who) if who and who in self.holders else None

    @property
    def carried(self) -> dict[str, str]:
        """What each address hands on to the next."""
        if self.item:
            return {"deal": self.item.uid}
        if not self.link or not self.table:
            return {}
        at = self.request.GET.get("at") or placing.this_deal(self.link.scored)
        return {"dealer": self.ids[self.table.dealer], "at": at}

    @property
    def is_past(self) -> bool:
        """Whether the sheet has moved on since this position was entered."""
        return bool(self.link and placing.is_past(self.link.scored, self.request.GET.get("at")))

    @property
    def dummy(self) -> int | None:
        return self.holders.index(None) if None in self.holders else None

    def form(self, data: Any = None, initial: dict[str, Any] | None = None) -> PositionForm:
        return PositionForm(self.names, self.players, self.dummy, data, initial=initial)

    def to(self, route: str, **query: Any) -> str:
        if self.north:
            query["north"] = "on"
        return f"{self.link.to(route) if self.link else reverse(route)}?{urlencode(self.carried | query)}"

    def record(self, position: Position, tricks: int) -> str:
        """The deal form with this result filled in; nothing for a watcher, or for a deal that is already written."""
        if not self.link or not self.link.keeper or self.item or self.is_past:
            return ""
        who = self.ids[self.names[position.declarer]]
        kept = position.model_dump_json(exclude_defaults=True)
        return self.to("sheet", who=who, bid=position.contract, taken=tricks, position=kept)

    def page(self, template: str, status: int = 200, **context: Any) -> HttpResponse:
        context |= {"link": self.link, "setting": self, "pack": diagrams.by_suit(DECK)}
        return render(self.request, f"preference/claim/{template}.html", context, status=status)


def kept_deal(link: Link, uid: str) -> Item:
    index = link.scored.index(uid)
    if index is None:
        raise Http404
    return link.scored.item(index)
