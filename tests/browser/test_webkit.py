"""The offline game in a second engine, the one behind Safari."""

import os
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.programs import need
from tests.support.wire import stored_game

# Selenium's own WebKit driver calls a deprecated part of Selenium.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")


@pytest.fixture
def webkit(tmp_path):
    driver = need("WebKitWebDriver")
    command = [need("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(tmp_path)}
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
            options.add_argument("--automation")
            environment |= {"PATH": os.environ["PATH"], "LANG": "C.UTF-8"}
            service = webdriver.WebKitGTKService(driver, env=environment)
            with webdriver.WebKitGTK(options, service) as browser:
                yield browser
        finally:
            screen.terminate()


def test_a_game_is_played_with_the_server_stopped_and_sent_later(webkit, own_server):
    wait = WebDriverWait(webkit, 30, 0.05, [WebDriverException]).until

    def find(selector):
        return wait(lambda _: webkit.find_element("css selector", selector))

    def tap(*selectors):
        for selector in selectors:
            webkit.execute_script("arguments[0].click()", find(selector))

    webkit.get(own_server.url)
    installed = "return navigator.serviceWorker.controller?.state === 'activated'"
    wait(lambda _: webkit.execute_script(installed))
    own_server.stop()

    webkit.get(f"{own_server.url}/new?players-0=Léa&players-1=Tom")
    find("#players-1[value=Tom]")
    tap(".floating")
    for total in (0, 50):
        find(f"[data-player=Tom][data-total='{total}']")
        webkit.refresh()
        find("input[inputmode=none]")
        tap("[name=caller]", *(f"[data-key='{key}']" for key in ("3", "5", "0", "Enter")))
    assert find(".winner").text == "Léa wins"
    find("[data-state=waiting]")

    own_server.start()
    webkit.refresh()
    address = webkit.current_url.removeprefix(own_server.url)
    find("[data-state=saved]")
    assert stored_game(own_server.port, address)["result"]["totals"] == {"Léa": 0, "Tom": 100}
