"""A server put back from a backup has lost what phones saw it confirm."""

import pytest

from tests.browser.test_new_links import has_table, move
from tests.support.http_client import stored_game, table_at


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


def test_a_lost_round_is_sent_again_after_new_links(new_phone, own_server, scorer):
    old = scorer.address
    scorer.open("/rules")
    own_server.back_up()
    has_table(member := new_phone(own_server.url).open(old))
    member.play("Léa", 3, 12, 9)
    member.status_is("saved")
    member.open("/rules")
    own_server.restore()
    new = move(scorer, f"{old}/table")
    for _ in range(2):  # Home tidies the phone once it knows.
        member.open("/").sees("This table has new links")
    has_table(member.open(f"{new}/table"))
    member.open(new).totals_are(Tom=12)
    scorer.open(new).totals_are(Tom=12)


def stop(phone):
    phone.tap("More")
    phone.tap("End it with no winner")
    phone.status_is("saved")


def rematch(phone, follower):
    phone.tap("Rematch")
    follower.sees("Round 1")
    return follower.address


def read_table(phone, game):
    """It has been fetched by the poll after the first."""
    with phone.page.expect_response("**/changes"):
        phone.open(game)
    phone.page.wait_for_event("request", lambda poll: poll.url.endswith("/changes"))


def send_again(phone, game):
    phone.open(game).tap("Send it again")
    phone.status_is("saved")


@pytest.mark.parametrize("meanwhile", ["nothing", "table read", "table changed and read"])
def test_a_lost_rematch_goes_back_to_its_table_from_any_scorer(
    new_phone, own_server, scorer, meanwhile
):
    first = scorer.address
    stop(scorer)
    follower = new_phone(own_server.url).open(first)
    own_server.back_up()
    second = rematch(scorer, follower)
    scorer.page.close()
    own_server.restore()
    if "changed" in meanwhile:
        latecomer = new_phone(own_server.url).open(first)
        latecomer.tap("Undo")
        latecomer.status_is("saved")
    if "read" in meanwhile:
        read_table(follower, first)
    send_again(follower, second)
    assert table_at(own_server.port, first) == [first, second]


def test_a_lost_rematch_joins_the_games_before_and_after_it(new_phone, own_server, scorer):
    first = scorer.address
    stop(scorer)
    follower = new_phone(own_server.url).open(first)
    own_server.back_up()
    second = rematch(scorer, follower)
    stop(scorer)
    follower.sees("Rematch")
    with scorer.page.expect_request(lambda sent: '"create"' in (sent.post_data or "")) as start:
        third = rematch(scorer, follower)
    scorer.open("/rules")
    follower.open("/rules")
    own_server.restore()
    assert scorer.context.request.fetch(start.value).ok  # As if its answer had never come.
    read_table(follower, third)
    read_table(follower, first)
    send_again(follower, second)
    assert table_at(own_server.port, first) == [first, second, third]
