"""A game of each kind in Safari's engine, with Reload and Back on the way."""

from tests.browser.conftest import HOME_NETWORK
from tests.records import record
from tests.webkit.table import enter, expect_results, start_game, tap, write


def look_at_the_menu_and_go_back(page):
    game = page.url
    page.tap("Menu", within="header")
    page.expect(lambda: page.url, f"{game}menu/")
    page.go_back()
    page.expect(lambda: page.url, game)


def stop_and_settle(page):
    page.goto(f"{page.url}write/end/")
    page.tap("End the game now")


def test_preference_from_the_names_to_the_winner(iphone):
    start_game(iphone)
    tap(iphone, "Anna", "6♠")
    iphone.reload()
    iphone.expect_texts(".chips button", ["Anna", "6♠"])
    enter(iphone, "Boris whists", "6")
    tap(iphone, "Vera", "Misère")
    look_at_the_menu_and_go_back(iphone)
    iphone.expect_texts(".chips button", ["Vera", "Misère"])
    enter(iphone, "0")
    iphone.reload()
    expect_results(iphone, "−28", "−32", "+60")
    stop_and_settle(iphone)
    iphone.expect_texts("h1 b", ["Vera"])


def test_hearts_from_the_names_to_the_winner(iphone):
    start_game(iphone, "hearts", 4)
    tap(iphone, "Anna", "5")
    iphone.reload()
    enter(iphone, "4", "3")
    expect_results(iphone, "18", "4", "3", "1")
    tap(iphone, "Boris")
    look_at_the_menu_and_go_back(iphone)
    enter(iphone, "13")
    iphone.reload()
    expect_results(iphone, "44", "4", "29", "27")
    stop_and_settle(iphone)
    iphone.expect_texts("h1 b", ["Boris"])


def test_bleaktrick_from_the_names_to_the_winner(iphone):
    start_game(iphone, "bleaktrick", 4)
    write(iphone, "Anna", "10")
    tap(iphone, "Boris")
    iphone.reload()
    write(iphone, "7")
    tap(iphone, "Vera")
    look_at_the_menu_and_go_back(iphone)
    write(iphone, "9")
    for trick in ("Gleb 8", "Boris 2", "Vera 5", "Anna 6", "Gleb 10", "Vera 9"):
        write(iphone, *trick.split())
    iphone.reload()
    expect_results(iphone, "6", "13", "−10", "4")
    stop_and_settle(iphone)
    iphone.expect_texts("h1 b", ["Boris"])


def test_a_deal_saved_in_a_tunnel_reaches_a_watcher_on_the_home_network(new_iphone, server):
    keep, watch = (link.replace("127.0.0.1", HOME_NETWORK) for link in server.store(record()))
    keeper, watcher = new_iphone(), new_iphone()
    keeper.goto(keep)
    watcher.goto(watch)
    assert not keeper.evaluate("isSecureContext")
    keeper.set_offline(True)
    tap(keeper, "Anna", "Misère", "1", "Save")
    keeper.expect_words("#connection", "No connection")
    expect_results(watcher, "0", "0", "0")
    keeper.set_offline(False)
    expect_results(watcher, "−66", "+33", "+33")
