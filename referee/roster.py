"""Who is who in a company: the spellings of each member, and the names that may be one person's."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from referee.results import Result, Share
from referee.schema import name_key


class Roster:
    """A player is the member with that name or alias, or else a guest, under the spelling that is met first.

    A retired member is a guest who keeps his aliases.
    """

    def __init__(self, aliases: Mapping[str, Iterable[str]] | None = None, retired: Iterable[str] = ()) -> None:
        self.aliases = {member: tuple(others) for member, others in (aliases or {}).items()}
        self.retired = frozenset(retired)
        self.members = [member for member in self.aliases if member not in self.retired]
        self._by_key = {name_key(name): member for member, others in self.aliases.items() for name in (member, *others)}
        self._by_spelling: dict[str, str] = {}

    def who(self, name: str) -> str:
        if name not in self._by_spelling:
            self._by_spelling[name] = self._by_key.setdefault(name_key(name), name)
        return self._by_spelling[name]

    def find(self, name: str) -> str | None:
        """The member who has this name, even if he has retired."""
        person = self._by_key.get(name_key(name))
        return person if person in self.aliases else None

    def is_member(self, name: str) -> bool:
        person = self.find(name)
        return person is not None and person not in self.retired

    def applied(self, result: Result) -> Result:
        """The result by person. Whoever sat in one game under two spellings has one share, with the better rank."""
        for share in result.shares:
            if self._by_spelling.get(share.player) != share.player:
                break
        else:
            return result
        shares: dict[str, Share] = {}
        for share in result.shares:
            person = self.who(share.player)
            if first := shares.get(person):
                shares[person] = first._replace(
                    result=first.result + share.result, shown=first.shown + share.shown, coins=first.coins + share.coins
                )
            else:
                shares[person] = Share(person, *share[1:])
        return Result(result.game, result.currency, tuple(shares.values()))


_LATIN = str.maketrans(
    dict(zip("абвгдезиклмнопрстуфхцыэ", "abvgdeziklmnoprstufhcie", strict=True))
    | {"ж": "zh", "ч": "ch", "ш": "sh", "щ": "sh", "ю": "iu", "я": "ia", "ь": "", "ъ": ""}
)
# Latin letters that slip into a Russian name unseen.
_LOOKALIKES = str.maketrans("aeopcxykmthb", "аеорсхукмтнв")
_SAME_SOUND = (("y", "i"), ("j", "i"), ("x", "ks"), ("kh", "h"), ("ts", "c"), ("io", "e"), ("ie", "e"))
# A line for each full name. Short forms that merely begin it, such as Макс, need no entry.
_SHORT_NAMES = """
Александр Саша Саня Шура Шурик Саныч; Александра Саша Саня Шура; Алексей Алёша Лёша Лёха; Анастасия Настя Ася
Анатолий Толя Толик; Андрей Андрюша Андрюха; Анна Аня Анюта Нюра; Антон Тоша Тоха; Аркадий Аркаша; Артём Тёма
Борис Боря; Вадим Вадик; Валентин Валя; Валентина Валя; Валерий Валера; Валерия Лера; Василий Вася; Виктор Витя
Виктория Вика; Виталий Виталик; Владимир Володя Вова Вовка; Владислав Владик Слава; Вячеслав Слава; Галина Галя
Геннадий Гена; Георгий Жора Гоша; Григорий Гриша; Даниил Даня Данила; Дарья Даша; Дмитрий Дима Митя Димон
Евгений Женя; Евгения Женя; Екатерина Катя Катерина; Елена Лена Алёна; Елизавета Лиза; Иван Ваня; Игорь Гоша
Илья Илюша; Ирина Ира; Константин Костя; Ксения Ксюша; Лариса Лара; Лев Лёва; Леонид Лёня; Любовь Люба
Людмила Люда Мила Люся; Маргарита Рита; Мария Маша; Михаил Миша Миха; Надежда Надя; Наталья Наталия Наташа
Николай Коля; Ольга Оля; Павел Паша; Пётр Петя; Роман Рома; Светлана Света; Семён Сеня Сёма; Сергей Серёжа Серёга
Софья София Соня; Станислав Стас; Степан Стёпа; Татьяна Таня; Фёдор Федя; Юлия Юля; Юрий Юра; Яков Яша
Andrew Andy; Anthony Tony; Charles Charlie; David Dave; Edward Ed Ted; Elizabeth Liz Beth; James Jim; John Jack
Joseph Joe; Katherine Kate; Margaret Maggie; Michael Mike; Nicholas Nick; Richard Rick; Robert Bob; Stephen Steve
Thomas Tom; William Bill
"""


def _sound(word: str) -> str:
    """What Лёва, Лева, Lyova and Leva have in common."""
    word = "".join(letter for letter in unicodedata.normalize("NFKD", word.casefold()) if letter.isalnum())
    if re.search("[а-я]", word):
        word = word.translate(_LOOKALIKES).translate(_LATIN)
    for spelling, sound in _SAME_SOUND:
        word = word.replace(spelling, sound)
    return re.sub(r"(\D)\1", r"\1", word)


@lru_cache(maxsize=1)
def _families() -> list[set[str]]:
    return [set(map(_sound, names.split())) for names in re.split("[;\n]", _SHORT_NAMES)]


class _Shape(NamedTuple):
    sound: str
    first: str
    rest: str  # the surname or its initial
    families: frozenset[int]
    slips: frozenset[str]  # the sound with any one letter dropped, if it is long enough for that to tell


@lru_cache(maxsize=4096)
def _shape(name: str) -> _Shape:
    first, _, rest = (_sound(part) for part in name.partition(" "))
    sound = first + rest
    families = (number for number, names in enumerate(_families()) if first in names)
    slips = [sound, *(sound[:at] + sound[at + 1 :] for at in range(1, len(sound)))] if len(first) > 4 else []
    return _Shape(sound, first, rest, frozenset(families), frozenset(slips))


def look_alike(one: str, other: str) -> bool:
    """Two spellings of a name, a name and its short form, or a name with and without a surname."""
    short, long = sorted((_shape(one), _shape(other)), key=lambda shape: len(shape.first))
    if not short.first:
        return False
    if short.sound == long.sound:
        return True
    if not (short.rest.startswith(long.rest) or long.rest.startswith(short.rest)):
        return False
    begins = short.first == long.first or (len(short.first) > 2 and long.first.startswith(short.first))
    return begins or bool(short.families & long.families or short.slips & long.slips)


def doubtful_pairs(roster: Roster, tables: Iterable[Collection[str]]) -> Iterator[tuple[str, str]]:
    """Those who may be one person, a member first. `tables` are each game's people: two who met at one are two."""
    companions: dict[str, set[str]] = {member: set() for member in roster.aliases}
    for people in dict.fromkeys(map(tuple, tables)):
        for person in people:
            companions.setdefault(person, set()).update(people)
    for one, other in combinations(companions, 2):
        if one not in roster.aliases:
            return
        if other not in companions[one] and any(
            look_alike(mine, his)
            for mine in (one, *roster.aliases[one])
            for his in (other, *roster.aliases.get(other, ()))
        ):
            yield one, other
