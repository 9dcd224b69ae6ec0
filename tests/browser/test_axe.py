"""The accessibility check passes over looks that it has judged, so it must be seen to find a new one."""

import pytest

from tests.browser.axe import serious_faults


@pytest.mark.parametrize(
    ("ink", "fault"),
    [("light-dark(#ddd, #fff)", "color-contrast"), ("light-dark(#000, #333)", "in dark, color-contrast")],
)
def test_faint_text_is_found_on_a_page_that_has_passed(phone, ink, fault):
    phone.goto("/")
    assert serious_faults(phone) == []
    phone.locator("main a").last.evaluate("(link, ink) => { link.style.color = ink; }", ink)
    assert [found.partition(":")[0] for found in serious_faults(phone)] == [fault]
