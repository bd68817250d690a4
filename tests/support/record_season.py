"""Plays the season of `releases.py` on this source, and records what it stores.

At each release: `.venv/bin/python -m tests.support.record_season tests/data/releases/X.Y/season`.
"""

import json
import secrets
import shutil
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from scorer.core.log.changes import Add, Create, Setup
from scorer.core.scoring.game import Stop
from scorer.core.scoring.rules import Rules
from scripts.chromium import PHONE, launch_options
from scripts.serving import Server
from tests.support.games import added, batch, new_address
from tests.support.phone import Phone

THURSDAY = ["Benjamin", "Léa", "Tom"]
STORAGE = """async () => {
  const answer = (asked) => new Promise((done) => (asked.onsuccess = () => done(asked.result)));
  const database = await answer(indexedDB.open("yaniv-scorer"));
  const records = await answer(database.transaction("records").objectStore("records").getAll());
  const stores = [{ name: "records", keyPath: "key", records }];
  // As JSON, since Playwright would turn a removed key's `undefined` into null.
  return JSON.stringify({
    localStorage: { ...localStorage },
    indexedDB: [{ name: database.name, version: database.version, stores }],
  });
}"""


def play(phone, friend):
    """Returns the games' addresses, by name."""
    links = {"awaited": new_address()}

    def store(by, name, days_ago, players, *played, table="", over=True, **rules):
        setup = Setup(Rules(**rules), players, int(time.time()) - days_ago * 86400)
        log = [Create(setup, id=secrets.token_urlsafe(12))]
        log += [added(log[0], *played)] if played else []
        log += [Add(log[-1].id, Stop(), id=secrets.token_urlsafe(9))] if played and over else []
        links[name] = new_address()
        send(by, name, batch(*log) | {"table": links.get(table)})
        return log[0]

    def send(by, name, body):
        assert by.context.request.post(f"{by.url}{links[name]}/changes", data=body).ok

    def post(path, by=phone, **fields):
        token = by.context.request.get(f"{by.url}/token").text()
        assert by.context.request.post(by.url + path, form={"csrf_token": token, **fields}).ok

    def block_sending():
        phone.lose_signal()

    phone.install()
    store(phone, "first", 30, ["Ben", "Léa", "Tom"], 0, 1, 9, 20)
    store(phone, "second", 23, THURSDAY, 0, 2, 11, 30, table="first")
    store(phone, "deleted", 16, THURSDAY, 0, 2, 5, 6, table="first")
    store(phone, "hidden", 9, THURSDAY, 1, 8, 1, 9, table="first")
    two_rounds = {"ending": "rounds", "round_count": 2}
    store(phone, "last", 1, THURSDAY, 2, 10, 12, 3, table="first", over=False, **two_rounds)
    store(phone, "holiday", 28, ["Inès", "Karl"], 0, 1, 9)
    store(phone, "holiday again", 27, ["Inès", "Karl"], 1, 9, 1, table="holiday")
    store(friend, "office", 26, ["Maya", "Omar"], 0, 1, 9)
    store(friend, "office again", 25, ["Maya", "Omar"], 1, 17, 1, table="office", over=False)
    store(friend, "early", 24, ["Paul", "Rita"], 0, 1, 9, table="awaited")
    links["watched"] = phone.watch_address(links["office again"])
    post(f"{links['first']}/table", form="name", table_name="Thursdays")
    post(f"{links['office']}/table", friend, form="name", table_name="Office")
    post(f"{links['first']}/table", form="merge", alias="Ben", name="Benjamin")
    post(f"{links['deleted']}/remove", sure="on", **{"for": "everyone"})
    for path in links["hidden"], f"{links['holiday']}/table":
        post(f"{path}/remove", **{"for": "me"})

    for name, players in ("set aside", ["Ana", "Noé"]), ("unsettled", ["Eva", "Yann"]):
        start = store(phone, name, 0, players)
        phone.open(links[name]).status_is("saved")
        block_sending()
        phone.play(players[0], 3, 21)
        phone.play(players[0], 3, 7)
        send(friend, name, batch(added(start, 0, 3, 12)))
        phone.context.unroute("**/changes")
        phone.wake()
        phone.sees("Two versions")
        if name == "set aside":
            phone.tap("Keep only what is saved")
            phone.open(f"{links[name]}/adjust").page.fill("[name=note]", "misdeal")
    for path in links["watched"], f"{links['first']}/table", "/":
        phone.open(path).page.wait_for_timeout(3000)  # For the phone to fetch what it keeps.
    phone.open("/new").page.fill("#players-0", "Gaël")
    phone.page.fill("#players-1", "Hugo")

    phone.open(links["last"]).status_is("saved")
    block_sending()
    phone.play("Tom", 2, 6, 7)
    phone.tap("^Rematch")
    for _ in range(2):
        phone.play("Tom", 1, 20, 20)
    links["rematch"] = phone.address
    phone.tap("^Rematch")
    phone.play("Léa", 4, 13, 13)
    phone.type_round("Léa", 3, 12)
    links["current"] = phone.address
    return links


def record(folder):
    folder.mkdir(parents=True)
    with TemporaryDirectory() as data, Server(Path(data)) as server, sync_playwright() as driver:
        browser = driver.chromium.launch(**launch_options())
        phone, friend = (Phone(browser.new_context(**PHONE), server.url) for _ in range(2))
        links = play(phone, friend)
        with phone.open("/import").page.expect_download() as download:
            phone.tap("Save all my games")
        download.value.save_as(folder / "phone-backup.json")
        for name, path in ("backup", "/games.json"), ("game", f"{links['last']}/export.json"):
            (folder / f"{name}.json").write_bytes(
                phone.context.request.get(server.url + path).body()
            )
        [device] = [each["value"] for each in phone.context.cookies() if each["name"] == "device"]
        stored = {"cookies": {"device": device}, **json.loads(phone.page.evaluate(STORAGE))}
        for name, value in ("links", links), ("phone", stored):
            (folder / f"{name}.json").write_text(json.dumps(value, indent=1, ensure_ascii=False))
        server.back_up()
        shutil.copy(server.folder / "backup", folder / "yaniv.sqlite3")


if __name__ == "__main__":
    record(Path(sys.argv[1]))
