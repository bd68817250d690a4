"""Home is drawn from what is true now, whatever Back, the signal or another tab did."""

from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from tests.support.games import added, created, new_address
from tests.support.http_client import fetch, send
from tests.support.network import Signal
from tests.support.tables import send_table
from tests.support.waiting import wait_until

TWO = ["Léa", "Tom"]


@pytest.fixture
def signal(server):
    with Signal(server) as relay:
        yield relay


@pytest.fixture(params=["browser", "caching_browser"])
def either_phone(request, new_phone):
    """Back restores the page from one, and loads it from the HTTP cache in the other."""
    return new_phone(browser=request.getfixturevalue(request.param))


def until(phone, condition):
    script = f"document.querySelector('.started') && Boolean({condition})"
    wait_until(lambda: phone.page.evaluate(script), condition)


def lists(phone, *addresses):
    hrefs = "[...document.querySelectorAll('.games a')].map((link) => link.pathname).join()"
    until(phone, f"location.pathname === '/' && {hrefs} === '{','.join(addresses)}'")


def holds(phone, address, held=True):
    record = f"JSON.parse(localStorage.getItem('yaniv:log:{address}'))?.value"
    until(phone, f"{'!' * (not held)}{record}")


def served(phone):
    return list(phone.context.request.get(f"{phone.url}/tables.json").json()["changes"])


def back(phone, path):
    with suppress(Error):
        phone.page.evaluate("history.back()")
    until(phone, f"location.pathname === '{path}'")


def test_back_and_another_tab_never_leave_old_rounds(either_phone):
    phone = either_phone
    [game] = send_table(phone, (0, TWO, None))
    phone.open("/").tap("Round 2")
    phone.page.locator("html.started #round").wait_for()
    phone.play("Tom", 1, 20)
    back(phone, "/")
    until(phone, "document.body.innerText.includes('Round 3 · Tom leads')")

    home, phone.page = phone.page, phone.new_tab()
    phone.open(game).play("Léa", 1, 30)
    expect(home.locator(".games")).to_contain_text("Round 4 · Léa leads")


def test_a_removed_game_stays_off_the_list_until_its_link_is_opened(new_phone):
    phone = new_phone(worker=True).install()
    [game] = send_table(phone, (0, TWO))
    phone.open("/").open(game).open(f"{game}/remove").tap("Take it off")
    phone.sees("off this phone’s list")
    lists(phone)
    assert served(phone) == []
    for path in (f"{game}/remove", game, "/"):
        back(phone, path)
    lists(phone)

    phone.open(game).open("/")
    lists(phone, game)
    phone.open(f"{game}/remove").tap("Take it off")
    phone.tap("Undo")
    phone.page.locator("html.started [data-player]").first.wait_for()
    phone.open("/")
    lists(phone, game)
    assert served(phone) == [game]


def test_with_no_signal_only_a_game_that_the_server_lacks_can_be_removed(new_phone, server, signal):
    phone = new_phone(signal.url, worker=True).install()
    [first] = send_table(phone, (0, TWO))
    holds(phone.open(first), first)
    signal.become("lost")
    phone.tap("More")
    phone.tap("Remove the game")
    phone.sees("needs signal")
    phone.open(first).tap("^Rematch$")
    phone.sees("Round 1")
    second = phone.address
    for label in ("More", "Remove the game", "Delete the game"):
        phone.tap(label)
    lists(phone, first)
    signal.become("good")
    lists(phone.open("/"), first)
    until(phone, f"!JSON.parse(localStorage.getItem('yaniv:game:{second}'))?.value")
    assert fetch(server.port, second)[0] == 410


def test_a_link_that_opens_from_the_cache_lists_its_table(phone, new_phone):
    first, second = send_table(phone, (0, TWO), (1, TWO))
    guest = new_phone(worker=True).install()
    for _ in range(2):
        with guest.context.expect_event("response", lambda it: it.request.method == "HEAD"):
            guest.open(first)
        assert served(guest) == [second, first]
        guest.open(f"{first}/table/remove").tap("Take it off")
        lists(guest)


def test_a_mac_is_not_told_how_to_install_on_an_iphone(new_phone):
    for touch in (True, False):
        phone = new_phone(first="navigator.standalone = false", has_touch=touch, is_mobile=touch)
        expect(phone.open("/").page.locator("#install")).to_be_hidden()
        phone.load().open("/").sees("Resume the game")
        expect(phone.page.get_by_text("On an iPhone")).to_be_visible(visible=touch)


def test_on_a_weak_signal_home_catches_up_and_with_none_it_opens_stored_games(
    new_phone, server, signal
):
    phone = new_phone(signal.url, worker=True).install()
    phone.sees("Ready to use with no signal")
    watched = new_address()
    send(server.port, watched, created(["Ana", "Noé"]))
    watched = phone.watch_address(watched)
    phone.open(watched)
    first, second = send_table(phone, (0, TWO), (1, ["Tom", "Léa"]))

    signal.become("slow")
    phone.open("/")
    lists(phone, second, first, watched)
    signal.become("good")
    holds(phone, first)
    expect(phone.page.locator("#ready")).to_be_hidden()

    signal.become("lost")
    phone.open("/").tap("Round 1")
    phone.totals_are(Ana=0)
    phone.open("/").tap("Next game")
    phone.tap("Start the game")
    phone.page.locator("#round").wait_for()
    third = phone.address
    phone.open("/")
    lists(phone, third, second, first, watched)
    expect(phone.page.locator(f"[href='{third}'] .unsent")).to_have_text("On this phone only")
    phone.tap("Take it off")
    lists(phone, third, second, first)
    signal.become("good")
    phone.tap("Undo")
    phone.sees("Go to the current game")
    phone.page.wait_for_url("**/table")
    lists(phone.ready().open("/"), third, second, first, watched)


def test_a_removal_is_undone_before_the_phone_has_heard_of_it(new_phone, signal):
    phone = new_phone(signal.url, worker=True).install()
    [game] = send_table(phone, (0, TWO))
    holds(phone.open("/"), game)
    signal.lose = lambda path: path == "/tables.json"
    phone.open(f"{game}/remove").tap("Take it off")
    with phone.page.expect_response(lambda answer: answer.request.method == "HEAD"):
        phone.tap("Undo")
    signal.lose = lambda path: False
    assert served(phone) == [game]


def test_after_new_links_home_leads_to_them_with_no_signal(new_phone, signal):
    phone = new_phone(signal.url, worker=True).install()
    [old] = send_table(phone, (0, TWO))
    holds(phone.open("/"), old)
    phone.open(f"{old}/table/move").page.click("#fresh button")
    phone.page.click("#move .primary")
    phone.page.wait_for_url("**/table")
    phone.until("localStorage['yaniv:list'].includes(location.pathname.slice(0, -6))")
    phone.until("localStorage[`yaniv:table:${location.pathname.slice(0, -6)}`]")
    new = phone.address
    signal.become("lost")
    lists(phone.open("/"), new)


def test_home_flags_a_game_that_waits_on_a_conflict(new_phone, server, signal):
    phone, game, start = new_phone(signal.url), new_address(), created()
    send(server.port, game, start)
    phone.open(game)
    signal.become("lost")
    phone.play("Tom", 1, 20)
    send(server.port, game, added(start, 0, 2, 9))
    signal.become("good")
    phone.open("/").sees("This game has two versions")


def test_a_game_deleted_elsewhere_leaves_the_phone(phone, new_phone):
    first, second = send_table(phone, (0, TWO), (1, TWO))
    other = new_phone().open(first).open("/")
    holds(other, second)
    phone.open(f"{second}/remove").page.check("[name=sure]")
    phone.tap("Delete for everyone")
    lists(phone, first)
    other.wake()
    lists(other, first)


def test_an_iphone_that_installed_with_an_empty_list_asks_for_a_link(phone, new_phone):
    [game] = send_table(phone, (0, TWO, None))
    phone = new_phone(first="navigator.standalone = true").open("/")
    phone.page.fill("#link", "https://elsewhere.example/")
    phone.tap("Open the link")
    phone.sees("has no link to a game")
    phone.page.fill("#link", f"Ours: https://elsewhere.example/table/{game[6:]}. See you!")
    phone.tap("Open the link")
    phone.totals_are(Tom=9)
