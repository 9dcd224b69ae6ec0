"""Two keepers and a watcher take a random walk through an evening, in any browser.

Every entry gets a note of its own, by which the walk knows it on the sheet. After each step the sheet must hold exactly
the entries that were saved, once each and as they were shown, and each form what was entered into it, or a notice.
"""

import json
import os
import random
import re
import time
from itertools import count

from django.utils import translation

from referee import read_record, replay
from scorekeeper.games.kind import KINDS
from scorekeeper.wording.lines import tell
from tests.outbox import WAITING
from tests.processes import direct
from tests.records import NAMES, record

# For a long walk: SCOREKEEPER_WALKS=10x200 is ten seeds of 200 steps.
SEEDS, STEPS = map(int, os.environ.get("SCOREKEEPER_WALKS", "1x30").split("x"))
TABLES = {
    "preference": {"convention": "leningrad", "pool": 1000},
    "hearts": {"game": "hearts", "target": 2000},
}
PATIENCE = 30  # seconds
_VISIBLE = "(selector) => [...document.querySelectorAll(selector)].filter((one) => one.getClientRects().length)"


class Phone:
    """`page` has evaluate, goto, reload and go_back; `set_offline` cuts its network."""

    def __init__(self, page, set_offline, url, opens_offline=False):
        """`opens_offline` says that it has a service worker."""
        self.page, self.set_offline, self.url, self.opens_offline = page, set_offline, url, opens_offline
        self.offline, self.entered, self.waiting = False, {}, []
        self.replacing = ""  # the note of the entry that the first waiting one is to replace
        page.goto(url)

    def run(self, script):
        return self.page.evaluate(f"(() => {{ const visible = {_VISIBLE}; {script} }})()")

    def until(self, script):
        deadline, found = time.monotonic() + PATIENCE, None
        pause = 0.02
        while time.monotonic() < deadline:
            try:
                if found := self.run(f"if (document.readyState !== 'complete') return null; {script}"):
                    return found
            except Exception as error:  # the page is being replaced
                found = error
            time.sleep(pause)
            pause = min(2 * pause, 0.2)  # each look takes time from the page that it waits for
        raise AssertionError(f"{script} gave {found!r} on:\n{self.run('return document.body.innerText')}")

    def click(self, selector, which=0.0):
        found = f"const found = visible({selector!r})"
        self.until(f"{found}; found[Math.floor({which} * found.length)]?.click(); return found.length")

    def leave_by(self, selector):
        self.run("window.left = true")
        self.click(selector)
        self.until("return !window.left")

    def type(self, name, text):
        self.run(f"""const field = document.querySelector("main [name={name}]");
            field.value = {text!r}; field.dispatchEvent(new Event("input", {{ bubbles: true }}))""")

    def sees(self, selector):
        return self.run(f"return visible({selector!r}).length") > 0

    def shown(self):
        """The deal form's answers as the user sees them."""
        return self.until("""if (!document.querySelector("#deal:not([aria-busy]) .chips[data-drawn]")) return null;
            const keys = document.querySelectorAll("#deal .steps > :not([hidden]) :checked");
            const answers = Object.fromEntries([...keys].map(({ name, value }) => [name, value]));
            return { ...answers, note: document.querySelector("#deal [name=note]").value }""")

    def open_step(self):
        return self.run("return visible('#deal .steps > .open')[0]?.dataset.field")

    def figures(self):
        return self.run("return visible('#standings > .standings b').map((one) => one.textContent.replace(',', '.'))")

    def wait_for_the_worker(self):
        """Until it serves this page and has a copy of the sheet."""
        self.until("return navigator.serviceWorker.controller && caches.match(location.href).then(Boolean)")

    def version(self):
        return "JSON.parse(document.querySelector('#standings')?.dataset.state ?? '{}').version"

    def catch_up(self, version):
        self.until(f"dispatchEvent(new Event('online')); return {self.version()} === {version}")


class Walk:
    def __init__(self, server, kind_name, seed, new_phone):
        """`new_phone(url)` makes a `Phone`."""
        self.random, self.kind, self.notes = random.Random(seed), KINDS[kind_name], count(1)
        keep, self.watch = server.store(record(**self.set_up()))
        self.keepers, self.watcher = [new_phone(keep), new_phone(keep)], new_phone(self.watch)
        self.expected = {}  # by note: the answers that were shown at Save
        self.earlier = []  # what was expected before each change that can be undone
        self.taken = []

    def set_up(self):
        return TABLES[self.kind.name]

    def begin(self):
        for phone in self.keepers:
            phone.entered = phone.shown()

    def steps(self, phone):
        anywhere = [self.tap, self.tap, self.save, self.save, self.save, self.switch_network]
        if phone.offline:
            return [*anywhere, self.reload] if phone.opens_offline else anywhere
        online = [self.edit, self.rule, self.join, self.undo, self.twin, self.reload, self.back, self.switch_language]
        return anywhere + online

    def go(self, steps=STEPS):
        self.begin()
        try:
            for _step in range(steps):
                phone = self.random.choice(self.keepers)
                step = self.random.choice(self.steps(phone))
                self.taken.append(f"{self.keepers.index(phone)}:{step.__name__}")
                step(phone)
                self.check()
            for phone in self.keepers:
                if phone.offline:
                    self.switch_network(phone)
            self.check()
        except AssertionError as error:
            raise AssertionError(f"After {' '.join(self.taken)}:\n{error}") from error

    def fetch(self, address=""):
        with direct.open(self.watch + address) as response:
            return response.read().decode()

    def sheet(self):
        return replay(read_record(json.loads(self.fetch("record.json"))))

    def ids(self):
        return {name: f"p{number}" for number, name in enumerate(NAMES, 1)}

    def catch_up(self):
        version = int(re.search(r"&quot;version&quot;: (\d+)", self.fetch())[1])
        for phone in (*self.keepers, self.watcher):
            if not phone.offline:
                phone.catch_up(version)

    def check(self):
        sheet = self.sheet()
        assert sorted(line.entry.note for line in sheet.lines) == sorted(self.expected)
        for index, line in enumerate(sheet.lines):
            if line.entry.is_deal:
                stored = self.kind.deal_form(sheet.before(index), self.ids(), editing=line).shown()
                # By which way a round was entered is not stored.
                shown = {name: value for name, value in self.expected[line.entry.note].items() if name != "way"}
                assert {name: stored[name] for name in shown} == shown
        self.catch_up()
        for phone in self.keepers:
            shown = phone.shown()
            assert shown == phone.entered or phone.sees("#deal .notice"), f"{phone.entered} became {shown}"
            phone.entered = shown
            assert phone.offline or phone.figures() == self.watcher.figures() != []

    def written(self, answers, instead_of=""):
        self.earlier.append(self.expected)
        kept = {note: others for note, others in self.expected.items() if note != instead_of}
        self.expected = kept | {answers["note"]: answers}

    def new_note(self):
        return f"n{next(self.notes)}"

    def tap(self, phone):
        if tapped := phone.sees("#deal .steps > .open"):
            phone.click("#deal .steps > .open input:enabled", self.random.random())
            phone.entered = phone.shown()
        return tapped

    def fill_in(self, phone):
        while self.tap(phone):
            pass
        if not phone.shown()["note"]:
            phone.type("note", self.new_note())
        return phone.shown()

    def previewed(self, phone):
        """Nothing, where the form says that it cannot tell."""
        if phone.offline or phone.sees("[data-move-on]"):
            return None
        phone.until("return document.querySelector('.preview').childElementCount")
        postings = "[...document.querySelectorAll('.preview .postings li')].map((one) => one.textContent)"
        return phone.run(f"return [document.documentElement.lang, {postings}]")

    def check_preview(self, preview, note):
        language, postings = preview
        (line,) = (line for line in self.sheet().lines if line.entry.note == note)
        with translation.override(language):
            assert tell(line).postings == postings

    def save(self, phone):
        answers = self.fill_in(phone)
        preview = self.previewed(phone)
        phone.click("#deal [data-save]")
        phone.waiting.append(answers)
        phone.entered = phone.shown()
        if not phone.offline and not self.send(phone) and preview:
            self.check_preview(preview, answers["note"])

    def send(self, phone):
        """Until nothing waits, with a random answer to each question. Returns whether there was one."""
        asked = False
        while phone.waiting:
            left, question = phone.until(f"""dispatchEvent(new Event("online"));
                if (document.querySelector("#deal[aria-busy]")) return null;
                const asked = () => visible("#outbox :is(.conflict, [data-cause].own), [data-problem]")[0];
                const question = asked();
                return ({WAITING})().then(({{ length }}) =>
                    question === asked() && (question || !length) && [length, question?.className ?? ""])""")
            back_in_form = "error" in question
            while len(phone.waiting) > left + back_in_form:
                self.written(phone.waiting.pop(0), phone.replacing)
                phone.replacing = ""
            if not question:
                break
            asked, phone.replacing = True, ""
            if question == "conflict":
                self.choose(phone)
                continue
            # It no longer fits the table, and the phone has said why.
            phone.waiting.pop(0)
            if not back_in_form:
                phone.click("#outbox .pending:first-child button")
            if phone.sees("[data-problem]"):
                phone.click("[data-clear]")
            phone.entered = phone.shown()
        return asked

    def choose(self, phone):
        theirs = re.search(r"n\d+", phone.run("return visible('.conflict dd')[0].textContent"))
        choice = phone.run(f"""const choices = visible(".conflict :is(a, button)");
            const choice = choices[Math.floor({self.random.random()} * choices.length)];
            const replaces = choice.form?.elements.uid.value === visible(".conflict")[0].dataset.theirs;
            choice.click();
            return choice.form ? (replaces ? "replace" : "add") : "drop";""")
        self.taken.append(choice)
        if choice == "drop":
            phone.waiting.pop(0)
            phone.until("return visible('[data-undrop]').length || visible('.conflict').length")
        if choice == "replace":
            phone.replacing = theirs[0] if theirs else ""

    def switch_network(self, phone):
        if phone.opens_offline and not phone.offline:
            phone.wait_for_the_worker()
        phone.offline = not phone.offline
        phone.set_offline(phone.offline)
        if not phone.offline:
            self.send(phone)

    def other_than(self, phone):
        (other,) = (keeper for keeper in self.keepers if keeper is not phone)
        return other

    def twin(self, phone):
        """The other keeper enters the same deal a moment later."""
        other = self.other_than(phone)
        if other.offline or other.sees("#deal.begun") or phone.sees("[data-move-on]"):
            return
        answers = self.fill_in(phone)
        self.save(phone)
        self.catch_up()
        while step := other.open_step():
            key = f"#deal .steps > .open input:enabled[value='{answers.get(step)}']"
            if not other.sees(key):  # the deal has moved on, and with it who holds cards
                other.entered = other.shown()
                return
            other.click(key)
        if other.shown() | {"note": answers["note"]} == answers and len(self.sheet().table.seats) < 4:
            other.click("#deal [data-save]")
            other.click(".conflict [data-drop]")
        other.entered = other.shown()

    def interrupt(self, phone):
        self.random.choice([self.reload, self.back, lambda _phone: None])(phone)

    def reload(self, phone):
        phone.page.reload()

    def back(self, phone):
        phone.leave_by("header a[href$='/menu/']")
        phone.page.go_back()
        phone.until("return !location.pathname.endsWith('/menu/')")
        phone.run("window.left = false")

    def switch_language(self, phone):
        phone.leave_by("header a[href$='/menu/']")
        phone.leave_by("[name=language]")
        phone.page.goto(phone.url)

    def edit(self, phone):
        uids = re.findall(r'id="entry-([\w-]+)"', self.fetch("deals/"))[::-1]
        deals = [uid for uid, line in zip(uids, self.sheet().lines, strict=False) if line.entry.is_deal]
        if not deals or len(self.expected) > len(uids):
            return
        entered = phone.entered
        phone.page.goto(f"{phone.url}deals/{self.random.choice(deals)}/")
        phone.click("#deal .chips button", self.random.random())
        answers = self.fill_in(phone)
        self.interrupt(phone)
        assert phone.shown() == answers
        preview = self.previewed(phone)
        phone.leave_by("#deal [data-save]")
        self.written(answers)
        self.check_preview(preview, answers["note"])
        phone.page.goto(phone.url)
        phone.entered = entered

    def write(self, phone, address, **typed):
        typed["note"] = self.new_note()
        phone.page.goto(f"{phone.url}write/{address}")
        for name, text in typed.items():
            phone.type(name, text)
        self.interrupt(phone)
        assert {
            name: phone.run(f"return document.querySelector('main [name={name}]').value") for name in typed
        } == typed
        phone.leave_by("main .foot button")
        # The other phone has just written something, and this entry comes after it.
        while phone.sees(".conflict"):
            phone.leave_by(".conflict [data-as-next] button")
        self.written({"note": typed["note"]})
        phone.page.goto(phone.url)

    def rule(self, phone):
        """A penalty, or a ruling that ends the deal."""
        table = self.sheet().table
        offender = self.ids()[table.left_of(table.dealer)[0]]
        rulings = {
            "preference": [
                "refused-to-play&bid=7S",
                "revoke&in_play=on",
                f"other&mountain_{offender}={len(self.taken)}",
            ],
            "hearts": ["revoke", f"other&points_{offender}={len(self.taken)}"],
        }
        ruling = self.random.choice(rulings[self.kind.name])
        self.write(phone, f"ruling/?offender={offender}&infraction={ruling}")

    def join(self, phone):
        if len(seats := self.sheet().table.seats) < 5:
            self.write(phone, "join/", player_name=NAMES[len(seats)])

    def undo(self, phone):
        if self.earlier and phone.sees("#tools [formaction*='/undo/']"):
            before = phone.run(f"return {phone.version()}")
            phone.click("#tools [formaction*='/undo/']")
            phone.until(f"return {phone.version()} > {before} && visible('#messages p').length")
            self.expected = self.earlier.pop()
