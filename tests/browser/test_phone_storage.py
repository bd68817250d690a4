"""The phone's storage when it is slow, failing or blocked, and what earlier releases left in it."""

import json

import pytest

from tests.support.games import RELEASES
from tests.support.wire import stored_game

FAIL = "const fail = () => { throw new DOMException() };"
NO_DATABASE = FAIL + "Object.defineProperty(window, 'indexedDB', { get: fail });"
FULL = FAIL + "Storage.prototype.setItem = fail;"


def lose_signal(phone):
    phone.context.route("**/changes", lambda route: route.abort())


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
    lose_signal(phone)
    phone.play("Léa", 3, 12, 9, 7)
    phone.status_is("unstored")


@pytest.mark.parametrize("fault", [NO_DATABASE, FULL], ids=["no IndexedDB", "no localStorage"])
def test_either_store_alone_keeps_rounds_through_a_visit_to_the_rules(new_phone, fault):
    phone = new_phone(first=f"{{ {fault} }}")
    lose_signal(phone)
    phone.load().play("Léa", 3, 12, 9)
    phone.status_is("waiting")
    phone.tap("Rules")
    phone.tap("Back to game")
    phone.totals_are(Tom=12)


def test_rounds_outlive_a_local_storage_that_never_reached_the_disk(phone):
    lose_signal(phone)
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
        lose_signal(phone)
    phone.play("Léa", 3, 12, 9)
    phone.status_is("saved" if signal else "waiting")
    phone.call("Tom")
    phone.reopen().keys("378>")
    phone.totals_are(Léa=8, Tom=12, Sam=16)
    phone.context.unroute_all()
    phone.wake()
    phone.status_is("saved")
    assert len(stored_game(server.port, address)["entries"]) == 2


def store_as_1_0(phone, copy):
    phone.page.goto(f"{phone.url}/healthz")
    phone.page.evaluate(
        """(copy) => new Promise((done) => {
          const opening = indexedDB.open("yaniv", 1);
          opening.onupgradeneeded = () =>
            opening.result.createObjectStore("games", { keyPath: "address" }).put(copy);
          opening.onsuccess = () => done(opening.result.close());
        })""",
        copy,
    )


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_what_a_phone_stored_with_each_release_opens_and_is_sent(new_phone, own_server, release):
    copy, game = (json.loads((release / name).read_bytes()) for name in ("phone.json", "game.json"))
    phone = new_phone(own_server.url)
    if "localStorage" in copy:
        phone.page.goto(f"{phone.url}/healthz")
        phone.page.evaluate("(items) => Object.assign(localStorage, items)", copy["localStorage"])
    else:
        store_as_1_0(phone, copy)
    phone.open(copy["address"]).totals_are(**game["result"]["totals"])
    phone.tap("Send it again")
    phone.status_is("saved")
    assert stored_game(own_server.port, copy["address"])["entries"] == game["entries"]


def test_a_round_half_typed_with_release_1_0_is_taken_up(phone):
    change = json.dumps({"kind": "add", "target": ""})
    draft = {"csrf_token": "", "nonce": "", "form": "round", "change": change, "caller": "1"}
    draft |= {"hand-0": "", "hand-1": "4", "hand-2": "1", "current": "hand-2", "started": "1"}
    stored = {f"draft:{phone.load().address}": json.dumps(draft)}
    phone.page.evaluate("(items) => Object.assign(localStorage, items)", stored)
    phone.reopen().keys("29>")
    phone.totals_are(Léa=9, Tom=0, Sam=12)
