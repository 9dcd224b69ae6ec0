"""Writing a deal out as books, forums and programs do, in a random mix."""

from referee.cards import Suit
from referee.preference.position import DECK

# From the seven to the ace.
RANKS = [
    "7 8 9 10 J Q K A",
    "7 8 9 T J Q K A",
    "7 8 9 X J Q K A",
    "7 8 9 0 J Q K A",
    "7 8 9 10 В Д К Т",
    "7 8 9 0 В Д К Т",
    "7 8 9 Х В Д К Т",
    "7 8 9 10 B Д K T",
    "7 8 9 X B Д K T",
    "7 8 9 10 в д к т",
]
SIGNS = ["♠ ♣ ♦ ♥", "♠️ ♣️ ♦️ ❤️", "♤ ♧ ♢ ♡", "!S !C !D !H"]
INITIALS = ["S C D H", "s c d h", "П Т Б Ч", "п т б ч"]
WORDS = ["пика трефа бубна черва", "Пики Трефы Бубны Червы", "пики крести буби черви", "Spades Clubs Diamonds Hearts"]
SEATS = ["West East South", "W E S", "Запад Восток Юг", "З В Ю", "ЗАПАД ВОСТОК ЮГ"]
BRIDGE = [Suit.SPADES, Suit.HEARTS, Suit.DIAMONDS, Suit.CLUBS]


def random_deal(random, size):
    """Three hands, and two cards that nobody holds."""
    cards = random.sample(DECK, 3 * size + 2)
    return [sorted(cards[seat * size :][:size], reverse=True) for seat in range(3)], cards[-2:]


def random_style(random, ranks=None):
    """A function from a hand to the texts of its suits, and what joins those in a line."""
    ranks = (ranks or random.choice(RANKS)).split()
    order = random.choice([list(Suit), BRIDGE])
    suits = random.choice(SIGNS + INITIALS + WORDS)
    shape = random.choice(["by suit"] * 4 + ["by card", "dots"])
    if suits in SIGNS:
        joint, between, joiner = (
            random.choice(["", " ", ": "]),
            random.choice(["", " ", ","]),
            random.choice([" ", "  ", "; "]),
        )
    elif suits in INITIALS:
        joint, between, joiner = random.choice([":", ": "]), random.choice(["", " ", ","]), random.choice([" ", "; "])
    else:
        joint, between, joiner = (
            random.choice([" ", ": ", " — "]),
            random.choice(["", " ", ", "]),
            random.choice([", ", "; ", " "]),
        )
    void, marks = random.choice(["—", "-", "нет"]), suits.split()

    def held(hand, suit):
        return [ranks[card.rank - 7] for card in hand if card.suit is suit]

    def write(hand):
        if shape == "dots":
            return [".".join("".join(held(hand, suit)) for suit in BRIDGE)]
        if shape == "by card":
            space = " " * (suits in WORDS)
            return [" ".join(rank + space + marks[suit] for suit in order for rank in held(hand, suit))]
        return [marks[suit] + joint + (between.join(held(hand, suit)) or void) for suit in order]

    return write, joiner


def random_text(random, hands, discard, names=None):
    """`names` are the seats' own, if they are to be used."""
    ranks = random.choice(RANKS)
    styles = (
        [random_style(random, ranks)] * 3 if random.random() < 0.7 else [random_style(random, ranks) for _ in hands]
    )
    names = names or random.choice([None, *(seats.split() for seats in SEATS)])
    seats = random.sample(range(3), 3) if names else range(3)
    layout = random.choice(["lines", "lines", "blocks", "one line"])
    written = []
    for seat in seats:
        write, joiner = styles[seat]
        name = f"{names[seat]}:{chr(10) if layout == 'blocks' else ' '}" if names else ""
        written.append(name + ("\n" if layout == "blocks" else joiner).join(write(hands[seat])))
    text = {"lines": "\n", "blocks": "\n\n", "one line": random.choice([" / ", " | "])}[layout].join(written)
    if len(hands[0]) == 10 and random.random() < 0.4:
        write, joiner = styles[0]
        cards = random.choice([" ".join(map(str, discard)), joiner.join(write(discard))])
        text += f"\n{random.choice(['Снос', 'Discard', 'Прикуп'])}: {cards}"
    return text


OF_SUITS = ["пик треф бубен червей", "spades clubs diamonds hearts"]
RANK_WORDS = ["семёрка восьмёрка девятка десятка валет дама король туз", "seven eight nine ten jack queen king ace"]
VOIDS = [["{of} нет", "нет {of}", "без {of}"], ["no {of}", "void in {of}", "{of}: none"]]
OWNERS = ["{name}: ", "{name}'s hand: ", "{name} (10 cards): ", "{name} — "]


def _phrase(random, suit, held, language, joiner):
    """One suit of a hand, in a notation of its own."""
    of = OF_SUITS[language].split()[suit]
    mark = random.choice([WORDS[3 * language], SIGNS[0], ["П Тр Б Ч", "S C D H"][language]]).split()[suit]
    if not held:
        return random.choice([*VOIDS[language], "{mark} —", "— {mark}"]).format(of=of, mark=mark)
    spelt = random.choice([RANKS[4 - 4 * language]] * 3 + [RANK_WORDS[language]])
    ranks = [spelt.split()[card.rank - 7] for card in held]
    # Nobody could read ranks that stand further apart than their suits.
    between = random.choice([" ", *[""] * (spelt not in RANK_WORDS), *[", ", ","] * (joiner != " ")])
    space = " " if spelt in RANK_WORDS or len(mark) > 1 else random.choice(["", " "])
    listed = between.join(ranks)
    return random.choice(
        [
            f"{mark}{space}{listed}",
            f"{mark}: {listed}",
            f"{mark} — {listed}",
            f"{listed}{space}{mark}",
            f"{listed} {'of ' * language}{of}",
            " ".join(f"{rank}{space}{mark}" for rank in ranks),
        ]
    )


def random_prose(random, hands):
    """As people type: a suit before its ranks or after them, and a void named or left out."""
    language, owner = random.randrange(2), random.choice(OWNERS)
    names = random.choice([None, SEATS[2 - 2 * language].split(), ["Vera", "Boris", "Gleb"]])
    lines = []
    for seat, hand in enumerate(hands):
        suits = [(suit, [card for card in hand if card.suit is suit]) for suit in random.sample(list(Suit), 4)]
        joiner = random.choice([", ", ", ", "; ", " "])
        phrases = [_phrase(random, *suit, language, joiner) for suit in suits if suit[1] or random.random() < 0.4]
        name = owner.format(name=names[seat]) if names else ""
        lines.append(name + joiner.join(phrases))
    return "\n".join(lines)
