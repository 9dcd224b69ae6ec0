"""A stored company as a copy that can travel, and what a merge brings into it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.db import DatabaseError, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from referee.company_record import MOST_MONEY_LINES, MOST_NAMES, CompanyRecord, Unsound
from referee.reasons import Refusal
from referee.schema import name_key
from scorekeeper.company import models
from scorekeeper.company.models import Company, LastSent
from scorekeeper.company.storage import company_games, members
from scorekeeper.copies import tracking
from scorekeeper.copies.company_copy import (
    COUNTED,
    GAME,
    MONEY,
    NAME,
    RULES,
    SET_UP,
    CompanyCopy,
    CompanyThings,
    MoneyLine,
    Name,
    Past,
    keyed_values,
    money_by_content,
)
from scorekeeper.copies.company_merge import MergedCompany
from scorekeeper.copies.game_copy import GameCopy
from scorekeeper.copies.marks import Marks, mark_of
from scorekeeper.copies.merge import Thing
from scorekeeper.jobs.job import Progress, Steps
from scorekeeper.models import Game, present
from scorekeeper.storage import copies as game_copies
from scorekeeper.wording import fill


@dataclass(frozen=True)
class Stored:
    """A company as it stands. `line_keys` are the request keys of its money lines, in the order of `things.money`."""

    record: CompanyRecord
    things: CompanyThings
    line_keys: Sequence[str]
    last_sent: Mapping[str, tracking.LastSent] | None


def read(company: Company) -> Stored:
    roster, lines = members.roster(company), list(company.money.order_by("pk"))
    record = CompanyRecord(
        name=company.name,
        members=roster.aliases,
        retired=roster.retired,
        money=tuple(line.money for line in lines if not line.undone),
        rules=dict(sorted(company.rules.items())),
        different=tuple((one, other) for one, other in company.different),
        season_starts=company.season_starts,
        id=company.record_id,
    )
    counted = company_games.counted(company).values_list("record_id", "names", "absent")
    tables = {GAME + record_id: present(names, absent) for record_id, names, absent in counted}
    values = keyed_values(record, ()) | dict.fromkeys(tables, COUNTED)
    last_sent = LastSent.objects.filter(company=company).values_list("things", flat=True).first()
    known = last_sent or {}
    keyed = {key: Thing(value, tracking.first_marks(key, value)) for key, value in values.items()}
    for games in (company_games.not_counted(company), company.erased_games):
        for key in {GAME + record_id for record_id in games.values_list("record_id", flat=True)} - values.keys():
            keyed[key] = Thing(None, tracking.changed_to(tracking.first_marks(key, COUNTED), None))
    for key, was in known.items():
        if not key.startswith(MONEY):
            keyed[key] = tracking.as_it_stands(values.get(key), was)

    said = [MoneyLine(line.money, line.undone) for line in lines]
    if last_sent is None:
        # Any other copy of it was made without marks, and can know these lines only by what they say.
        money = money_by_content(said)
    else:
        money = [_marked(value, line.request_key, known) for value, line in zip(said, lines, strict=True)]
    things = CompanyThings(keyed=keyed, money=money, different=record.different, tables=tables)
    return Stored(record, things, [line.request_key for line in lines], last_sent)


def _marked(line: MoneyLine, request_key: str, known: Mapping[str, tracking.LastSent]) -> Thing[MoneyLine]:
    if was := known.get(MONEY + request_key):
        return tracking.as_it_stands(line, was)
    return Thing(line, Marks((mark_of(request_key, size=tracking.SIZE),)))


def _as_sent(
    keyed: Mapping[str, Thing[Any]], line_keys: Sequence[str], money: Sequence[Thing[MoneyLine]]
) -> dict[str, tracking.LastSent]:
    things = {key: tracking.to_store(thing) for key, thing in keyed.items()}
    return things | {MONEY + key: tracking.to_store(thing) for key, thing in zip(line_keys, money, strict=True)}


def _remember(company: Company, stored: Stored, sent: Mapping[str, tracking.LastSent]) -> None:
    if sent != stored.last_sent:
        LastSent.objects.update_or_create(company=company, defaults={"things": sent})


def copy_of(company: Company, made: dict[int, GameCopy]) -> Steps[CompanyCopy]:
    """Without its links. `made` is as for `copies_of`."""
    company.refresh_from_db()
    stored = read(company)
    sent = _as_sent(stored.things.keyed, stored.line_keys, stored.things.money)
    # A backup must still be made while the disk is full. Marks that were not kept can only cause a question.
    with suppress(DatabaseError), transaction.atomic():
        if Company.objects.select_for_update().filter(pk=company.pk, version=company.version):
            _remember(company, stored, sent)
    past = _past(company)
    copies = yield from copies_of(company_games.counted(company).order_by("started_at", "pk"), made)
    return CompanyCopy(record=stored.record, games=tuple(copies), things=stored.things, past=past)


def copies_of(games: QuerySet[Game], made: dict[int, GameCopy]) -> Steps[list[GameCopy]]:
    """`made` has the copies that this file has already, by pk, and gets the new ones. So no game stands in it twice."""
    wanted = list(games)
    missing = [game for game in wanted if game.pk not in made]
    for done, (pk, copy) in enumerate(game_copies.copies_of(missing), 1):
        made[pk], total = copy, len(missing)
        yield Progress(done, total, fill(_("Reading the games: {done} of {total}"), done=done, total=total))
    return [made[game.pk] for game in wanted if game.pk in made]


def _past(company: Company) -> Past:
    corrections = defaultdict(list)
    counted = company_games.corrections(company).filter(company_game__game__in=company_games.counted(company))
    for record_id, *row in counted.values_list("company_game__game__record_id", "before", "after", "made_at"):
        corrections[record_id].append(dict(zip(("before", "after", "made_at"), row, strict=True)))
    columns = ["kind", "record_id", "started_at", "erased_at", "settled", "corrections", "money_kept"]
    erased = list(company.erased_games.order_by("pk").values(*columns))
    return Past.model_validate({"corrections": corrections, "erased": erased})


def restore_past(company: Company, past: Past) -> None:
    """For a company that is new here."""
    places = dict(company.games.values_list("game__record_id", "pk"))
    models.Correction.objects.bulk_create(
        models.Correction(company_game_id=places[record_id], **correction.model_dump())
        for record_id, corrections in past.corrections.items()
        for correction in corrections
        if record_id in places
    )
    for erased in past.erased:
        as_json = erased.model_dump(mode="json", include={"corrections"})
        company.erased_games.create(**erased.model_dump() | as_json)


def check_room(merged: MergedCompany) -> None:
    if len(merged.money) > MOST_MONEY_LINES:
        raise Refusal(Unsound.TOO_MUCH_MONEY(most=MOST_MONEY_LINES))
    if sum(key.startswith(NAME) and bool(thing.value) for key, thing in merged.keyed.items()) > MOST_NAMES:
        raise Refusal(Unsound.TOO_MANY_NAMES(most=MOST_NAMES))


@dataclass(frozen=True)
class Update:
    """What a merge writes. It is worked out before the lock is taken, since on SQLite every table waits for that."""

    stored: Stored
    # The value before and after of each thing that changes; for a money line, whether it is undone.
    changes: dict[str, list[Any]]
    new_lines: Sequence[models.MoneyLine]
    changed_lines: Mapping[str, Mapping[str, Any]]  # their fields, by their request keys
    different: list[list[str]]
    sent: Mapping[str, tracking.LastSent]


def prepare(stored: Stored, merged: MergedCompany) -> Update:
    before = {key: thing.value for key, thing in stored.things.keyed.items()}
    changes = {key: [before.get(key), one.value] for key, one in merged.keyed.items() if before.get(key) != one.value}
    keys, new_lines, changed_lines = list(stored.line_keys), [], {}
    for index, thing in enumerate(merged.money):
        assert thing.value is not None
        fields = thing.value.money._asdict() | {"undone": thing.value.undone}
        old = stored.things.money[index].value if index < len(stored.line_keys) else None
        if old is None:
            new_lines.append(models.MoneyLine(**fields))
            keys.append(new_lines[-1].request_key)
        elif old != thing.value:
            changed_lines[keys[index]] = fields
        if (was_undone := old is None or old.undone) != thing.value.undone:
            changes[MONEY + keys[index]] = [was_undone, thing.value.undone]
    return Update(
        stored=stored,
        changes=changes,
        new_lines=new_lines,
        changed_lines=changed_lines,
        different=[list(pair) for pair in merged.different],
        sent=_as_sent(merged.keyed, keys, merged.money),
    )


def apply(company: Company, update: Update, game_pks: Mapping[str, int]) -> None:
    """Change a locked company. `game_pks` are those of the games that may join it, by their keys."""
    for key, fields in update.changed_lines.items():
        company.money.filter(request_key=key).update(**fields)
    for line in update.new_lines:
        line.company = company
    models.MoneyLine.objects.bulk_create(update.new_lines)
    company.different = update.different
    before = {key: thing.value for key, thing in update.stored.things.keyed.items()}
    set_values(company, before, {key: after for key, (_before, after) in update.changes.items()}, game_pks)
    _remember(company, update.stored, update.sent)


def set_values(
    company: Company, before: Mapping[str, Any], values: Mapping[str, Any], game_pks: Mapping[str, int]
) -> None:
    """Give these things of a locked company these values. Money lines are passed over."""
    if SET_UP in values:
        company.name, company.season_starts = values[SET_UP]
    rules = company.rules | {key.removeprefix(RULES): new for key, new in values.items() if key.startswith(RULES)}
    company.rules = {kind: options for kind, options in rules.items() if options is not None}
    company.save()
    if changed := {key.removeprefix(NAME) for key in values if key.startswith(NAME)}:
        wanted = {key: value for key, value in (dict(before) | dict(values)).items() if key.startswith(NAME) and value}
        _set_names(company, {key.removeprefix(NAME): Name(*name) for key, name in wanted.items()}, changed)
    games = {key: counted for key, counted in values.items() if key.startswith(GAME)}
    gone = [key.removeprefix(GAME) for key, counted in games.items() if not counted]
    for game in company_games.counted(company).filter(record_id__in=gone):
        company.former_games.get_or_create(game=game)
        company.games.filter(game=game).update(taken_out=True)
    if joining := [game_pks[key] for key, counted in games.items() if counted]:
        company_games.add(company, joining)
        company.refresh_from_db(fields=["rules"])


def _set_names(company: Company, wanted: Mapping[str, Name], changed: set[str]) -> None:
    rows = {name_key(row.text): row for row in company.names.all()}
    keys = {row.pk: key for key, row in rows.items()}
    for key in wanted.keys() - rows.keys():
        rows[key] = company.names.create(text=wanted[key].text)
    for key, name in wanted.items():
        row, parent = rows[key], keys.get(rows[key].alias_of_id or 0, "")
        # An alias stays under the name that he was merged with, so that undoing that merge takes him along.
        stays = not {key, parent} & changed and parent in wanted and wanted[parent].alias_of == name.alias_of
        alias_of = (row.alias_of_id if stays else rows[name.alias_of].pk) if name.alias_of else None
        if (row.text, row.alias_of_id, row.retired) != (name.text, alias_of, name.retired):
            company.names.filter(pk=row.pk).update(text=name.text, alias_of=alias_of, retired=name.retired)
    company.names.filter(pk__in=[row.pk for key, row in rows.items() if key not in wanted]).delete()
