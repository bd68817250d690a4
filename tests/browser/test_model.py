"""Random evenings. `EVENINGS=0-199 scripts/test tests/browser/test_model.py` plays two hundred."""

import os
import random
from contextlib import ExitStack

import pytest

from scripts.serving import Server
from tests.support.evening import Evening
from tests.support.network import Signal

FIRST, LAST = map(int, os.environ.get("EVENINGS", "0-2").split("-"))
STEPS = 24


@pytest.fixture(scope="module")
def fragile_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("evenings")) as running:
        yield running


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
def test_every_round_called_saved_is_on_every_phone_once(request, new_phone, fragile_server, seed):
    browser = request.getfixturevalue("caching_browser" if seed % 2 else "browser")
    with ExitStack() as stack:
        signals = [stack.enter_context(Signal(fragile_server)) for _ in range(3)]
        phones = [new_phone(signal.url, worker=True, browser=browser) for signal in signals]
        evening = Evening(random.Random(seed), fragile_server, phones, signals)
        stack.callback(lambda: print(*evening.steps))  # Shown if it fails.
        evening.begin()
        for _ in range(STEPS):
            evening.step()
        evening.end()
