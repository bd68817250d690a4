import json

import pytest

from tests.support.games import RELEASES
from tests.support.wire import stored_game

FAILING = """
const { transaction } = IDBDatabase.prototype;
IDBDatabase.prototype.transaction = function (...how) {
  if (window.failures-- > 0) throw new DOMException();
  return transaction.apply(this, how);
};"""


@pytest.mark.parametrize(
    "fault",
    [
        "IDBObjectStore.prototype.put = Storage.prototype.setItem = fail",
        "for (const name of ['indexedDB', 'localStorage']) "
        "Object.defineProperty(window, name, { get: fail })",
    ],
    ids=["full", "blocked"],
)
def test_without_storage_the_phone_says_so_and_carries_on_online(phone, server, fault):
    phone.context.add_init_script(f"const fail = () => {{ throw new DOMException() }}; {fault}")
    phone.start().play("Léa", 3, 12, 9, 7)
    phone.sees("storage is full or blocked")
    phone.status_is("saved")
    assert stored_game(server.port, phone.address)["result"]["totals"]["Tom"] == 12


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_what_a_phone_stored_with_each_release_opens_and_is_sent(phone, server, release):
    copy, game = (json.loads((release / name).read_bytes()) for name in ("phone.json", "game.json"))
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
    phone.open(copy["address"]).totals_are(**game["result"]["totals"])
    phone.tap("Send it again")
    phone.status_is("saved")
    assert stored_game(server.port, copy["address"])["entries"] == game["entries"]


def test_a_dropped_connection_to_storage_costs_nothing(phone):
    phone.context.add_init_script(FAILING)
    phone.load().page.route("**/changes", lambda route: route.abort())
    phone.type_round("Léa", 3, 12, 9)
    phone.page.evaluate("window.failures = 1; document.forms.round.requestSubmit()")
    phone.status_is("waiting")
    phone.open(phone.address).totals_are(Tom=12)


def test_storage_that_fails_and_recovers_keeps_the_rounds_that_were_waiting(phone):
    phone.load().page.route("**/changes", lambda route: route.abort())
    phone.play("Léa", 3, 12, 9)
    phone.status_is("waiting")
    phone.context.add_init_script(f"{FAILING} window.failures = Infinity")
    phone.open(phone.address).totals_are(Tom=0)
    phone.page.evaluate("window.failures = 0")
    phone.play("Léa", 3, 7, 9)
    phone.tap("as the next round")
    phone.totals_are(Tom=19)
