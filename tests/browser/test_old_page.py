"""A page of release 1.0, with its own scripts, left open while the server is upgraded."""

import json

import pytest
from playwright.sync_api import expect

from scorer.core.changes import Add, Amend, Create, Settle, Setup, Sheet
from scorer.core.game import Adjust, Round
from scorer.core.rules import Rules
from tests.support.games import DATA, batch, new_address

SERVED = DATA / "served-by-1.0"
RECORDED_AT = "/game/page-of-release-1-0-00"
NAMES = ["Léa", "Tom", "Sam"]
START = Create(Setup(Rules(), NAMES, 1_784_061_000), id="page-of-1-0")
FIRST = Add("", Round(0, {0: 3, 1: 12, 2: 9}), id="first-round")
SHEET = Sheet(Rules(), dict(enumerate(NAMES)), [2, 1, 0], 1, [])


def send(phone, address, *changes):
    url, newer = f"{phone.url}{address}/changes", {"X-Yaniv-Format": "2"}
    return phone.context.request.post(url, data=batch(*changes), headers=newer).json()["log"]


@pytest.fixture
def address(phone):
    """Of a game that `phone` has open in 1.0's page. Reloading gets today's."""
    address = new_address()
    send(phone, address, START, FIRST)
    page = (SERVED / "game.html").read_text(encoding="utf-8").replace(RECORDED_AT, address)
    phone.page.route(
        f"**{address}", lambda r: r.fulfill(body=page, content_type="text/html"), times=1
    )
    for name in ("game.js", "drawings.en.js", "game.css"):
        phone.page.route(
            f"**/68324d5cf2/*/{name}", lambda route, _, name=name: route.fulfill(path=SERVED / name)
        )
    with phone.page.expect_response("**/changes"):
        phone.page.goto(phone.url + address)
    return address


def play_in_1_0(phone, *hands):
    """Its keypad moves on by itself once a hand can take no further digit."""
    phone.call("Léa")
    for hand in hands:
        phone.keys(str(hand))
    phone.keys(">")


def rounds(phone, address):
    entries = json.loads(phone.context.request.get(f"{phone.url}{address}/export.json").body())
    return [entry["hands"]["Tom"] for entry in entries["entries"] if "hands" in entry]


def test_it_goes_on_scoring_a_game_that_uses_nothing_new(phone, address):
    play_in_1_0(phone, 2, 20, 30)
    expect(phone.page.locator("#status")).to_contain_text("Saved")
    assert rounds(phone, address) == [12, 20]
    send(phone, address, Amend(Rules(), Rules(call_at=7), id="an-old-rule"))
    last = send(phone, address)[-2]["id"]
    send(phone, address, Add(last, Round(0, {0: 7, 1: 10, 2: 10}), id="another-phone"))
    phone.totals_are(Léa=0, Tom=42, Sam=49)


@pytest.mark.parametrize(
    ("news", "sam"),
    [
        (Add(FIRST.id, Adjust(2, 5), id="an-adjustment"), 44),
        (Amend(Rules(), Rules(courts="ranked"), id="a-new-rule"), 39),
        (Settle(FIRST.id, SHEET, id="a-settlement"), 39),
    ],
    ids=lambda value: getattr(value, "id", ""),
)
def test_it_falls_behind_on_anything_new_and_loses_no_round(phone, address, news, sam):
    assert send(phone, address, news)[-1]["id"] == news.id
    with phone.page.expect_response(lambda r: r.request.method == "POST") as sent:
        play_in_1_0(phone, 2, 20, 30)
    assert sent.value.status == 426
    phone.totals_are(Léa=0, Tom=32, Sam=39)
    expect(phone.page.locator("#status")).to_contain_text("waiting for signal")

    phone.page.reload()
    phone.ready()
    if news.kind == "add":  # Two entries were made at one place, so someone has to say.
        phone.tap("Keep both")
    phone.totals_are(Léa=0, Tom=32, Sam=sam)
    phone.status_is("saved")
    assert rounds(phone, address) == [12, 20]
