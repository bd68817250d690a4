"""A server put back from a backup has lost what phones saw it confirm."""

import json

import pytest

from tests.support.wire import fetch, stored_game


@pytest.fixture
def scorer(new_phone, own_server):
    return new_phone(own_server.url).load()


def test_a_watcher_goes_back_with_the_server_and_on_again(new_phone, own_server, scorer):
    own_server.back_up()
    scorer.play("Léa", 3, 12, 9)
    watcher = new_phone(own_server.url).open(scorer.watch_address())
    watcher.totals_are(Tom=12)
    scorer.context.set_offline(True)
    own_server.restore()
    watcher.wake()
    watcher.totals_are(Tom=0)
    scorer.context.set_offline(False)
    watcher.totals_are(Tom=12)


def test_a_lost_round_that_was_undone_meanwhile_stays_undone(own_server, scorer):
    own_server.back_up()
    for hand in (12, 40):
        scorer.play("Léa", 3, hand, 9)
    scorer.status_is("saved")
    scorer.context.route("**/changes", lambda route: route.abort())
    scorer.tap("Undo")
    own_server.restore()
    scorer.context.unroute_all()
    scorer.wake()
    scorer.status_is("saved")
    assert stored_game(own_server.port, scorer.address)["result"]["totals"]["Tom"] == 12


def test_a_lost_rematch_goes_back_to_its_table_from_any_scorer(new_phone, own_server, scorer):
    first = scorer.address
    scorer.tap("More")
    scorer.tap("Stop the game")
    scorer.status_is("saved")
    follower = new_phone(own_server.url).open(first)
    own_server.back_up()
    scorer.tap("Rematch")
    follower.sees("Round 1")
    scorer.page.close()
    own_server.restore()
    follower.tap("Send it again")
    follower.status_is("saved")
    table = json.loads(fetch(own_server.port, f"{first}/table.json")[1])
    assert [game["address"] for game in table["games"]] == [first, follower.address]
