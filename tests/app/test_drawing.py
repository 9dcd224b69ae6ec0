"""The bullet and the chart: the right figures, and no writing across a line or other writing."""

import math
from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest
from django.utils import translation

from benchmarks.pdf import long_game
from referee import read_record, replay
from scorekeeper.drawing import svg
from scorekeeper.drawing.chart import draw_chart
from scorekeeper.drawing.players import colours, short_names
from scorekeeper.drawing.svg import Point
from scorekeeper.games.preference.bullet.drawing import draw_blank_bullet, draw_bullet
from scorekeeper.games.preference.bullet.screen import draw_screen_bullet
from tests.printing import LONG_NAMES, large_figures
from tests.records import NAMES, adjustment, all_pass, contract, hearts_round, sheet

SIX = contract("Anna", "6S", 6, Boris="whist", Vera="pass")
PAPER = Point(556, 480)
SIZES = [Point(695, 380), Point(556, 500)]


def on_paper(played):
    return draw_bullet(played, PAPER)


def elements(drawing, tag):
    return ElementTree.fromstring(drawing).findall(f"{{*}}{tag}")


def texts(drawing):
    return [text.text for text in elements(drawing, "text")]


def outline(text):
    """Left, top, right and bottom of the ink of capitals and figures."""
    x, y, size = (float(text.get(name)) for name in ("x", "y", "font-size"))
    width, height = svg.width(text.text or "", size, text.get("font-weight") == "bold"), 0.73 * size
    left = x - width * {"start": 0, "middle": 0.5, "end": 1}[text.get("text-anchor")]
    if turn := text.get("transform"):
        left = x - height if "(-90" in turn else x
        return left, y - width / 2, left + height, y + width / 2
    return left, y - height, left + width, y


def points_on_lines(drawing):
    for path in elements(drawing, "path"):
        for run in path.get("d").split("M")[1:]:
            for a, b in pairwise(tuple(map(float, point.split())) for point in run.split("L")):
                steps = int(math.dist(a, b) / 2) + 1
                yield from ((a[0] + (b[0] - a[0]) * n / steps, a[1] + (b[1] - a[1]) * n / steps) for n in range(steps))


def faults(drawing, lines=True):
    _left, _top, width, height = map(float, ElementTree.fromstring(drawing).get("viewBox").split())
    boxes = [(text.text, outline(text)) for text in elements(drawing, "text")]
    found = [words for words, box in boxes if min(box) < 0 or box[2] > width or box[3] > height]
    for (one, a), (other, b) in combinations(boxes, 2):
        if min(a[2], b[2]) - max(a[0], b[0]) > 0.5 and min(a[3], b[3]) > max(a[1], b[1]):
            found.append((one, other))
    if lines:
        x, y, radius = (float(elements(drawing, "circle")[0].get(name)) for name in ("cx", "cy", "r"))
        ink = [point for point in points_on_lines(drawing) if math.dist(point, (x, y)) > radius]
        ink += [(x + radius * math.cos(n / 20), y + radius * math.sin(n / 20)) for n in range(126)]
        found += [words for words, b in boxes if any(b[0] < px < b[2] and b[1] < py < b[3] for px, py in ink)]
    return found


def on_a_phone(played, **more):
    return draw_screen_bullet(played, {player: player for player in played.table.results}, **more)


def marked(drawing, look, attribute):
    return {shape.get(attribute) for shape in elements(drawing, "polygon") if look in shape.get("class").split()}


def test_a_screen_shows_the_last_two_totals_and_paper_shows_them_all():
    played = sheet(*[SIX] * 7, all_pass(2, 3, 5))
    assert {"12.\u00a0", "14"} <= set(texts(on_a_phone(played)))
    assert "2.4.6.8.10.12." in texts(draw_bullet(played, PAPER))


def test_the_cells_that_the_last_deal_wrote_to_are_marked_with_the_amount_and_so_is_the_dealer():
    drawing = on_a_phone(sheet(SIX, SIX))
    assert marked(drawing, "fresh", "data-figure") == {
        "player=Anna&account=pool",
        "player=Boris&account=whists&on=Anna",
    }
    assert {"+2", "+8"} <= {text.strip() for text in texts(drawing)}
    assert marked(drawing, "dealer", "data-seat") == {"Vera"}


def test_the_bullet_turns_to_a_seat_and_keeps_its_clockwise_order():
    def from_the_bottom(seat):
        drawing = on_a_phone(sheet(players=4), seat=seat)
        return [shape.get("data-seat") for shape in elements(drawing, "polygon") if shape.get("data-seat")]

    assert from_the_bottom("Vera") == ["Vera", "Gleb", "Anna", "Boris"]
    assert from_the_bottom("somebody else") == ["Anna", "Boris", "Vera", "Gleb"]


@pytest.mark.parametrize("draw", [on_a_phone, on_paper])
def test_a_fraction_is_never_written_with_a_dot(draw):
    drawing = draw(sheet(adjustment(mountain={"Anna": "2.5", "Boris": "-0.25", "Vera": "1.2"})))
    assert {"2½", "−¼", "1,2"} <= set(texts(drawing))


def test_a_pool_that_counts_down_starts_at_the_target():
    assert {"10.", "8"} <= set(texts(on_paper(sheet(SIX, pool=10, count_down=True))))


@pytest.mark.parametrize("draw", [on_a_phone, on_paper])
def test_a_joiner_gets_a_sector_and_a_leaver_keeps_one(draw):
    drawing = draw(sheet(SIX, {"type": "join", "player": "Gleb"}, {"type": "leave", "player": "Boris"}))
    assert {"Gleb", "Boris · has left", "Boris"} <= set(texts(drawing))
    assert faults(drawing) == []


@pytest.mark.parametrize("draw", [on_a_phone, on_paper])
def test_whists_on_a_leaver_stay_on_a_full_sheet(draw):
    changes = ({"type": "leave", "player": "Boris"}, {"type": "join", "player": "Egor"})
    drawing = draw(sheet(adjustment(whists={"Anna": {"Boris": 777}}), *changes, players=5))
    assert {"777", "others", "Egor"} <= set(texts(drawing))
    assert faults(drawing) == []


@pytest.mark.parametrize("draw", [on_a_phone, on_paper])
def test_a_name_stays_text(draw):
    name = '<b>&"</text>'
    assert name in texts(draw(sheet(players=["Boris", name])))


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_nothing_crosses_a_line_whatever_the_game_and_a_phone_has_no_small_type(players):
    games = [
        long_game(NAMES[:players], 30, convention="rostov", count_down=True),
        long_game(LONG_NAMES[:players], 200, pool=200, stake="1000.25", currency="тугриков", bombs=True),
        large_figures(players),
    ]
    for game in games:
        played = replay(read_record(game))
        screens = [on_a_phone(played), on_a_phone(played, zoom=2)]
        assert [faults(drawing) for drawing in (*screens, *(draw_bullet(played, size) for size in SIZES))] == [[]] * 4
        assert min(float(text.get("font-size")) for drawing in screens for text in elements(drawing, "text")) >= 11
        assert not played.table.deals or faults(draw_chart(played), lines=False) == []
    assert faults(draw_blank_bullet(players, Point(717, 649))) == []


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_the_last_totals_of_a_long_game_are_large_on_a_phone_and_every_cell_has_its_label(players, language):
    played = replay(read_record(long_game(NAMES[:players], 200, pool=200)))
    with translation.override(language):
        drawing = on_a_phone(played)
    bullet, written = played.table.bullet, elements(drawing, "text")
    last = {str(total) for totals in (bullet.pool, bullet.mountain, bullet.whists) for total in totals.values()}
    assert last <= {text.text for text in written if text.get("font-weight") and float(text.get("font-size")) >= 15}
    labels = [text for text in written if not text.get("font-weight") and text.text[0].isalpha()]
    assert len(labels) == players * (players + 1)


@pytest.mark.parametrize(
    ("names", "short"),
    [
        ("Владимир,Владислав,Анастасия,Ян", "Влад-р,Влад-в,Анаст.,Ян"),
        ("Владимир Петрович,Владислав", "Влад-р,Влад-в"),
        ("Александр,Александра", "Алек-р,Алек-а"),
        ("Anna Petrova,Anna Pavlova,Boris Godunov", "An. Pe.,An. Pa.,Boris"),
        ("Player 1,Player 2", "Player 1,Player 2"),
        ("WWWWWWaWWWWWW,WWWWWWbWWWWWW", "W1,W2"),
    ],
)
def test_short_names_tell_players_apart(names, short):
    assert ",".join(short_names(tuple(names.split(",")), 3.6).values()) == short


def test_a_player_has_one_short_form_whatever_the_room():
    names = ("Владислав", "Владимир")
    assert {short_names(names, ems, bold)["Владислав"] for ems, bold in ((3.6, False), (4.2, True), (5, True))} == {
        "Влад-в"
    }


def test_nobody_changes_colour_when_another_joins():
    before, after = colours(sheet(SIX)), colours(sheet(SIX, {"type": "join", "player": "Gleb"}))
    assert after == before | {"Gleb": "seat-3"}


def test_paper_holds_every_total_of_an_evening():
    played = replay(read_record(long_game(NAMES[:4], 50, pool=40)))
    assert "…" not in "".join(texts(draw_bullet(played, Point(556, 480))))


def test_there_is_no_chart_before_the_first_deal():
    assert draw_chart(sheet(adjustment(mountain={"Anna": 5}))) == ""
    assert {"Anna", "Boris", "Vera"} <= set(texts(draw_chart(sheet(all_pass(2, 3, 5)))))


def test_a_chart_tells_six_players_apart_without_colour():
    drawing = draw_chart(sheet(hearts_round(13, 13, 0, 0, 0, 0), game="hearts", players=6))
    lines = [path for path in elements(drawing, "path") if path.get("stroke-width") == "2"]
    assert len({line.get("stroke") for line in lines}) == 6
    assert len({line.get("stroke-dasharray") for line in lines}) == 6
    assert faults(drawing, lines=False) == []


def test_every_cell_of_whists_is_named_after_a_sixth_player_has_sat_down():
    changes = ({"type": "leave", "player": "Anna"}, {"type": "join", "player": "Zoya"})
    played = sheet(*changes, contract("Boris", "6S", 6, Vera="whist"), players=5)
    assert "…" not in draw_screen_bullet(played, dict.fromkeys(played.table.results, ""))
