"""The merge of two copies' members and their other names. Pure."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations

from referee.schema import name_key
from scorekeeper.copies.company_copy import NAME, CompanyThings, Name
from scorekeeper.copies.merge import About, Asking, Choice, Thing, changed, chosen, settle

Names = Mapping[str, Thing[Name]]


def member_of(names: Names, key: str) -> str:
    """The key of the member who has the name `key`. Of names that are each other's aliases, the first is his."""
    seen = []
    while key not in seen:
        seen.append(key)
        name = _name(names, key)
        if name is None or not name.alias_of:
            return key
        key = name.alias_of
    return min(seen[seen.index(key) :])


def _name(names: Names, key: str) -> Name | None:
    thing = names.get(NAME + key)
    return thing.value if thing else None


def _names_of(company: CompanyThings) -> dict[str, Thing[Name]]:
    return {key: thing for key, thing in company.keyed.items() if key.startswith(NAME)}


def merge_names(
    mine: CompanyThings, theirs: CompanyThings, tables: Iterable[Sequence[str]], asking: Asking
) -> dict[str, Thing[Name]]:
    """`tables` are the players of each game that counts."""
    own, others = _names_of(mine), _names_of(theirs)
    names, doubtful = others | own, []
    apart = {frozenset(map(name_key, pair)) for pair in (*mine.different, *theirs.different)}
    for key in sorted(own.keys() & others.keys()):
        if settled := settle(own[key], others[key], partial(_was_merged, apart)):
            names[key] = settled
        elif side := _has_retired(own[key].value, others[key].value):
            names[key] = chosen(own[key], others[key], side)
        else:
            doubtful.append(key)
    for key in doubtful:
        holds = partial(_same_person, names)
        names[key] = asking.settle(own[key], others[key], About.NAME, holds, subject=key.removeprefix(NAME))
        _keep_both_new_names(names, own, others, key)
    _tidy(names, own, others)
    _tell_apart(names, own, others, tables)
    return names


def _was_merged(apart: set[frozenset[str]], kept: Name, other: Name) -> bool:
    """A member becomes an alias by a rename or a merge. The way back always notes that the two are different people."""
    return bool(kept.alias_of) and not other.alias_of and frozenset((kept.alias_of, name_key(kept.text))) not in apart


def _has_retired(mine: Name | None, theirs: Name | None) -> Choice | None:
    """Both copies have let him go. The one that has kept his name, for the sake of his aliases, says more."""
    if theirs is None and mine and mine.retired:
        return Choice.MINE
    return Choice.THEIRS if mine is None and theirs and theirs.retired else None


def _same_person(names: Names, kept: Name, other: Name) -> bool:
    both_aliases = bool(kept.alias_of and other.alias_of)
    return both_aliases and member_of(names, kept.alias_of) == member_of(names, other.alias_of)


def _keep_both_new_names(names: dict[str, Thing[Name]], own: Names, others: Names, key: str) -> None:
    """Each copy has renamed one member. The name that lost may be in games by now, so it becomes one of his others."""
    winner = names[key].value
    for side, opposite in ((own, others), (others, own)):
        loser = side[key].value
        if winner and winner.alias_of and loser and loser.alias_of not in ("", winner.alias_of):
            lost = _name(names, loser.alias_of)
            if lost and not lost.alias_of and NAME + loser.alias_of not in opposite:
                names[NAME + loser.alias_of] = changed(names[NAME + loser.alias_of], Name(lost.text, winner.alias_of))


def _tidy(names: dict[str, Thing[Name]], own: Names, others: Names) -> None:
    """Every alias names a member who exists, though one copy may have removed him or made an alias of him."""
    members = {key: member_of(names, key.removeprefix(NAME)) for key, thing in names.items() if thing.value}
    for key, member in members.items():
        name = names[key].value
        if _name(names, member) is None and (removed := _name(own, member) or _name(others, member)):
            names[NAME + member] = changed(names[NAME + member], Name(removed.text, retired=True))
        alias_of = "" if NAME + member == key else member
        if name and name.alias_of != alias_of:
            names[key] = changed(names[key], Name(name.text, alias_of))


def _tell_apart(names: dict[str, Thing[Name]], own: Names, others: Names, tables: Iterable[Sequence[str]]) -> None:
    """Two who have sat at one table are two people, though the copy that merged them did not have that game."""
    for one, other in _pairs(tables):
        together = [member_of(side, one) == member_of(side, other) for side in (names, own, others)]
        if together[0] and not all(together):
            key = other if member_of(names, one) == one else one
            if name := _name(names, key):
                names[NAME + key] = changed(names[NAME + key], Name(name.text))


def _pairs(tables: Iterable[Sequence[str]]) -> Iterator[tuple[str, str]]:
    seated = {tuple(sorted(map(name_key, players))) for players in tables}
    return iter(sorted({pair for players in seated for pair in combinations(players, 2)}))
