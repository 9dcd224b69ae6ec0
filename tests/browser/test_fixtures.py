"""The tools on which the other tests rely."""

from tests.browser.axe import serious_faults
from tests.browser.spares import Spare
from tests.browser.table import tap
from tests.records import record

STORED = "async () => [localStorage.length, (await indexedDB.databases()).length]"


def test_a_wiped_context_remembers_nothing(phone, server):
    with phone.context.browser.new_context(has_touch=True, service_workers="block") as context:
        spare, page = Spare(context), context.new_page()
        page.goto(server.store(record())[0])
        context.set_offline(True)
        tap(page, "Anna", "Misère", "1", "Save", "Vera")
        assert (all(page.evaluate(STORED)), bool(context.cookies())) == (True, True)
        assert spare.wipe()
        page = context.new_page()
        page.goto(f"{server.url}/robots.txt")
        assert (page.evaluate(STORED), context.cookies()) == ([0, 0], [])


def test_axe_finds_a_nameless_button_and_text_that_is_lost_only_in_the_dark(phone):
    phone.goto("/settings/")
    phone.evaluate("""() => {
        document.querySelector("h1").style.color = "#222";
        document.querySelector("main").append(document.createElement("button"));
    }""")
    assert [fault.split(":")[0] for fault in serious_faults(phone)] == ["button-name", "in dark, color-contrast"]
