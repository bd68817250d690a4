"""Rematches: every open page follows, and two phones end up in one game."""

import pytest
from playwright.sync_api import expect

from tests.support.wire import stored_game

OVER = [{"caller": "Léa", "hands": {"Léa": 3, "Tom": 12, "Sam": 9}}, {"stop": True}]


@pytest.fixture
def over(phone):
    return phone.load(OVER)


def test_open_pages_follow_but_an_old_sheet_and_an_old_link_are_only_offered(over, new_phone):
    address, watch = over.address, over.watch_address()
    scorer, watcher, reader = (new_phone().open(at) for at in (address, watch, f"{watch}/sheet"))
    over.tap("Rematch")
    over.play("Tom", 1, 20, 30)
    for phone, expected in ((scorer, over.address), (watcher, over.watch_address())):
        phone.totals_are(Sam=20)
        assert phone.address == expected
    expect(reader.page.locator(".onward")).to_be_visible()
    assert reader.page.url.endswith(f"{watch}/sheet")

    scorer.page.go_back()
    for phone in (scorer, reader.open(watch)):
        with phone.page.expect_response("**/changes"):
            phone.sees("Léa won")
    reader.page.click(".onward a")
    reader.totals_are(Sam=20)


def test_two_rematches_with_no_signal_are_one_game_and_an_ordinary_conflict(
    over, new_phone, server
):
    phones = [over, new_phone().open(over.address)]
    for phone, hand in zip(phones, (20, 21), strict=True):
        phone.context.route("**/changes", lambda route: route.abort())
        phone.tap("Rematch")
        phone.play("Tom", 1, hand, 30)
    for phone in phones:
        phone.context.unroute_all()
        phone.wake()
        phone.page.locator("[data-state=saved], .versions").wait_for()
    phones[1].tap("Keep both")
    over.totals_are(Sam=41)
    assert stored_game(server.port, over.address)["players"] == ["Tom", "Sam", "Léa"]


def test_a_watcher_of_a_deleted_rematch_follows_to_the_one_that_replaces_it(over, new_phone):
    first, watcher = over.address, new_phone().open(over.watch_address())
    over.tap("Rematch")
    watcher.sees("Round 1")
    over.open(f"{over.address}/remove").page.check("[name=sure]")
    over.tap("Delete for everyone")
    watcher.sees("deleted for everyone")
    over.open(first).tap("Rematch")
    over.play("Tom", 1, 20, 30)
    watcher.totals_are(Sam=20)
