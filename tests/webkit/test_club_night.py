from tests.webkit.test_back import away_and_back


def test_a_list_a_tick_and_a_typed_result_outlast_back_and_are_taken_once(iphone):
    iphone.goto("/night/preference/")
    iphone.fill("[name=more]", "Anna, Boris, Vera, Gleb")
    away_and_back(iphone)
    iphone.tap("Seat the first round")
    iphone.expect_texts(".one-table h3 small", ["not begun"])
    night = iphone.url
    iphone.go_back()
    iphone.tap("Seat the first round", "Type the result")
    assert iphone.url.startswith(night)
    for seat, total in enumerate(("30", "-10", "-5"), 1):
        iphone.fill(f"[name=total_p{seat}]", total)
    away_and_back(iphone)
    iphone.tap("Save")
    iphone.expect_texts(".chairs b", ["+30", "−10", "−5", "−15"])
    iphone.tap("Players", "Gleb")
    away_and_back(iphone)
    iphone.tap("Save", "Seat round 2")
    iphone.expect_texts(".round-heading h1", ["Round 2 of 3"])
    assert iphone.evaluate("[...document.querySelectorAll('.chairs li')].length") == 3
