"""`scorekeeper review` and `scorekeeper odds`."""

import json

from tests.commands import call
from tests.referee.test_analysis import DEAL, TEN


def test_a_review_names_the_discards_and_the_costs():
    played = DEAL | {"discard": "AH 7H", "contract": "7S", "taken": 7}
    answer = json.loads(call("review", "-", "--json", stdin=played).stdout)
    assert answer["best"]["S"] == {"tricks": 9, "discards": ["7D 8D", "7D 7H", "8D 7H"]}
    assert answer["costs"] == {"discard": 17.3333, "contract": 9.3333, "play": 4}
    text = call("review", "-", stdin=played).stdout.replace("\u00a0", " ")
    assert "♠ Spades: 9 tricks, throwing any two of ♦ 7 8 ♥ 7" in text


def test_a_sample_is_never_called_always():
    assert (
        "8♠, throwing 7♥\u00a08♥, is made in all 5 layouts tried."
        in call("odds", "-", stdin=TEN | {"layouts": 5}).stdout
    )


def test_twelve_cards_give_choices():
    twelve = {"hand": f"{TEN['hand']} 7H 8H", "declarer": 0, "layouts": 4, "at_least": "8S"}
    choices = json.loads(call("odds", "-", "--json", stdin=twelve).stdout)["choices"]
    assert (choices[0]["discard"], choices[0]["contract"], choices[0]["worst"]) == ("7H 8H", "8S", None)
    assert [choice["whists"] for choice in choices] == sorted((choice["whists"] for choice in choices), reverse=True)


def test_a_card_that_he_never_held_is_named():
    refused = call("review", "-", stdin=DEAL | {"discard": "8S 7H", "contract": "7S"})
    assert (refused.returncode, "never held 8♠" in refused.stderr) == (1, True)
