import os
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from scripts.chromium import PHONE, executable, launch_options
from tests.support.forking import ForkedServer
from tests.support.phone import Phone

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def playwright():
    if not executable():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No Chromium was found")
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def browser(playwright):
    """The same engine without its windows, where there is one: a new phone costs far less."""
    path = shutil.which("chromium-headless-shell") or executable()
    with playwright.chromium.launch(**launch_options() | {"executable_path": path}) as launched:
        yield launched


@pytest.fixture(scope="session")
def caching_browser(playwright):
    """With the back-forward cache, which Playwright otherwise turns off."""
    options = launch_options() | {"ignore_default_args": ["--disable-back-forward-cache"]}
    with playwright.chromium.launch(**options) as launched:
        yield launched


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with ForkedServer(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def own_server(tmp_path):
    """For a test that stops it."""
    with ForkedServer(tmp_path) as running:
        yield running


@pytest.fixture
def new_phone(browser, server):
    """No phone may raise a script error, or ask anything of another host."""
    phones = []
    with ExitStack() as stack:

        def make(url=server.url, *, worker=False, browser=browser, **options):
            options = PHONE | {"service_workers": "allow" if worker else "block"} | options
            phones.append(Phone(stack.enter_context(browser.new_context(**options)), url))
            return phones[-1]

        yield make
    assert [error for phone in phones for error in phone.errors] == []


@pytest.fixture
def phone(new_phone):
    return new_phone()
