"""What the forms for a new game and for a paper bullet show is what counts."""

from playwright.sync_api import expect

from tests.records import record


def test_rules_from_last_time_stand_by_the_start_key_and_a_typed_number_chooses_the_ending(phone, server):
    keep, _watch = server.store(record(stake="2", ends="deals", deals=8))
    phone.goto(keep)
    phone.goto("/new/preference/")
    in_force = phone.locator("#in-force")
    expect(in_force).to_be_in_viewport(ratio=1)
    expect(in_force).to_contain_text("Stake: 2 · Number of deals: 8")

    phone.get_by_role("radio", name="Leningrad").tap()
    expect(in_force).to_contain_text("Number of deals: 8 · The game ends: After a number of deals")
    phone.get_by_label("Minutes on the clock").fill("90")
    expect(in_force).to_contain_text("Stake: 2 · Minutes on the clock: 90 · The game ends: By the clock")
    phone.get_by_label("The game ends").select_option("total")
    expect(phone.get_by_label("Minutes on the clock")).to_have_value("")


def test_a_convention_brings_its_own_pool_unless_one_was_typed(phone):
    phone.goto("/new/preference/")
    pool = phone.get_by_label("Pool", exact=True)
    for convention, usual in (("Skachki", "22"), ("Rostov", "20")):
        phone.get_by_role("radio", name=convention).tap()
        expect(pool).to_have_value(usual)
    pool.fill("17")
    phone.get_by_role("radio", name="Skachki").tap()
    expect(phone.locator("#in-force")).to_have_text("Skachki · Pool: 17")


def test_recent_players_are_seated_by_taps(phone, server):
    phone.goto(server.store(record())[0])
    phone.goto("/new/hearts/")
    for name in ("Vera", "Anna", "Boris"):
        phone.get_by_role("button", name=name).tap()
    phone.get_by_role("button", name="Start the game").tap()
    expect(phone.locator(".standings .player")).to_have_text(["Vera", "Anna", "Boris"])


def test_a_paper_bullet_keeps_its_fourth_player_and_shows_no_result_of_other_figures(phone):
    phone.goto("/paper/?players=4")
    phone.locator("[name=name_4]").fill("Gleb")
    phone.locator("[name=whists_1_4]").fill("30")
    for count in "34":
        phone.get_by_role("button", name=count, exact=True).tap()
        expect(phone.locator(".sector")).to_have_count(int(count))
        phone.wait_for_load_state()
        phone.reload()
    phone.get_by_role("button", name="Settle", exact=True).tap()
    result = phone.locator("#settled").get_by_text("−30").first
    expect(result).to_be_visible()
    expect(phone.locator("#settled")).to_contain_text("Gleb")

    phone.locator("[name=whists_1_4]").fill("40")
    expect(result).to_be_hidden()
    expect(phone.get_by_text("The figures have changed")).to_be_visible()
