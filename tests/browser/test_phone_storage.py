"""The phone's storage when it is slow, failing or blocked."""

import pytest

from tests.support.http_client import stored_game

FAIL = "const fail = () => { throw new DOMException() };"
NO_DATABASE = FAIL + "Object.defineProperty(window, 'indexedDB', { get: fail });"
FULL = FAIL + "Storage.prototype.setItem = fail;"


@pytest.mark.parametrize(
    "fault",
    [
        FULL + "IDBObjectStore.prototype.put = fail",
        NO_DATABASE + "Object.defineProperty(window, 'localStorage', { get: fail })",
    ],
    ids=["full", "blocked"],
)
def test_without_storage_the_phone_says_so_and_carries_on_online(new_phone, fault):
    phone = new_phone(first=f"{{ {fault} }}")
    phone.start().play("Léa", 3, 12, 9, 7)
    phone.sees("storage is full or blocked")
    phone.status_is("saved")
    phone.lose_signal()
    phone.play("Léa", 3, 12, 9, 7)
    phone.status_is("unstored")


@pytest.mark.parametrize("fault", [NO_DATABASE, FULL], ids=["no IndexedDB", "no localStorage"])
def test_either_store_alone_keeps_rounds_through_a_visit_to_the_rules(new_phone, fault):
    phone = new_phone(first=f"{{ {fault} }}")
    phone.lose_signal()
    phone.load().play("Léa", 3, 12, 9)
    phone.status_is("waiting")
    phone.tap("Rules")
    phone.tap("Back to game")
    phone.totals_are(Tom=12)


def test_rounds_outlive_a_local_storage_that_never_reached_the_disk(phone):
    phone.lose_signal()
    phone.load().play("Léa", 3, 12, 9)
    phone.stall_storage()  # Which begins once the writes before it have ended.
    phone.page.evaluate("localStorage.clear()")
    phone.reopen().totals_are(Tom=12)


@pytest.mark.parametrize("signal", [True, False], ids=["with signal", "without"])
def test_a_stalled_disk_delays_nothing_and_a_closed_tab_loses_nothing(phone, server, signal):
    address, tab = phone.load().address, phone.new_tab()
    tab.goto(f"{phone.url}/healthz")
    phone.stall_storage(tab)
    if not signal:
        phone.lose_signal()
    phone.play("Léa", 3, 12, 9)
    phone.status_is("saved" if signal else "waiting")
    phone.call("Tom")
    phone.reopen().keys("378>")
    phone.totals_are(Léa=8, Tom=12, Sam=16)
    phone.context.unroute_all()
    phone.wake()
    phone.status_is("saved")
    assert len(stored_game(server.port, address)["entries"]) == 2
