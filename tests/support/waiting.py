"""Waits for what Playwright cannot: a server's state, or a page that came back from the cache."""

import time
from contextlib import suppress

from playwright.sync_api import Error

TRIES, PAUSE = 400, 0.05


def eventually(check):
    """Repeats `check` until it raises nothing, and gives its result."""
    for _ in range(TRIES):
        with suppress(AssertionError, Error):
            return check()
        time.sleep(PAUSE)
    return check()


def wait_until(condition, failure="It never happened"):
    """Repeats `condition` until it gives a true value, and gives that value."""

    def check():
        found = condition()
        assert found, failure
        return found

    return eventually(check)
