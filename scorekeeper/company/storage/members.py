"""Members and their other names. Nothing here touches a game or a money line."""

from collections.abc import Iterable

from referee.company_record import MOST_NAMES, Unsound
from referee.reasons import Refusal
from referee.roster import Roster
from referee.schema import name_key
from scorekeeper.company.models import Company, LastSent, Name
from scorekeeper.company.storage import company_games
from scorekeeper.company.storage.companies import locked
from scorekeeper.copies.company_copy import NAME


class _Names:
    """A company's names as they stand."""

    def __init__(self, company: Company) -> None:
        self.company = company
        self.by_pk = {name.pk: name for name in company.names.order_by("pk")}
        self.by_key = {name_key(name.text): name for name in self.by_pk.values()}

    def member(self, name: Name) -> Name:
        while name.alias_of_id:
            name = self.by_pk[name.alias_of_id]
        return name

    def roster(self) -> Roster:
        members = (name.text for name in self.by_pk.values() if not name.alias_of_id)
        aliases: dict[str, list[str]] = {member: [] for member in sorted(members, key=name_key)}
        for name in self.by_pk.values():
            if name.alias_of_id:
                aliases[self.member(name).text].append(name.text)
        return Roster(aliases, (name.text for name in self.by_pk.values() if name.retired and not name.alias_of_id))

    def find(self, text: str) -> Name | None:
        return self.by_key.get(name_key(text))

    def find_or_add(self, text: str) -> Name:
        if found := self.find(text):
            return found
        if len(self.by_pk) >= MOST_NAMES:
            raise Refusal(Unsound.TOO_MANY_NAMES(most=MOST_NAMES))
        name = Name.objects.create(company=self.company, text=text)
        self.by_pk[name.pk] = self.by_key[name_key(text)] = name
        return name


def roster(company: Company) -> Roster:
    return _Names(company).roster()


def add(company: Company, texts: Iterable[str]) -> None:
    """A name that the company knows stays whose it is, and whoever has retired stays so."""
    with locked(company) as company:
        names = _Names(company)
        for text in texts:
            names.find_or_add(text)


def admit(company: Company, texts: Iterable[str]) -> None:
    """Make members of these, whether they are new or had retired."""
    with locked(company) as company:
        names = _Names(company)
        for text in texts:
            Name.objects.filter(pk=names.member(names.find_or_add(text)).pk).update(retired=False)


def remove(company: Company, text: str) -> None:
    """He stays in the standings as a guest. If he has other names they are kept, or he would fall into several."""
    with locked(company) as company:
        names = _Names(company)
        if name := names.find(text):
            member = names.member(name)
            if member.aliases.exists():
                Name.objects.filter(pk=member.pk).update(retired=True)
            else:
                member.delete()


def rename(company: Company, old: str, new: str) -> None:
    """The old name stays as an alias if any game or money line has it, here or perhaps in another copy."""
    with locked(company) as company:
        names, used = _Names(company), _names_used(company)
        member, taken = names.member(names.find_or_add(old)), names.find(new)
        if names.member(taken) != member if taken else name_key(new) in used:
            raise Refusal(Unsound.SOMEONE_ELSE(name=new))
        if taken == member or not (taken or name_key(member.text) in used | _names_sent(company)):
            Name.objects.filter(pk=member.pk).update(text=new)
        else:
            renamed = names.find_or_add(new)
            Name.objects.filter(pk=renamed.pk).update(text=new, alias_of=None, retired=member.retired)
            Name.objects.filter(pk=member.pk).update(alias_of=renamed, retired=False)


def merge(company: Company, other: str, into: str) -> None:
    """Two who have sat at one table are two people."""
    with locked(company) as company:
        names = _Names(company)
        was_member = names.roster().is_member(other)
        kept, merged = names.member(names.find_or_add(into)), names.member(names.find_or_add(other))
        if kept == merged:
            return
        who = names.roster().who
        for players in company_games.names_in(company_games.counted(company)):
            if {kept.text, merged.text} <= set(map(who, players)):
                raise Refusal(Unsound.PLAYED_TOGETHER(one=kept.text, other=merged.text))
        Name.objects.filter(pk=merged.pk).update(alias_of=kept, retired=False)
        if was_member:
            Name.objects.filter(pk=kept.pk).update(retired=False)


def separate(company: Company, alias: str) -> None:
    """Undo a merge: the alias is a member again, with the names that he had before."""
    with locked(company) as company:
        names = _Names(company)
        if (name := names.find(alias)) and name.alias_of_id:
            _note_different(company, [(names.member(name).text, name.text)])
            Name.objects.filter(pk=name.pk).update(alias_of=None)


def tell_apart(company: Company, pairs: Iterable[tuple[str, str]]) -> None:
    """Do not ask about these again."""
    with locked(company) as company:
        _note_different(company, pairs)


def _note_different(company: Company, pairs: Iterable[tuple[str, str]]) -> None:
    for pair in map(sorted, pairs):
        if pair not in company.different:
            company.different = [*company.different, pair][-MOST_NAMES:]


def _names_used(company: Company) -> set[str]:
    games = company_games.names_in(company_games.counted(company))
    games += company_games.names_in(company_games.not_counted(company))
    games += [list(erased.settled["coins"]) for erased in company.erased_games.all()]
    return {name_key(name) for names in (*games, *company.money.values_list("payer", "payee")) for name in names}


def _names_sent(company: Company) -> set[str]:
    """Another copy of the company may have games under any name that it was given."""
    sent = LastSent.objects.filter(company=company).values_list("things", flat=True).first() or {}
    return {key.removeprefix(NAME) for key in sent if key.startswith(NAME)}
