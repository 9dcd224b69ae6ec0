from playwright.sync_api import expect

from tests.browser.reading import edit
from tests.browser.table import enter, tap
from tests.browser.test_access_for_all import LONG, faults_at
from tests.companies import END, company_file, owes, paid
from tests.records import all_pass, misere, record

TERMS = {"stake": 3, "currency": "₽", "pool": 10}


def old_game(lyova, on):
    """A misère: made, it brings its player 100 ₽ from each; with a trick, it costs him as much."""
    return record(misere(lyova, 0), END, players=["Anna", "Boris", lyova], **TERMS) | {"started_at": on}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def expect_debts(page, *debts):
    expect(page.locator(".debts li")).to_contain_text(list(debts))
    expect(page.locator(".debts li")).to_have_count(len(debts))


def test_a_company_is_made_plays_an_evening_merges_pays_and_corrects_on_two_phones(server, phone, new_phone):
    for game in (old_game("Лёва", "2026-03-06"), old_game("Лева", "2026-03-13")):
        phone.goto(server.store(game)[0])
    phone.goto("/")
    phone.get_by_role("link", name="Start a group").tap()
    phone.get_by_label("The group’s name").fill("Fridays")
    button(phone, "Start the group").tap()
    expect(phone.locator(".doubt")).to_contain_text("Are Лева and Лёва one person?")
    company = phone.url

    watcher = new_phone()
    phone.goto(f"{company}share/")
    watcher.goto("/settings/")
    watcher.get_by_label("Open a link").fill(phone.locator(".address").first.inner_text())
    button(watcher, "Open").tap()
    expect(watcher.locator(".sorted tbody tr")).to_have_count(4)

    link(phone, "Tonight").tap()
    link(phone, "New game").tap()
    for name in ("Boris", "Лева", "Anna", "Лёва", "Лева"):
        phone.locator(".people").get_by_text(name, exact=True).tap()
    phone.reload()
    expect(phone.locator(".people [aria-pressed=true]")).to_have_text(["Anna", "Boris", "Лёва"])
    button(phone, "Start the game").tap()
    expect(watcher.locator(".live-game .player")).to_have_text(["Boris", "Anna", "Лёва"])
    phone.wait_for_url("**/g/*/")
    enter(phone, "Boris", "Misère", "0")
    expect(watcher.locator(".live-game b").first).to_have_text("+67")
    phone.goto(f"{phone.url}write/end/")
    phone.locator("main form .main").tap()
    expect(watcher.locator(".live-game")).to_have_count(0)

    phone.goto(company)
    button(phone, "Yes, Лёва").tap()
    expect(watcher.locator(".sorted tbody tr")).to_have_count(3)
    expect_debts(watcher, "Anna → pays Лёва 300")

    link(phone, "Paid").last.tap()
    phone.get_by_label("Amount").fill("40")
    button(phone, "Record it").dblclick()
    expect_debts(watcher, "Anna → pays Лёва 260")

    phone.locator(".lines a").last.tap()
    link(phone, "Deals").tap()
    edit(phone, 1)
    phone.get_by_role("button", name="took 0").tap()
    tap(phone, "1", "Save")
    phone.wait_for_url("**/deals/#entry-*")
    link(phone, "Result").tap()
    phone.get_by_role("link", name="Fridays").tap()
    for page in (phone, watcher):
        expect_debts(page, "Anna → pays Boris 60", "Лёва → pays Boris 140")
        expect(page.locator(".corrected")).to_contain_text("The game of 6 March 2026 was corrected")


def test_a_sorted_table_stays_sorted_through_a_lost_connection_and_a_change(server, phone, new_phone):
    keep, watch = server.store(company_file(owes("Anna", "Boris", 50), owes("Boris", "Vera", 20)))
    phone.goto(watch)
    link(phone, "Player").tap()
    expect(phone.locator(".person a")).to_have_text(["Anna", "Boris", "Vera"])
    phone.context.set_offline(True)
    expect(phone.locator("#company-offline")).to_be_visible()

    keeper = new_phone()
    keeper.goto(f"{keep}members/one/?name=Anna")
    keeper.get_by_label("Name", exact=True).fill("Zoya")
    button(keeper, "Русский").tap()
    button(keeper, "Сменить имя").tap()
    phone.context.set_offline(False)
    expect(phone.locator(".person a")).to_have_text(["Boris", "Vera", "Zoya"])
    expect(phone.locator("#company-offline")).to_be_hidden()


def test_a_companys_screens_are_accessible_with_long_names(server, phone):
    games = [owes(LONG, name, 12_345, players=[LONG, name, "Vera"]) for name in ("Лёва", "Лева")]
    data = company_file(*games, record(all_pass(2, 3, 5)), members=[LONG, "Лёва"], money=[paid(LONG, "Лёва", 5)])
    keep, _watch = server.store(data | {"company": LONG})
    pages = [
        "",
        "standings/",
        "debts/",
        "player/?name=Лёва",
        "debts/paid/",
        "new/preference/",
        "members/one/?name=Vera",
    ]
    assert faults_at(phone, [keep + page for page in pages]) == {}


def test_a_result_page_follows_its_game_being_deleted_and_restored(server, phone, new_phone):
    keep, watch = server.store(owes("Anna", "Boris", 50))
    phone.goto(f"{watch}result/")
    keeper = new_phone()
    keeper.goto(f"{keep}menu/")
    button(keeper, "Delete the game").tap()
    expect(phone.locator("h1")).to_have_text("This game was deleted")
    keeper.goto(keep)
    button(keeper, "Restore").tap()
    expect(phone.locator("h1")).to_contain_text("Boris")
