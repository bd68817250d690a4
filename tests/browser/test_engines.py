"""One whole game in the engines that the other tests do not use: Safari's and Firefox's."""

import pytest

from tests.support.engines import firefox, webkit
from tests.support.wire import stored_game

# Selenium's own WebKit driver calls a deprecated part of Selenium.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")


@pytest.fixture(params=[webkit, firefox])
def engine(request, tmp_path):
    with request.param(tmp_path) as started:
        yield started


def test_a_whole_game_with_a_spell_offline(engine, own_server):
    engine.driver.get(own_server.url)
    engine.until("navigator.serviceWorker.controller !== null")
    own_server.stop()

    engine.driver.get(f"{own_server.url}/new?players-0=Léa&players-1=Tom")
    engine.find("#players-1[value=Tom]")
    engine.tap(".floating")
    for total in (0, 50):
        engine.find(f"[data-player=Tom][data-total='{total}']")
        engine.reopen()
        engine.find("input[inputmode=none]")
        engine.tap("[name=caller]")
        for key in ("3", "5", "0", "Enter"):
            engine.tap(f"[data-key='{key}']")
    assert engine.find(".winner").text == "Léa wins"
    engine.find("[data-state=waiting]")

    own_server.start()
    engine.reopen()
    engine.find("[data-state=saved]")
    address = engine.driver.execute_script("return location.pathname")
    assert stored_game(own_server.port, address)["result"]["totals"] == {"Léa": 0, "Tom": 100}
