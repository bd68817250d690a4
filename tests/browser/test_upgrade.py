"""One game, as each release left it on a phone."""

import json

import pytest

from scorer.web.frontend.assets import release
from tests.browser.test_new_links import move
from tests.support.games import new_address
from tests.support.http_client import stored_game
from tests.support.releases import FOLDER, ONE_GAME, matches_release

STORAGE = f"/static/{release()}/js/offline/storing/storage.js"


def stored(phone, key):
    script = """async ([module, key]) => {
      const storage = await import(module);
      await storage.loaded();
      return storage.get(key);
    }"""
    return phone.page.evaluate(script, [STORAGE, key])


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


@pytest.mark.parametrize("folder", ONE_GAME, ids=lambda folder: folder.name)
def test_what_a_phone_stored_with_each_release_opens_and_is_sent(new_phone, own_server, folder):
    copy, game = (json.loads((folder / name).read_bytes()) for name in ("phone.json", "game.json"))
    phone = new_phone(own_server.url)
    if "localStorage" in copy:
        phone.page.goto(f"{phone.url}/healthz")
        phone.page.evaluate("(items) => Object.assign(localStorage, items)", copy["localStorage"])
    else:
        store_as_1_0(phone, copy)
    phone.open(copy["address"]).totals_are(**game["result"]["totals"])
    phone.tap("Send it again")
    phone.status_is("saved")
    assert matches_release(stored_game(own_server.port, copy["address"]), game)


def test_a_round_half_typed_with_release_1_0_is_taken_up(phone):
    change = json.dumps({"kind": "add", "target": ""})
    draft = {"csrf_token": "", "nonce": "", "form": "round", "change": change, "caller": "1"}
    draft |= {"hand-0": "", "hand-1": "4", "hand-2": "1", "current": "hand-2", "started": "1"}
    stored = {f"draft:{phone.load().address}": json.dumps(draft)}
    phone.page.evaluate("(items) => Object.assign(localStorage, items)", stored)
    phone.reopen().keys("29>")
    phone.totals_are(Léa=9, Tom=0, Sam=12)


def test_a_game_taken_over_from_release_1_0_keeps_its_place_among_the_recent(phone):
    """It is the games used longest ago that a phone lets go of."""
    copy = json.loads((FOLDER / "1.0" / "phone.json").read_bytes()) | {"used": 1234}
    store_as_1_0(phone, copy)
    used = phone.open("/offline").page.evaluate(
        "async ([module, address]) => (await import(module)).localGame(address).used",
        [f"/static/{release()}/js/offline/storing/local-games.js", copy["address"]],
    )
    assert used == 1234


def store_as_1_2(phone, values):
    phone.page.goto(f"{phone.url}/healthz")
    phone.page.evaluate(
        """(values) => Object.entries(values).forEach(([key, value]) =>
          localStorage.setItem(`yaniv:${key}`, JSON.stringify({ key, value, at: 1 })))""",
        values,
    )


def old_create(**rules):
    setup = {"rules": rules, "players": ["Léa", "Tom"], "started": 1_700_000_000, "entries": []}
    return {"kind": "create", "id": "the-game", "value": setup}


def test_a_stored_game_of_old_dhumbal_has_no_jokers(phone):
    address, log = new_address(), [old_create(courts="ranked", penalty=20)]
    store_as_1_2(phone, {f"game:{address}": {"used": 1}, f"log:{address}": log})
    assert stored(phone.open("/offline"), f"log:{address}")[0]["value"]["rules"]["jokers"] == "no"


def test_a_stalled_disk_does_not_give_old_dhumbal_jokers(phone):
    address, log = new_address(), [old_create(courts="ranked", penalty=20)]
    tab = phone.open("/offline").new_tab()
    store_as_1_2(phone, {f"game:{address}": {"used": 1}, f"log:{address}": log})
    tab.goto(f"{phone.url}/healthz")
    phone.stall_storage(tab)
    script = "async ([module, key]) => (await import(module)).get(key)[0].value.rules.jokers"
    assert phone.open("/offline").page.evaluate(script, [STORAGE, f"log:{address}"]) == "no"


@pytest.mark.parametrize("rules", [{}, {"jokers": "yes"}], ids=["old log", "log from 1.3's server"])
def test_new_links_that_1_2_took_for_a_deletion_are_told_as_new_links(phone, rules):
    old, stop = phone.load().address, {"kind": "add", "id": "the-stop", "target": ""}
    move(phone, f"{old}/table")
    phone.start_afresh()
    unsent = {"place": 1, "change": stop | {"value": {"kind": "stop"}}}
    notes = {f"game:{old}": {"used": 1, "gone": "deleted"}, f"log:{old}": [old_create(**rules)]}
    store_as_1_2(phone, notes | {f"outbox:{old}:the-stop": unsent})
    phone.open("/").sees("waiting for this table’s new link")


def test_the_database_of_1_0_is_read_for_a_month_and_then_once_more(phone):
    copy = json.loads((FOLDER / "1.0" / "phone.json").read_bytes())
    store_as_1_0(phone, copy)
    assert stored(phone.open("/offline"), "first-database")
    phone.page.evaluate(
        "async (module) => (await import(module)).set('first-database', 1000)", STORAGE
    )
    assert stored(phone.open("/offline"), "first-database") is False
    scripts = phone.open("/offline").page.evaluate("performance.getEntriesByType('resource')")
    assert not [each for each in scripts if each["name"].endswith("/upgrade.js")]
    store_as_1_2(phone, {f"log:{new_address()}": [old_create()]})
    assert stored(phone.open("/offline"), "first-database") is False
