"""Rematches: everyone ends up in the same game."""

import time

import pytest
from playwright.sync_api import expect

from tests.support.http_client import stored_game, table_at
from tests.support.network import Signal
from tests.support.tables import send_table

ROUND = {"caller": "Léa", "hands": {"Léa": 3, "Tom": 12, "Sam": 9}}
# Both of a phone's stores, as text.
STORED = """() => new Promise((done) => {
  indexedDB.open("yaniv-scorer").onsuccess = ({ target: { result } }) => {
    result.transaction("records").objectStore("records").getAll().onsuccess = ({ target }) =>
      done(JSON.stringify([target.result, localStorage]));
  };
})"""


@pytest.fixture
def over(phone):
    return phone.load([ROUND, {"stop": True}])


def at_the_table(phone, address):
    """Once it has heard which game is current."""
    with phone.page.expect_response("**/table.json"):
        phone.open(address)
    phone.until("Object.keys(localStorage).some((key) => key.startsWith('yaniv:table:'))")
    return phone


def delete(phone, game):
    phone.open(f"{game}/remove").page.check("[name=sure]")
    phone.tap("Delete for everyone")
    phone.sees("deleted for everyone")


def test_open_pages_follow_but_an_old_sheet_and_an_old_link_are_only_offered(over, new_phone):
    address, watch = over.address, over.watch_address()
    scorer, watcher, reader = (
        at_the_table(new_phone(), at) for at in (address, watch, f"{watch}/sheet")
    )
    over.tap("Rematch")
    over.play("Tom", 1, 20, 30)
    for phone, expected in ((scorer, over.address), (watcher, over.watch_address())):
        phone.totals_are(Sam=20)
        assert phone.address == expected
    expect(reader.page.locator(".other-game")).to_be_visible()
    assert reader.page.url.endswith(f"{watch}/sheet")

    scorer.page.go_back()
    for phone in (scorer, reader.open(watch)):
        with phone.page.expect_response("**/changes"):
            phone.sees("Léa won")
    reader.page.click(".other-game a")
    reader.totals_are(Sam=20)


def test_every_page_follows_a_last_round_and_a_rematch_made_with_no_signal(phone, new_phone):
    phone.load([ROUND], rules={"limit": 20})
    others = [at_the_table(new_phone(), at) for at in (phone.address, phone.watch_address())]
    phone.lose_signal("{changes,table.json}")
    phone.play("Léa", 1, 30, 30)
    phone.tap("Rematch")
    phone.sees("Round 1")
    phone.find_signal()
    for other, address in zip(others, (phone.address, phone.watch_address()), strict=True):
        other.page.wait_for_url(f"**{address}")


def test_an_empty_rematch_gives_way_to_the_game_that_undo_reopens(phone, new_phone):
    phone.load([ROUND], rules={"limit": 20})
    watcher = at_the_table(new_phone(), phone.watch_address())
    phone.play("Léa", 1, 30, 30)
    phone.tap("Rematch")
    watcher.sees("Round 1")
    phone.page.go_back()
    phone.tap("Undo")
    watcher.sees("Round 2")
    assert watcher.address == phone.watch_address()


def test_of_two_different_rematches_every_page_follows_the_one_that_is_played(over, new_phone):
    other = at_the_table(new_phone(), over.address)
    other.lose_signal("{changes,table.json}")
    over.tap("Rematch")
    other.tap("with changes")
    other.choose("limit", 200)
    other.tap("Start the game")
    other.sees("Round 1")
    over.play("Tom", 1, 20, 30)
    other.find_signal()
    other.page.wait_for_url(f"**{over.address}")


def test_two_rematches_with_no_signal_are_one_game_and_an_ordinary_conflict(
    over, new_phone, server
):
    phones = [over, new_phone().open(over.address)]
    for phone, hand in zip(phones, (20, 21), strict=True):
        phone.lose_signal("{changes,table.json}")
        phone.tap("Rematch")
        phone.play("Tom", 1, hand, 30)
    for phone in phones:
        phone.find_signal()
        phone.page.locator("[data-state=saved], .versions").wait_for()
    phones[1].page.click("[data-choice=both]")
    over.totals_are(Sam=41)
    assert stored_game(server.port, over.address)["players"] == ["Tom", "Sam", "Léa"]


@pytest.mark.parametrize("heard_of_it", [False, True])
def test_a_rematch_deleted_while_another_phone_plays_it_carries_on(
    over, new_phone, server, heard_of_it
):
    first, other = over.address, at_the_table(new_phone(), over.address)
    watcher = at_the_table(new_phone(), over.watch_address())
    if not heard_of_it:
        other.lose_signal("{changes,table.json}")
        other.tap("Rematch")
    over.tap("Rematch")
    for phone in (watcher, other):
        phone.sees("Round 1")
    other.lose_signal("{changes,table.json}")
    delete(over, dead := over.address)
    other.play("Tom", 1, 20, 30)
    other.type_round("Sam", 2, 17)
    other.find_signal()
    watcher.totals_are(Sam=20)
    expect(other.page.locator("#hand-2")).to_have_value("17")
    assert table_at(server.port, first) == [first, other.address] != [first, dead]


def test_a_conflict_in_the_last_game_shows_until_it_is_settled(phone, new_phone):
    phone.load([ROUND], rules={"limit": 20})
    other = at_the_table(new_phone(), phone.address)
    other.lose_signal("{changes,table.json}")
    phone.play("Léa", 1, 30, 30)
    phone.status_is("saved")
    other.play("Léa", 1, 30, 31)
    other.tap("Rematch")
    other.sees("Round 1")
    other.find_signal()
    other.status_is("conflicted")
    other.tap("Compare them")
    other.page.click("[data-choice=saved]")
    other.status_is("saved")


def test_a_watchers_phone_stores_no_scoring_key(phone, new_phone):
    games = send_table(phone, (0, ["Ben", "Léa"]), (1, ["Ben", "Léa"], None))
    watcher = at_the_table(new_phone(), f"/follow/{phone.watch_address(games[0])[7:]}")
    watcher.open("/").sees("Watch the game")
    stored = watcher.page.evaluate(STORED) + watcher.page.content()
    assert all(phone.watch_address(game) in stored for game in games)
    assert not any(game[6:] in stored for game in games)


def test_a_phone_that_missed_last_weeks_rematch_starts_a_game_of_its_own(new_phone, server):
    stale, other = new_phone(), new_phone(timezone_id="UTC")
    other.context.clock.set_fixed_time(time.time() - 7 * 86400)
    [first] = send_table(other, (0, ["Léa", "Tom"]), start=time.time() - 7 * 86400 - 60)
    at_the_table(stale, first).lose_signal("{changes,table.json}")
    other.open(first).tap("^Rematch")
    other.play("Léa", 1, 40)
    other.status_is("saved")
    stale.tap("^Rematch")
    stale.play("Tom", 2, 7)
    assert stale.address == other.address
    stale.find_signal()
    stale.status_is("saved")
    stale.totals_are(Léa=7, Tom=0)
    assert table_at(server.port, first) == [first, other.address, stale.address]
    stale.until("Object.values(localStorage).every((text) => !text.includes('\"next\"'))")
    stale.open(other.address).totals_are(Léa=0, Tom=40)


def test_a_game_that_is_ended_again_shows_its_result_to_everyone(phone, new_phone):
    phone.load([ROUND], rules={"limit": 20}).play("Léa", 1, 30, 30)
    phone.tap("^Rematch")
    phone.sees("Round 1")
    phone.status_is("saved")
    watcher = at_the_table(new_phone(), phone.watch_address())
    phone.page.wait_for_timeout(2100)  # Times are in seconds.
    phone.page.go_back()
    phone.tap("Undo")
    phone.call("Léa")
    phone.page.click("[data-player=Sam] input")
    phone.keys("31>")
    watcher.totals_are(Sam=40)
    phone.status_is("saved")
    assert phone.page.inner_text("h1") == "Result"


def test_a_redirect_made_from_a_stale_table_is_corrected(new_phone, server):
    scorer = new_phone().load([ROUND, {"stop": True}])
    with Signal(server) as signal:
        phone = at_the_table(new_phone(signal.url, worker=True).install(), scorer.address)
        link = phone.url + scorer.address.replace("game", "table", 1)
        phone.page.goto("about:blank")
        scorer.tap("^Rematch")
        scorer.play("Tom", 1, 20, 30)
        scorer.status_is("saved")
        signal.become("answers late")
        phone.page.goto(link)
        phone.sees("Next game")
        signal.become("good")
        phone.totals_are(Sam=20)
        assert phone.address == scorer.address


def test_a_deleted_table_takes_nobody_to_another_of_its_games(phone, new_phone):
    first, last = send_table(phone, (0, ["Ben", "Léa"]), (1, ["Ben", "Tom"], None))
    watcher = at_the_table(new_phone(), phone.watch_address(first))
    watcher.open(phone.watch_address(last)).status_is("watching")
    phone.open(f"{last}/table/remove").page.check("[name=sure]")
    with watcher.page.expect_response(f"**{phone.watch_address(first)}/changes"):
        phone.page.click("[value=everyone]")
    phone.sees("The table is deleted for everyone")
    watcher.sees("deleted for everyone")
    assert watcher.address == phone.watch_address(last)
