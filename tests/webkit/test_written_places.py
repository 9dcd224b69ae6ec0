"""Correcting a result that has places, in Safari's engine."""

from tests.records import record, result
from tests.webkit.test_back import away_and_back


def test_corrected_places_outlast_back_and_reload_and_leave_in_the_file(iphone, server):
    written = result(0, 5, 13) | {"places": {"Anna": 3, "Boris": 1, "Vera": 2}}
    iphone.goto(server.store(record(written, game="hearts") | {"id": "with-places"})[0])
    iphone.tap("Correct the scores")
    iphone.fill("[name=place_p2]", "2")
    iphone.fill("[name=place_p3]", "1")
    away_and_back(iphone)
    iphone.reload()
    iphone.expect(lambda: iphone.value("[name=place_p3]"), "1")
    iphone.tap("Save")
    iphone.expect_words("h1", "Vera")

    [exported] = [one for one in server.call("export") if one.get("id") == "with-places"]
    assert exported["entries"][0]["places"] == {"Anna": 3, "Boris": 2, "Vera": 1}
    server.store(exported)  # merges into the same game
    assert [one for one in server.call("export") if one.get("id") == "with-places"] == [exported]


def test_a_result_that_is_changed_after_back_leads_to_the_saved_game(iphone):
    iphone.goto("/result/preference/")
    for field, text in {"name_1": "Anna", "name_2": "Boris", "total_1": "10"}.items():
        iphone.fill(f"[name={field}]", text)
    iphone.tap("Save the result")
    iphone.expect_words("main", "Only the result of this game was written down")
    saved = iphone.url
    iphone.go_back()
    iphone.fill("[name=total_1]", "15")
    iphone.tap("Save the result", "Correct the saved game instead")
    iphone.expect_words("main", "Correct the scores")
    assert saved.startswith(iphone.url)
