"""Playwright acts on a control as soon as it is drawn, which on a busy machine is before the page's scripts have run.

No player is so quick, so each action first waits for the page that holds its control to load.
"""

from functools import wraps

from playwright.sync_api import Locator

_ACTIONS = "tap click dblclick check set_checked fill press press_sequentially select_option set_input_files focus"


def _once_loaded(action):
    @wraps(action)
    def act(control, *arguments, **options):
        __tracebackhide__ = True
        control.wait_for(state="attached", timeout=options.get("timeout"))
        control.page.wait_for_load_state()
        return action(control, *arguments, **options)

    return act


def make_actions_wait():
    for name in _ACTIONS.split():
        setattr(Locator, name, _once_loaded(getattr(Locator, name)))
