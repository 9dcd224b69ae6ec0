"""What each column holds."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum, auto
from itertools import islice, pairwise

from referee.schema import name_key
from scorekeeper.spreadsheets import derived
from scorekeeper.spreadsheets.days import looks_like_a_date
from scorekeeper.spreadsheets.figures import is_blank, looks_like_a_figure
from scorekeeper.spreadsheets.grids import Cell, Row

CELLS_TO_JUDGE_BY = 50
RIVALS_TO_JUDGE_BY = 6  # columns that are all headed like results
ROWS_THAT_ARE_NO_CHANCE = 5  # of noughts, or of 1, 2, 3


class Role(StrEnum):
    DATE = auto()
    GAME = auto()
    ROUND = auto()
    TABLE = auto()  # tells apart the games that were played at once
    NAME = auto()
    SURNAME = auto()  # beside the name
    RESULT = auto()
    PLAYER = auto()  # the heading is his name, and the cells are his results
    PLACE = auto()  # one player's, in the games whose results do not give the order
    STAKE = auto()
    NOTE = auto()
    UNUSED = auto()


def _any_of(words: str) -> re.Pattern[str]:
    """Each as a whole word, so that Chandra is no "hand" and Игорь no "игра"."""
    return re.compile(rf"(?<![^\W\d_])({'|'.join(words.split())})(s|id|no|nr|num|number|name)?(?![^\W\d_])")


# The first that a heading contains decides: "Game date" is a date, and "Player's score" a result.
_RESULTS = [_any_of(words) for words in (r"result итог\w* результат\w*", r"whist net вист(ы|ов|ах)?", "score", "total")]
_RESULTS.insert(3, _any_of(r"point pts очки очков сч[её]т балл(ы|ов) \+/[-−] ±"))
_WORDS = [
    (Role.DATE, _any_of(r"(game)?date day when timestamp datetime дат[аы] день когда")),
    (Role.STAKE, _any_of(r"stake rate price bet ставк[аи] цена")),
    (Role.NOTE, _any_of(r"note comment remark примечани[ея] прим заметк[аи] комментари[йи]")),
    (Role.TABLE, re.compile(r"^\W*((no|номер)\W+)?(table|стола?)([\W_]*(no|nr|num|number|id))?\W*$")),
    (
        Role.UNUSED,
        _any_of(
            r"pool bullet пул[яи] пулька mountain гора place position rank where venue мест[оа] где check checksum sum "
            r"сумма проверка контроль\w* balance баланс diff разница winner loser dealer победитель сдающий year month "
            r"week season год месяц сезон time duration время count игроков pass convention конвенция ∑ σ всего "
            r"control error zero контр ошибка невязка ноль avg average средн(ее|ий|яя) moons hours час(ы|ов) "
            r"evening night вечер тур table стол сдач раздач раундов кол-во количество коэф\w* moon[\s_]sho\w+ "
            r"minutes mins минуты? length limit played[\s_]to wk pot банк margin target club клуб "
            r"who[\s_]won winning[\s_]\w+ кто[\s_]выиграл"
        ),
    ),
    *((Role.RESULT, words) for words in _RESULTS),
    (Role.SURNAME, _any_of(r"surname last[\s_]?name family[\s_]name фамилия")),
    (Role.NAME, _any_of(r"player name who игрок[аи]? имя фио участник кто")),
    (Role.ROUND, _any_of(r"round hand deal (раз|с)дач[аи] раунд[а]? кон")),
    (Role.GAME, _any_of(r"game match session парти[яи] игр[аы] номер number no nr id п/п")),
]
_ZERO = re.compile(r"-?0([.,]0*)?")
_PLACE_OF = re.compile(r"(?:place|место): *(.+)", re.IGNORECASE)
_SUMS = _any_of("sum balance сумма баланс всего")
_TOTALS = _any_of(
    r"total subtotal overall sum average avg mean balance games wins итог\w* всего сумма средн\w+ баланс игр партий ∑ σ"
)
# Possessive, since ∑ is both such a word and a sign between words.
_ONLY_TOTALS = re.compile(rf"(grand |общ\w+ )?({_TOTALS.pattern}\W*+)+((for|of|за) .*|[\d\W]*)")
# Words for a column that are surnames too.
_FULL_NAME = re.compile(r"([A-Z][a-z]+) (Day|Price|Pool|Place|Hand|Rank|Weeks)")
# What people write for a player who was away.
_AWAY = {"x", "х", "×", "n/a", "na", "н", "н/я", "нет", "?", "away", "absent", "dnp", "out", "не играл", "не был"}
# A spreadsheet shows a text as it is if an apostrophe stands before it. Our own exports put one before doubtful names.
_APOSTROPHE = re.compile(r"""(?:^|(?<=[,;]))'(?="*[=+\-@＝＋－＠])""")


@dataclass(frozen=True)
class Column:
    index: int
    heading: str
    role: Role
    example: Cell
    player: str  # whose results or places they would be

    @property
    def example_text(self) -> str:
        return str(self.example.date() if isinstance(self.example, datetime) else self.example)

    @property
    def letters(self) -> str:
        """As a spreadsheet names it."""
        first, last = divmod(self.index, 26)
        return (chr(64 + first) if first else "") + chr(65 + last)


def _words(text: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text.replace("№", " no ").replace("#", " no "))
    return unicodedata.normalize("NFKC", spaced).lower()


def role_by_words(heading: str) -> Role | None:
    if heading.startswith("'") or ((name := _FULL_NAME.fullmatch(heading)) and role_by_words(name[1]) is None):
        return None
    words = _words(heading)
    return next((role for role, pattern in _WORDS if pattern.search(words)), None)


def says_total(cell: Cell) -> bool:
    return isinstance(cell, str) and bool(_TOTALS.search(_words(cell)))


def says_only_total(cell: Cell) -> bool:
    """For a cell in which other words may stand: "Total for May", but not "Games Cafe"."""
    return isinstance(cell, str) and len(cell) < 60 and bool(_ONLY_TOTALS.fullmatch(_words(cell)))


def needs_apostrophe(name: str) -> bool:
    """Whether a heading with this name would be taken for something else."""
    return not name[:1].isalpha() or role_by_words(name) is not None or not is_text(name)


def without_apostrophe(name: str) -> str:
    if name.startswith("'") and (needs_apostrophe(name[1:]) or name[1:].isalpha()):
        name = name[1:]
    return _APOSTROPHE.sub("", name)


def is_text(cell: Cell) -> bool:
    if isinstance(cell, str) and cell.startswith("'"):
        return True
    return not (is_blank(cell) or looks_like_a_figure(cell) or looks_like_a_date(cell))


def find_columns(headings: Row, rows: Sequence[Row], chosen: Mapping[int, Role], balances: bool) -> list[Column]:
    """Those that have a heading or a cell. The roles in `chosen` are the user's. `balances` add up to zero."""
    samples: list[list[Cell]] = [[] for _ in range(max(len(row.cells) for row in (headings, *rows)))]
    marked: dict[int, Cell] = {}
    for row in rows:
        for index, (sample, cell) in enumerate(zip(samples, row.cells, strict=False)):
            if cell != "" and len(sample) < CELLS_TO_JUDGE_BY and not is_blank(cell):
                if str(cell).lower() in _AWAY:
                    marked[index] = cell
                else:
                    sample.append(cell)
    samples = [sample or ([marked[index]] if index in marked else []) for index, sample in enumerate(samples)]
    found = [_column(index, str(headings.at(index)), sample) for index, sample in enumerate(samples)]
    found = [column for column in found if column.heading or column.example != ""]
    found = _without_side_table(_without_counters(found, rows, balances))
    found = _one_shape(_without_derived(found, rows))
    found = [replace(column, role=chosen.get(column.index, column.role)) for column in found]
    players = {name_key(column.player) for column in found if column.role is Role.PLAYER}
    return [
        replace(column, role=Role.UNUSED)
        if column.role is Role.PLACE and name_key(column.player) not in players
        else column
        for column in found
    ]


def _column(index: int, heading: str, sample: Sequence[Cell]) -> Column:
    """By itself, whatever the other columns are."""
    if place_of := _PLACE_OF.fullmatch(heading):
        return Column(index, heading, Role.PLACE, sample[0] if sample else "", without_apostrophe(place_of[1]))
    dates = 2 * sum(map(looks_like_a_date, sample)) > len(sample)
    figures = 2 * sum(map(looks_like_a_figure, sample)) >= len(sample)
    role = role_by_words(heading)
    if dates and role in (None, Role.GAME, Role.TABLE, Role.UNUSED):
        role = Role.DATE
    elif role is Role.DATE and sample and not any(re.search(r"\d", str(cell)) for cell in sample):
        role = Role.UNUSED  # the day of the week
    elif role is None and not heading:
        counts = figures and all(str(cell) in map(str, range(2, len(sample) + 1)) for cell in islice(sample, 2, 4))
        role = Role.GAME if counts and str(sample[:1]) in ("[0]", "[1]", "['0']", "['1']") else Role.UNUSED
    elif role is None:
        role = Role.PLAYER if figures or _are_marked_figures(sample) else Role.UNUSED
    elif role in (Role.NAME, Role.SURNAME) and figures and sample:
        role = Role.PLAYER if re.search(r"\d|\s\w$", heading) else Role.UNUSED  # "Player 2", but not "Player ID"
    elif role is Role.RESULT and not figures:
        role = Role.UNUSED
    return Column(index, heading, role, sample[0] if sample else "", without_apostrophe(heading))


def _are_marked_figures(sample: Sequence[Cell]) -> bool:
    """As "41*" is, or one word for "away" among figures. To leave such a player out would give his wins to others."""
    words = [cell for cell in sample if not looks_like_a_figure(str(cell).strip("*!? "))]
    are_answers = any(str(word).lower() in ("yes", "no", "none", "да") for word in words)
    return len(words) < len(sample) and len(set(words)) <= 1 and not are_answers


def _without_derived(columns: list[Column], rows: Sequence[Row]) -> list[Column]:
    """Of a long sheet's columns that are headed like results, some may hold money, places or running totals."""
    names, results = ([column for column in columns if column.role is role] for role in (Role.NAME, Role.RESULT))
    if len(names) != 1 or len(results) < 2:
        return columns
    named = list(islice((row for row in rows if is_text(row.at(names[0].index))), CELLS_TO_JUDGE_BY))
    players = [row.at(names[0].index) for row in named]
    figures = {column: derived.figures_in(named, column.index) for column in results[:RIVALS_TO_JUDGE_BY]}

    def is_derived(column: Column) -> bool:
        own = figures[column]
        return derived.are_places(own) or any(
            derived.are_money(own, of, column.heading) or derived.are_running_totals(own, of, players)
            for other, of in figures.items()
            if other is not column
        )

    idle = list(filter(is_derived, figures))
    return columns if idle == results else [replace(one, role=Role.UNUSED) if one in idle else one for one in columns]


def are_down_the_side(columns: Sequence[Column]) -> bool:
    """Whether the players are: "Name, R1, R2, R3"."""
    if not columns or role_by_words(columns[0].heading) is not Role.NAME or not is_text(columns[0].example):
        return False
    numbered = [one for one in columns[1:] if re.search(r"\d", one.heading) and looks_like_a_figure(one.example)]
    rest = [one.role for one in columns if one not in numbered]
    return len(numbered) > 1 and Role.PLAYER not in rest and all(one.role is not Role.RESULT for one in columns)


def _without_counters(columns: list[Column], rows: Sequence[Row], balances: bool) -> list[Column]:
    """A check sum or a count of the rows is no player, and the latter is no game's number in a long sheet."""
    roles = [column.role for column in columns]
    is_long = (roles.count(Role.NAME) or roles.count(Role.SURNAME)) == 1 and roles.count(Role.PLAYER) < 2
    first_player = next((column for column in columns if column.role is Role.PLAYER), None)

    def is_idle(column: Column) -> bool:
        cells = [str(row.at(column.index)) for row in rows[:CELLS_TO_JUDGE_BY]]
        counts = cells == [str(number) for number in range(1, len(cells) + 1)]
        if column.role is Role.GAME:
            return is_long and counts and len(cells) > 1
        if column.role is not Role.PLAYER or len(cells) < ROWS_THAT_ARE_NO_CHANCE:
            return False
        return (counts and column is first_player) or (
            balances and all(_ZERO.fullmatch(str(row.at(column.index))) for row in rows)
        )

    return [replace(column, role=Role.UNUSED) if is_idle(column) else column for column in columns]


def _without_side_table(columns: list[Column]) -> list[Column]:
    """A wide sheet may have its standings to the right of an empty column."""
    for place, (left, right) in enumerate(pairwise(columns), 1):
        roles = [column.role for column in columns[:place]]
        is_wide = right.index > left.index + 1 and roles.count(Role.PLAYER) > 1 and Role.NAME not in roles
        beside = [column.role for column in columns[place:] if column.role in (Role.NAME, Role.PLAYER)]
        if is_wide and beside[:1] == [Role.NAME]:
            return columns[:place] + [replace(column, role=Role.UNUSED) for column in columns[place:]]
    return columns


def _one_shape(columns: list[Column]) -> list[Column]:
    """Either names stand in a column with their results beside them, or each player has a column."""

    def having(role: Role) -> list[Column]:
        return [column for column in columns if column.role is role]

    if len(having(Role.NAME)) != 1:
        columns = [replace(one, role=Role.NAME) if one.role is Role.SURNAME else one for one in columns]
    names, results, players = having(Role.NAME), having(Role.RESULT), having(Role.PLAYER)
    roles: dict[int, Role] = {}
    # In a wide sheet a sum is a check. Beside a name it is his result.
    sums = [
        one for one in having(Role.UNUSED) if _SUMS.search(_words(one.heading)) and looks_like_a_figure(one.example)
    ]
    if names and (results or len(players) == 1 or (sums and not players)):
        in_pairs = len(names) == len(results) and len({re.sub(r"\d| \w$", "", one.heading) for one in names}) == 1
        if not in_pairs:
            best = min(results, key=_rank_as_a_result) if results else [*sums, *players][0]
            roles = {column.index: Role.UNUSED for column in (*names[1:], *results)} | {best.index: Role.RESULT}
        roles = {column.index: Role.UNUSED for column in players} | roles
    else:
        roles = {column.index: Role.UNUSED for column in (*names, *results, *having(Role.SURNAME))}
        if len(results) > 1 and len(players) < 2:
            # "Anna's score", "Boris's score". Where there are running totals too, the first of each name is enough.
            named = {_name_beside_the_word(column.heading): column for column in reversed(results)}
            own = {column.index: replace(column, player=name) for name, column in named.items() if name}
            columns = [own.get(column.index, column) for column in columns]
            roles |= dict.fromkeys(own, Role.PLAYER)
    if Role.RESULT not in (roles.get(column.index, column.role) for column in columns):
        roles |= {column.index: Role.UNUSED for column in having(Role.TABLE)}  # each row is a game anyway
    for role in (Role.DATE, Role.GAME, Role.ROUND, Role.TABLE, Role.STAKE, Role.NOTE):
        roles |= {column.index: Role.UNUSED for column in having(role)[1:]}
    return [replace(column, role=roles.get(column.index, column.role)) for column in columns]


def _rank_as_a_result(column: Column) -> tuple[bool, int]:
    words = _words(column.heading)
    rank = next(rank for rank, pattern in enumerate(_RESULTS) if pattern.search(words))
    return bool(re.search("running|cumul|нараст", words)), rank


def _name_beside_the_word(heading: str) -> str:
    words = [word for word in re.split(r"[\s_(),:]+", heading) if word and role_by_words(word) is not Role.RESULT]
    return re.sub(r"['’]s$", "", " ".join(words)).strip(" -–—")
