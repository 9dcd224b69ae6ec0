"""Whatever is put into a field or given to a parser, it is answered in words, with no work beyond reading it.

Work is counted in calls, which a busy machine does not change. `benchmarks/knocks/` has the times.
"""

import cProfile
import json
import random
import unicodedata
from html.parser import HTMLParser
from urllib.parse import urljoin

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from referee import Refusal, check, read_record
from referee.cards import read_cards
from referee.company_record import read_company
from referee.dates import read_time
from referee.numbers import read_decimal
from referee.preference import pasted
from referee.preference.bids import read_game
from referee.preference.calls import read_call
from referee.schema import read_name, read_text, word
from referee.sums import read_sum
from scorekeeper.company.models import Company
from scorekeeper.games.kind import KINDS
from scorekeeper.imports import limits, parser
from scorekeeper.wording import refusal_message
from tests.app import routes
from tests.app.pages import words
from tests.app.test_import import upload
from tests.app.test_links import ENTRIES
from tests.companies import company_file, owes
from tests.records import all_pass, record

# Accents in the wrong order take quadratic time to normalise. The others are many small parts each.
ACCENTS = "a" + "\u0301" * 20_000 + "\u0316" * 20_000
UNITS = ["1 ", "1.", "1,", "7S ", "♠A", "p1:7 ", "pass.", "a,", "½", "\n", "["]
LONGEST_NORMALISED = 3000


def oversize(dice):
    return [*((unit * 40_000)[:40_000] for unit in ("1 ", dice.choice(UNITS))), ACCENTS]


@pytest.fixture(autouse=True)
def _nothing_long_is_normalised(monkeypatch):
    real = unicodedata.normalize

    def normalize(form, text):
        assert len(text) <= LONGEST_NORMALISED
        return real(form, text)

    monkeypatch.setattr(unicodedata, "normalize", normalize)


def counted(work, *arguments):
    with cProfile.Profile(subcalls=False) as profile:
        result = work(*arguments)
    return sum(entry.callcount for entry in profile.getstats()), result


class Forms(HTMLParser):
    """A page's forms: the method, the address, what each field holds, and the fields that can be typed in."""

    def __init__(self, page, address):
        super().__init__()
        self.address, self.found = address, []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        field = dict(attributes)
        if tag == "form":
            self.found.append((field.get("method", "get"), urljoin(self.address, field.get("action", "")), {}, []))
        elif tag in ("input", "textarea") and self.found and "name" in field:
            *_where, values, typed = self.found[-1]
            if field.get("type") not in ("radio", "checkbox", "file") or "checked" in field:
                values[field["name"]] = field.get("value") or ""
            if field.get("type", "text") in ("text", "search", "date", "url"):
                typed.append(field["name"])


@pytest.fixture
def pages(request, client, start):
    def showing(table):
        return [address for address, statuses in table.items() if getattr(statuses, "keeper", statuses) == 200]

    if request.param == "outside":
        return showing(routes.outside()) + [f"/new/{kind}/" for kind in KINDS]
    if request.param == "company":
        upload(client, company_file(owes("Anna", "Boris", 5)))
        return showing(routes.under_company_link(Company.objects.get().keep_token))
    game = start(ENTRIES[request.param], game=request.param)
    forms = [f"{game.keep_url}write/{name}/" for name in KINDS[game.kind].forms]
    return forms + (showing(routes.under_link(game, game.keep_token)) if game.kind == "preference" else [])


@pytest.mark.parametrize("pages", ["outside", "company", *ENTRIES], indirect=True)
def test_oversize_text_in_every_form_costs_no_more_than_twice_reading_it(client, pages):
    dice, forms = random.Random(0), {}
    for address in pages:
        if ".pdf" not in address and (page := client.get(address)).get("Content-Type", "").startswith("text/html"):
            forms |= {(form[1], *form[3]): form for form in Forms(page.text, address).found if form[3]}
    assert forms
    for method, address, values, typed in forms.values():
        send, plainest = getattr(client, method), None
        for text in oversize(dice):
            # An address holds far less than a form, and Django reads 2.5 MB of a form at most.
            text = text if method == "post" and len(typed) < 25 else text[15_000:25_000]
            unread = dict.fromkeys(typed, text[:100] + "\x01") | {f"unread-{name}": text for name in typed}
            plainest = plainest or counted(send, address, values | unread)[0]
            calls, answer = counted(send, address, values | dict.fromkeys(typed, text))
            assert answer.status_code < 500, address
            if calls > 2 * plainest:  # merely decoding this text may take more
                assert calls <= 2 * counted(send, address, values | unread)[0], (address, typed, text[:9])


PARSERS = [
    read_name,
    read_time,
    read_decimal,
    read_sum,
    read_cards,
    read_game,
    read_call,
    pasted.read_deal,
    word,
    lambda text: read_text(text, 500),
    lambda text: read_record(record(all_pass(2, 3, 5, note=text), stake=text) | {"title": text}),
    lambda text: read_record(record({"type": text, text: text})),
    lambda text: read_company(company_file(members=[text])),
    lambda text: check.read_deal({"game": "hearts", "hands": [text] * 4, "plays": text}),
]


def answer_of(parse, given):
    try:
        return parse(given)
    except Refusal as refusal:
        return refusal_message(refusal)


@pytest.mark.parametrize("parse", PARSERS, ids=range(len(PARSERS)))
def test_a_parser_turns_oversize_text_away_unread(parse):
    answer_of(parse, "warming up")
    for text in [ACCENTS, *(unit * 40_000 for unit in UNITS)]:
        assert counted(answer_of, parse, text)[0] < 5000, text[:9]


PIECES = [*UNITS, *'AKQT79x♥♦ВДТ-−:;"{}]\\\0\t\u00a0\u0301\u200d\u2068\ud800²٣', "10", "e9", "West", "Юг", "2026-"]


@settings(derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_a_parser_reads_any_text_or_refuses_it_in_words(text):
    for parse in PARSERS:
        answer_of(parse, text)
    for found in parser.read_inputs(text.encode(errors="replace")):
        assert refusal_message(found) if isinstance(found, Refusal) else answer_of(read_record, found)


@pytest.mark.parametrize(
    "junk",
    [
        record(players=[1] * 50_000),
        record() | {str(key): 1 for key in range(50_000)},
        record(all_pass(2, 3, 5) | {"tricks": {str(key): 1 for key in range(50_000)}}),
        record({"type": "round", "tricks": [1] * 50_000}, game="bleaktrick"),
    ],
    ids=["players", "keys", "table", "tricks"],
)
def test_a_record_with_fifty_thousand_faults_is_refused_for_one(junk):
    answer_of(read_record, junk)
    calls, message = counted(answer_of, read_record, junk)
    assert "the most is 1" in message
    assert calls < 5000


@pytest.mark.parametrize(
    "unit", [b"{},", b"[],", b"1.5,", b"1,", b'"ab",', b"[[[[]]]],", b'{"a":{}},'], ids=bytes.decode
)
def test_16_mb_of_junk_is_not_even_parsed(unit):
    assert not limits.can_be_parsed(b"[" + unit * (16_000_000 // len(unit)))


@pytest.mark.parametrize("kind", ENTRIES)
def test_a_backup_with_as_many_entries_as_the_limits_allow_is_not_taken_for_junk(kind):
    entry = json.dumps(ENTRIES[kind] | {"dealer": "Anna"}, separators=(",", ":")).encode() + b","
    assert limits.can_be_parsed(entry * min(limits.LIMITS["entries"], 16_000_000 // len(entry)))


def test_a_company_that_names_one_game_over_and_over_gets_it_once(client, db):
    game = record(*[all_pass(2, 3, 5)] * 100) | {"id": "one"}
    upload(client, [game, company_file(*["one"] * 3000)])
    assert Company.objects.get().games.count() == 1


def test_companies_cannot_have_one_long_game_copied_over_and_over(client, db, monkeypatch):
    monkeypatch.setitem(limits.LIMITS, "entries", 100)
    game = record(*[all_pass(2, 3, 5)] * 100) | {"id": "one"}
    assert "too large" in words(upload(client, [game, *(company_file("one", id=name) for name in "abc")]))
