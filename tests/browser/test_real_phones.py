"""A server's pages as iPhones and messengers treat them."""

from playwright.sync_api import expect

from tests.copies.test_whole_games import OLD_LINK
from tests.phone import imitations
from tests.records import all_pass, record


def test_a_game_in_a_link_is_sent_to_the_server_only_when_the_user_agrees(phone):
    posted = []
    phone.on("request", lambda request: request.method == "POST" and posted.append(request.url))
    phone.goto(f"/{OLD_LINK}")
    expect(phone.get_by_role("dialog")).to_contain_text("will be sent to the server 127.0.0.1")
    phone.get_by_role("button", name="Cancel").tap()
    phone.wait_for_url(lambda url: "#" not in url)
    assert posted == []
    phone.goto(f"/{OLD_LINK}")
    phone.get_by_role("button", name="Send and show it").tap()
    expect(phone.locator("main")).to_contain_text("Пятница")


def test_an_iphones_home_screen_app_is_not_replaced_by_a_file(new_phone, server):
    page = new_phone(user_agent=imitations.IPHONE)
    page.add_init_script(imitations.IOS_HOME_SCREEN + imitations.CHROMIUM_SHARE_SHEET)
    keep, _watch = server.store(record(all_pass(2, 3, 5)))
    page.goto(f"{keep}result/")
    page.locator("a[href$='record.csv']").evaluate("(link) => link.click()")
    name = page.evaluate("new Promise((resolve) => setInterval(() => window.shared && resolve(shared.name), 20))")
    assert (name.endswith(".csv"), page.url) == (True, f"{keep}result/")


def test_the_home_page_shows_the_way_out_of_a_messenger_and_only_there(new_phone):
    for agent, shown in ((imitations.ANDROID_WEB_VIEW, True), (imitations.ANDROID, False), (imitations.IPHONE, False)):
        page = new_phone(user_agent=agent)
        page.goto("/")
        assert page.get_by_role("link", name="Open in Safari or Chrome").is_visible() == shown
