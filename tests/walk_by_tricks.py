"""Two keepers and a watcher take a random walk through an evening of Bleaktrick, in any browser.

A trick has no note to know it by. So the rounds are played first, and both keepers write down the same ones: by tricks
or by piles, ahead, behind or with no signal. The sheet must hold those rounds once each, as far as anybody has written
them, and the only question that anybody may be asked is whether a trick or a round happened twice.
"""

from referee import read_record, replay
from referee.bleaktrick.rules import COPIES, TRICKS_IN_A_ROUND, VALUES
from referee.bleaktrick.scoring import follow_tricks
from tests.outbox import WAITING
from tests.records import record
from tests.walk import Walk

SET_UP = {"game": "bleaktrick", "rounds": 1000}


class WalkByTricks(Walk):
    def set_up(self):
        return SET_UP | {"players": self.random.choice([3, 4])}

    def begin(self):
        self.table = self.sheet().table
        self.length = TRICKS_IN_A_ROUND[len(self.table.seats)]
        self.played = []  # every trick of the evening
        self.written_to = 0  # how many of them the sheet must hold
        self.reached = dict.fromkeys(self.keepers, 0)  # how many each phone has, waiting or not

    def steps(self, phone):
        anywhere = [*[self.trick] * 6, self.piles, self.switch_network, self.switch_network]
        if phone.offline:
            return [*anywhere, self.reload] if phone.opens_offline else anywhere
        return [*anywhere, self.trick_behind, self.round_behind, self.penalty, self.reload, self.back]

    def round_at(self, number):
        while len(self.played) < (number + 1) * self.length:
            values = self.random.sample([*VALUES] * COPIES, self.length)
            self.played += [(self.random.choice(self.table.seats), value) for value in values]
        return self.played[number * self.length :][: self.length]

    def check(self):
        whole, begun = divmod(self.written_to, self.length)
        rounds = [{"type": "round", "tricks": self.round_at(number)} for number in range(whole)]
        if begun:
            rounds.append({"type": "round", "tricks": self.round_at(whole)[:begun], "unfinished": True})
        expected = replay(read_record(record(*rounds, **SET_UP, players=len(self.table.seats))))
        sheet = self.sheet()
        assert _rounds(sheet) == _rounds(expected)
        assert sheet.table.live_round == expected.table.live_round
        assert sorted(line.entry.note for line in sheet.lines if not line.entry.is_deal) == sorted(self.expected)
        self.catch_up()
        for phone in self.keepers:
            if not phone.offline:
                self.reached[phone] = self.written_to
                assert phone.figures() == self.watcher.figures() != []

    def use(self, phone, way):
        if phone.shown()["way"] != way:
            phone.click("#deal .chips [data-step=way]")
            self.key(phone, way)

    def key(self, phone, value):
        phone.click(f"#deal .steps > .open :is(input[type=radio], button):enabled[value='{value}']")

    def tap_trick(self, phone, number):
        winner, value = self.round_at(number // self.length)[number % self.length]
        self.use(phone, "tricks")
        self.key(phone, self.ids()[winner])
        self.key(phone, value)
        phone.shown()

    def tap_piles(self, phone, number):
        piles = follow_tricks(self.round_at(number), self.table.rules, self.table.seats)
        self.use(phone, "piles")
        for player, pile in piles.cards.items():
            for value in self.random.sample(pile, len(pile)):
                self.key(phone, value)
            if phone.open_step() == f"pile_{self.ids()[player]}":
                self.key(phone, "done")
        for step, player in (("bleak", piles.owner), ("last_trick", piles.last_trick)):
            if phone.open_step() == step:
                self.key(phone, self.ids()[player])
        phone.click("#deal [data-save]")
        phone.shown()

    def trick(self, phone):
        self.tap_trick(phone, self.reached[phone])
        self.reached[phone] += 1
        self.send(phone)

    def piles(self, phone):
        number = self.reached[phone] // self.length
        self.tap_piles(phone, number)
        self.reached[phone] = (number + 1) * self.length
        self.send(phone)

    def trick_behind(self, phone):
        """One keeper enters two tricks, and the other only then enters the first of them."""
        other, number = self.other_than(phone), self.written_to
        if other.offline:
            return
        for _trick in range(2):
            self.trick(phone)
            self.check()
        # A value whose four cards are all in the piles has no key.
        tapped = [value for _winner, value in self.played[number + 2 - (number + 2) % self.length : number + 2]]
        if tapped.count(self.played[number][1]) < COPIES:
            self.tap_trick(other, number)
            other.click(".conflict a.main[data-drop]")
            self.send(other)

    def round_behind(self, phone):
        """Both enter the piles of one round, one after the other."""
        other, number = self.other_than(phone), self.written_to // self.length
        if other.offline:
            return
        self.piles(phone)
        self.check()
        self.tap_piles(other, number)
        other.click(".conflict a.main[data-drop]")
        self.send(other)

    def penalty(self, phone):
        self.write(phone, f"ruling/?offender=p1&infraction=other&points_p1=-{len(self.taken)}")

    def send(self, phone):
        if phone.offline:
            return
        while question := phone.until(f"""dispatchEvent(new Event("online"));
            if (document.querySelector("#deal[aria-busy]")) return null;
            const question = visible("#outbox :is(.conflict, [data-cause].own), [data-problem]")[0]?.innerText;
            return question ? [question] : ({WAITING})().then((waiting) => !waiting.length && [""])""")[0]:
            assert phone.sees(".conflict a.main[data-drop]"), question
            self.taken.append("again")
            phone.run("window.asked = visible('.conflict')[0]")
            phone.click(".conflict [data-as-next] button")
            phone.until("return !window.asked.isConnected || !window.asked.getClientRects().length")
        self.written_to = max(self.written_to, self.reached[phone])


def _rounds(sheet):
    return [(line.dealer, [posting[:3] for posting in line.postings]) for line in sheet.lines if line.entry.is_deal]
