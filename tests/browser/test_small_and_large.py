"""What must stay in sight on a small phone, and grow at a large text size."""

from tests.companies import company_file, owes
from tests.records import all_pass, contract, record

HEIGHT_OF = "(text) => text.getBoundingClientRect().height"


def enlarge(page, server, size):
    page.context.add_cookies([{"name": "text_size", "value": size, "url": server.url}])


def test_the_bullet_for_five_clears_the_form_and_a_suit_keeps_to_one_row(new_phone, server):
    keep, _watch = server.store(record(contract("Vera", "6H", Boris="pass", Gleb="pass"), players=5, stake="0.5"))
    page = new_phone(viewport={"width": 360, "height": 640})
    page.goto(keep)
    page.get_by_role("radio", name="All-pass").wait_for()
    bullet = page.locator(".bullet").bounding_box()
    assert bullet["y"] + bullet["height"] <= page.locator(".dock").bounding_box()["y"]
    page.set_viewport_size({"width": 320, "height": 640})
    page.goto(f"{keep}claim/")
    assert (
        len(
            set(
                page.locator(".card-grid button").evaluate_all(
                    "(cards) => cards.map((c) => c.getBoundingClientRect().y)"
                )
            )
        )
        == 4
    )


def test_the_standings_for_four_and_the_bullet_for_two_grow_with_the_text(phone, server):
    four, two = (
        server.store(record(all_pass(0, 3, 3, 4), players=4))[0],
        server.store(record(all_pass(3, 7), players=2))[0],
    )

    def heights():
        for address, figure in ((four, ".standings b"), (two, ".bullet text:text-is('pool')")):
            phone.goto(address)
            yield phone.locator(figure).first.evaluate(HEIGHT_OF)

    usual = list(heights())
    enlarge(phone, server, "200")
    assert min(large / small for large, small in zip(heights(), usual, strict=True)) > 1.6


def test_a_balance_stays_whole_at_every_text_size(phone, server):
    keep, _watch = server.store(company_file(owes("Anna", "Boris", 12345)))
    for size in ("125", "150", "200"):
        enlarge(phone, server, size)
        phone.goto(keep)
        assert phone.locator(".across").first.evaluate("(table) => table.scrollWidth <= table.clientWidth")
