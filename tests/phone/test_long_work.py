"""Jobs in the app on a phone. `python -m benchmarks.phone.restore` tries the largest, with no debugger attached."""

import json

from benchmarks.server.club import evening
from tests.phone.handset import A_START, press, says

GAMES = 40
# On a phone the page's polls do the work, so this keeps an import from ending before it can be cut short.
HOLD_WHILE_STORING = """document.addEventListener("htmx:beforeRequest", (event) => {
    if (!sessionStorage.goOn && document.body.textContent.includes("Storing the games")) event.preventDefault();
})"""


def test_an_import_that_the_phone_cuts_short_goes_on_from_the_same_file_and_is_saved_again(handset):
    page, game = handset.page, evening(50)
    backup = [game | {"id": str(number)} for number in range(GAMES)]
    page.add_init_script(HOLD_WHILE_STORING)
    assert "job=" in handset.bring(backup)
    page.reload()
    says(page, "Storing the games")
    handset.stop_worker()
    page.evaluate("sessionStorage.goOn = true")
    says(page, "was interrupted")
    press(page, "Try again")
    says(page, "every game that this browser keeps")

    handset.bring(backup)
    page.get_by_text("here already").wait_for(timeout=3 * A_START)
    page.goto("data/")
    _name, content = handset.download(f"Download all {GAMES} games")
    assert [one["id"] for one in json.loads(content)] == [one["id"] for one in backup]
