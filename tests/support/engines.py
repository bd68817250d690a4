"""WebKit and Firefox as Debian ships them. Playwright drives only its own builds of those."""

import json
import os
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.programs import free_port, need, wait_for_port

# The background services that Marionette itself leaves on.
QUIET = {
    "app.normandy.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "network.dns.disabled": True,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}
AS_NARROW_AS_A_PHONE = ":root { min-width: 0 !important } toolbox { display: none !important }"


class Engine:
    """A browser whose every step waits for its element."""

    def __init__(self, driver):
        self.driver = driver
        self._wait = WebDriverWait(driver, 30, 0.05, [WebDriverException]).until
        driver.set_window_size(375, 667)

    def open(self, url):
        self.driver.get(url)
        self.find("html.started")

    def reopen(self):
        """Firefox's own Refresh command goes past the service worker, as no phone's does."""
        self.open(self.driver.execute_script("return location.href"))

    def until(self, condition):
        self._wait(lambda _: self.driver.execute_script(f"return {condition}"), condition)

    def find(self, selector):
        return self._wait(lambda _: self.driver.find_element("css selector", selector), selector)

    def tap(self, selector):
        # A click on nothing stands for the pause between two taps, which is no double tap.
        self.driver.execute_script("document.body.dispatchEvent(new UIEvent('click', {detail: 1}))")
        self._wait(lambda _: self.find(selector).click() or True, selector)


class Marionette:
    """Passes Selenium's commands to Firefox, as geckodriver would if Debian had it."""

    COMMANDS = {
        "clickElement": "ElementClick",
        "get": "Navigate",
        "screenshot": "TakeScreenshot",
        "w3cExecuteScript": "ExecuteScript",
    }

    def __init__(self, stream):
        self._stream = stream
        self._receive()  # Its greeting.

    def execute(self, command, arguments):
        name = self.COMMANDS.get(command, command[0].upper() + command[1:])
        message = json.dumps([0, 1, f"WebDriver:{name}", arguments])
        self._stream.write(f"{len(message)}:{message}".encode())
        self._stream.flush()
        _, _, error, result = self._receive()
        if error:
            raise WebDriverException(error["message"])
        return result if "value" in result else {"value": result}

    def _receive(self):
        length = b"".join(iter(lambda: self._stream.read(1) or b":", b":"))
        return json.loads(self._stream.read(int(length)))


@contextmanager
def firefox(folder):
    program, port = need("firefox-esr"), free_port()
    preferences = QUIET | {
        "marionette.port": port,
        "toolkit.legacyUserProfileCustomizations.stylesheets": True,
    }
    lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in preferences.items()]
    (folder / "user.js").write_text("\n".join(lines))
    (folder / "chrome").mkdir()
    (folder / "chrome" / "userChrome.css").write_text(AS_NARROW_AS_A_PHONE)
    command = [program, "--headless", "--marionette", "--profile", folder]
    environment = _environment(folder) | {"MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"}
    with subprocess.Popen(command, env=environment) as process:
        try:
            wait_for_port(port)
            with socket.create_connection(("127.0.0.1", port)) as link, link.makefile("rwb") as io:
                yield Engine(webdriver.Remote(Marionette(io), options=webdriver.FirefoxOptions()))
        finally:
            process.terminate()


@contextmanager
def webkit(folder):
    program = need("WebKitWebDriver")
    command = [need("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = _environment(folder) | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
            options.add_argument("--automation")
            service = webdriver.WebKitGTKService(program, env=environment)
            with webdriver.WebKitGTK(options, service) as driver:
                yield Engine(driver)
        finally:
            screen.terminate()


def _environment(home):
    return {"HOME": str(home), "LANG": "C.UTF-8", "PATH": os.environ["PATH"]}
