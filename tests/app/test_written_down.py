"""The pages of a game that is only its result, and of a miscounted round."""

import pytest

from tests.app import routes
from tests.app.pages import edit, stored, words, write
from tests.records import hearts_round, result


@pytest.mark.parametrize("kind", ["preference", "hearts", "bleaktrick"])
def test_every_page_opens(client, start, kind):
    game = start(result(40, -15, -26), game=kind)
    for address, statuses in routes.under_link(game, game.keep_token).items():
        if not address.endswith("/claim/"):
            assert client.get(address, follow=True).status_code in (200, statuses.keeper), address
    assert "Result written down" in words(client.get(game.keep_url))
    assert "Reopen" not in words(client.get(game.keep_url))
    assert '"Boris","result","",-15,-15,"as written"' in client.get(f"{game.keep_url}record.csv").text


def test_the_rounding_is_explained_and_no_bullet_is_made_up(client, start):
    page = words(client.get(f"{start(result(40, -15, -26)).watch_url}result/"))
    assert "Anna: +0.33, an even share of the rounding: the figures add up to −1" in page
    assert "mountain" not in page
    assert "Sochi" not in page


@pytest.mark.parametrize(
    ("stated", "convention", "pool", "stake"),
    [
        ({}, "leningrad", 30, 2),
        ({"stake": 5}, "leningrad", 30, 5),
        ({"convention": "rostov", "pool": 7}, "rostov", 7, None),
    ],
)
def test_the_rematch_of_a_bare_result_is_by_the_rules_of_last_time(client, start, stated, convention, pool, stake):
    for _visit in range(2):
        client.get(start(convention="leningrad", pool=30, stake=2, currency="EUR").keep_url)
    game = start(result(40, -15, -25), **stated)
    client.post(f"{game.keep_url}rematch/")
    rules = stored(stored(game).game.rematch).table.rules
    assert (rules.convention, rules.pool, rules.stake) == (convention, pool, stake)
    assert (rules.currency == "EUR") == (not stated)


def test_a_correction_works_the_empty_figure_out(client, start):
    game = start(result(40, -15, -25))
    assert edit(client, game, 0, "result", total_p1="50", total_p2="−20,5").status_code == 302
    assert stored(game).table.results == {"Anna": 50, "Boris": -20.5, "Vera": -29.5}


def test_written_places_are_shown_and_corrected_with_the_scores(client, start):
    game = start(result(0, 5, 13) | {"places": {"Anna": 3, "Boris": 1, "Vera": 2}}, game="hearts")
    address = f"/g/{game.keep_token}/deals/{stored(game).result_uid}/"
    assert client.get(address).context["form"]["place_p1"].value() == 3
    totals = {"total_p1": 1, "total_p2": 5, "total_p3": 13}
    edit(client, game, 0, "result", **totals, place_p1=3, place_p2=2, place_p3=1)
    assert stored(game).table.winners == ["Vera"]
    edit(client, game, 0, "result", **totals)
    assert stored(game).table.winners == ["Anna"]


def called(*points, **more):
    return {"way": "points", "miscounted": "on"} | {f"points_p{n}": one for n, one in enumerate(points, 1)} | more


def test_a_miscount_is_kept_only_after_the_question_that_names_its_sum(client, start):
    game = start(game="hearts", players=4)
    assert "The points add up to 25, and a round has 26." in words(write(client, game, **called(13, 5, 3, 4)))
    assert not stored(game).rows
    write(client, game, **called(13, 5, 3, 4, keep="yes"))
    assert (list(stored(game).table.totals.values()), stored(game).table.dealer) == ([13, 5, 3, 4], "Boris")


def test_points_that_add_up_after_all_are_scored_by_the_rules(client, start):
    game = start(game="hearts", players=4)
    write(client, game, **called(26, 0, 0, 0))
    assert list(stored(game).table.totals.values()) == [0, 26, 26, 26]


def test_a_miscount_with_the_jack_is_saved_again_unchanged(client, start):
    game = start(
        hearts_round(13, -8, 6, 4, as_written=True, jack="Boris"), game="hearts", players=4, jack_of_diamonds=-10
    )
    form = client.get(f"{game.keep_url}deals/{stored(game).rows[0].uid}/").context["form"]
    assert edit(client, game, 0, **form.shown() | {"note": "again"}).status_code == 302
    assert list(stored(game).table.totals.values()) == [13, -8, 6, 4]
