"""Rounds on their way to the server, and what a phone says meanwhile."""

import csv
import io
import json

import pytest
from playwright.sync_api import expect

from tests.support.http_client import fetch, stored_game


def toms_hands(server, phone):
    phone.status_is("saved")
    return [entry["hands"]["Tom"] for entry in stored_game(server.port, phone.address)["entries"]]


def test_a_change_whose_answer_is_lost_arrives_once(phone, server):
    phone.load()
    phone.page.route("**/changes", lambda route: (route.fetch(), route.abort()))
    for hand in (12, 7):
        phone.play("Léa", 3, hand, 9)
    phone.status_is("waiting")
    phone.page.unroute_all(behavior="wait")
    phone.wake()
    assert toms_hands(server, phone) == [12, 7]


def test_two_tabs_share_one_outbox(phone, server):
    address = phone.load().address
    tabs = [phone.page, phone.new_tab()]
    phone.page = tabs[1]
    phone.open(address).context.set_offline(True)
    for total, (phone.page, hand) in zip((0, 12), zip(tabs, (12, 7), strict=True), strict=True):
        phone.totals_are(Tom=total)
        phone.play("Léa", 3, hand, 9)
    phone.context.set_offline(False)
    assert toms_hands(server, phone) == [12, 7]


@pytest.mark.parametrize("watching", [False, True], ids=["a scorer", "a watcher’s sheet"])
def test_a_page_that_cannot_reach_the_server_says_that_it_may_be_behind(phone, watching):
    phone.load()
    phone.open(f"{phone.watch_address()}/sheet" if watching else phone.address)
    phone.lose_signal()
    phone.status_is("behind")


def test_share_has_the_links_of_a_game_begun_with_no_signal(phone):
    phone.open("/new").context.route("**/{changes,*.json}", lambda route: route.abort())
    phone.start().tap("More")
    phone.tap("Share")
    phone.sees("This game is on this phone only")
    follow = phone.watch_address().replace("watch", "follow")
    expect(phone.page.locator("textarea").first).to_have_value(phone.url + follow)


@pytest.mark.parametrize("code", ["en", "fr"])
def test_files_made_with_no_signal_are_those_that_the_server_makes_later(new_phone, server, code):
    phone = new_phone(locale=code, timezone_id="Pacific/Auckland")
    entries = [{"adjust": "=Sam", "points": 7, "note": 'a "fine"; <b>'}, {"leave": "Ana"}]
    entries.append({"caller": "Tom", "hands": {"Léa": 8, "Tom": 1, "=Sam": 9}})
    phone.load(entries, ["Léa", "Tom", "=Sam", "Ana"], version=2, started="2024-03-01T20:00:00Z")
    phone.lose_signal()
    phone.play("Léa", 3, 12, 2)
    phone.reset_double_tap()
    phone.page.click("[href$='/more']")
    files = {}
    for kind in ("json", "csv"):
        with phone.page.expect_download() as download:
            phone.page.click(f"[href$='.{kind}']")
        assert download.value.suggested_filename == f"yaniv-2024-03-02.{kind}"
        files[kind] = download.value.path().read_bytes().decode()
    phone.context.unroute_all()
    phone.open(phone.address).status_is("saved")
    assert json.loads(files["json"]) == stored_game(server.port, phone.address)
    served = fetch(server.port, f"{phone.address}/export.csv", headers={"Accept-Language": code})
    assert files["csv"] == served[1]
    assert len(list(csv.reader(io.StringIO(files["csv"])))) == 5


def test_games_begun_with_no_signal_and_no_cookie_have_one_owner(phone):
    phone.lose_signal()
    addresses = [phone.start().address for _ in range(2)]
    phone.context.clear_cookies()
    phone.context.unroute_all()
    with phone.page.expect_response(f"**{addresses[0]}/changes"):
        phone.wake()
    phone.status_is("saved")
    for address in addresses:
        assert (
            "Delete for everyone"
            in phone.context.request.get(f"{phone.url}{address}/remove").text()
        )
