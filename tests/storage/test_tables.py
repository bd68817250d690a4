import secrets
import time
from itertools import permutations

import pytest
import sqlalchemy as sa
from msgspec.structs import replace

from scorer.core.log.changes import Add, Undo
from scorer.core.problems import RefusedError
from scorer.core.scoring.game import Stop
from scorer.core.tables.evenings import Wins
from scorer.storage.digests import CACHED_DIGEST
from scorer.storage.games import DeletedError, MissingError
from scorer.storage.keys import watch_key
from scorer.storage.schema import game_tables
from tests.storage.test_concurrency import at_once
from tests.support.games import added, created

EVENING = 1_700_000_000


def begun(at, players=("Léa", "Tom")):
    create = created(players)
    return replace(create, value=replace(create.value, started=EVENING + at))


def play(store, at, table_key="", *, key=None, winner=0, device="phone"):
    """A game of one round, stopped unless it has no winner."""
    key, log = key or secrets.token_urlsafe(16), [begun(at)]
    if winner is not None:
        log.append(added(log[0], winner, *([1, 9] if winner == 0 else [9, 1])))
        log.append(Add(log[1].id, Stop(), id=secrets.token_hex(6)))
    assert store.games.apply(key, device, log, table=table_key)[1] is None
    return key


def keys(table):
    return [game.address.rsplit("/", 1)[1] for game in table.games]


def table_summary(store, key):
    return store.tables.table_summary(store.games.find(key, ""))


def test_games_played_with_no_signal_make_one_table_in_whatever_order_they_arrive(store):
    for number, order in enumerate(permutations(range(4))):
        played, device = [secrets.token_urlsafe(16) for _ in order], f"phone {number}"
        for place in order:
            play(store, place, played[place - 1] if place else "", key=played[place], device=device)
        assert [keys(table) for table in store.lists.tables(device)] == [played]
        assert {store.games.poll(key).table for key in played} == {f"/game/{played[0]}"}


def test_the_browser_that_started_the_first_game_owns_the_table_whichever_came_first(store):
    for order in permutations(range(3)):
        played = [secrets.token_urlsafe(16) for _ in order]
        for place in order:
            play(store, place, played[0], key=played[place], device=f"phone {place}")
        owners = [
            store.tables.is_owner(store.tables.read(played[2]).id, f"phone {n}") for n in range(3)
        ]
        assert owners == [True, False, False]


def test_two_halves_that_join_keep_a_name_and_all_merges(store):
    first, missing = play(store, 0), secrets.token_urlsafe(16)
    third = play(store, 2, missing)
    store.tables.rename(third, "Fridays")
    for key, merge in (first, ("Ben", "Benjamin")), (third, ("Jon", "John")):
        store.tables.change_merges(key, lambda _, merge=merge: [merge, ("Lea", "Léa")])
    table = store.tables.read(play(store, 1, first, key=missing))
    assert (table.name, table.address) == ("Fridays", f"/game/{first}")
    assert table.merges == [("Ben", "Benjamin"), ("Lea", "Léa"), ("Jon", "John")]


def test_deleting_its_first_game_changes_no_link(store):
    first = play(store, 0)
    second = play(store, 1, first)
    store.games.delete(store.games.find(first, "").id)
    table = store.tables.read(watch_key(first), watching=True)
    assert table.address == table.watch == f"/watch/{watch_key(first)}"
    assert store.tables.read(play(store, 2, first)).address == f"/game/{first}"
    store.lists.add("other", first, game=False)
    assert keys(store.lists.tables("other")[0])[0] == second


def test_a_game_is_dated_by_its_first_round_and_never_ahead_of_the_server(store):
    key, start = secrets.token_urlsafe(16), begun(0)
    first = replace(added(start, 0, 1, 9), at=EVENING + 900_000)
    store.games.apply(key, "phone", [start, first, replace(added(first, 0, 1, 9), at=2 * EVENING)])
    before = int(time.time())
    play(store, EVENING, key)
    ahead = begun(0)
    late = replace(added(ahead, 0, 1, 9), at=2 * EVENING)
    store.games.apply(secrets.token_urlsafe(16), "phone", [ahead, late], table=key)
    dates = [game.digest.started for game in store.tables.read(key).games]
    assert dates[0] == EVENING + 900_000
    assert before <= dates[1] <= dates[2] <= time.time()


def test_games_of_one_table_may_arrive_all_at_once(store):
    played = [secrets.token_urlsafe(16) for _ in range(8)]
    at_once(lambda n: play(store, n, played[n - 1] if n else "", key=played[n]), range(8))
    assert [keys(table) for table in store.lists.tables("phone")] == [played]


def test_rematches_at_once_are_one_game_while_the_table_is_busy(store):
    first = play(store, 0)

    def tap(phone):
        key = store.games.rematch(f"phone {phone}", first, begun(0, ("Tom", "Léa")))
        store.lists.add(f"phone {phone}", key)
        store.tables.change_merges(key, lambda merges: [*merges, (f"Tom {phone}", "Tom")])
        store.games.delete(store.games.find(play(store, -1 - phone, key), "").id)
        return key

    [second] = set(at_once(tap, range(8)))
    table = store.tables.read(first)
    assert (keys(table), len(table.merges), len(table.deleted)) == ([first, second], 8, 8)


def test_a_rematch_never_leads_to_a_game_that_was_played_before(store):
    last = play(store, 60)
    earlier = store.games.rematch("phone", last, start := begun(0))
    store.games.apply(earlier, "phone", [added(start, 0, 1, 9)])
    again = {store.games.rematch(phone, last, begun(90)) for phone in ("phone", "other")}
    assert keys(store.tables.read(last)) == [earlier, last, *again]


def test_a_rematch_that_was_deleted_can_be_started_again_from_the_same_form(store):
    first = play(store, 0)
    second = store.games.rematch("phone", first, begun(1))
    store.games.delete(store.games.find(second, "").id)
    third = store.games.rematch("phone", first, begun(2))
    assert third == store.games.rematch("phone", first, begun(3)) != second
    assert keys(store.tables.read(second)) == [first, third]


def test_a_table_takes_its_5000th_game_and_refuses_the_next(store):
    first = play(store, 0)
    with store.database.writing() as connection:
        connection.execute(sa.update(game_tables).values(size=4999))
    second = play(store, 1, first)
    with pytest.raises(RefusedError) as refusal:
        store.games.rematch("phone", second, begun(2))
    assert refusal.value.problems[0].kind == "table_full"
    assert table_summary(store, second).games == 2


def test_the_stamp_moves_for_a_first_round_and_a_result_and_not_for_other_rounds(store):
    key, start = secrets.token_urlsafe(16), begun(0)
    played = added(start, 0, 1, 9)
    second = added(played, 0, 1, 9)
    stop = Add(second.id, Stop(), id="the-stop")
    stamps = []
    for change in (start, played, second, stop, Undo(stop.id, id="the-undo")):
        store.games.apply(key, "phone", [change])
        head, stamp, _ = store.games.poll(watch_key(key), watching=True)
        assert head == change.id
        stamps.append(stamp)
    store.tables.rename(key, "Fridays")
    assert stamps[0] < stamps[1] == stamps[2] < stamps[3] < stamps[4] < store.tables.read(key).stamp


def test_each_game_sees_its_own_evening_and_the_current_game(store):
    first = play(store, 0)
    play(store, 3600, first)
    assert table_summary(store, first).tally == [Wins("Léa", 2)]
    later = [play(store, 10**6 + n, first, winner=n % 2) for n in range(1, 4)]
    assert table_summary(store, first).tally == [Wins("Léa", 2)]
    assert table_summary(store, later[0]).tally == [Wins("Tom", 2), Wins("Léa", 1)]
    watched = store.games.find(watch_key(first), "", watching=True)
    assert (
        store.tables.table_summary(watched, watching=True).current
        == f"/watch/{watch_key(later[-1])}"
    )


def test_a_list_has_tonights_game_in_progress_first_and_one_given_up_long_ago_last(store):
    tonight = int(time.time()) - EVENING - 3600
    running, finished = play(store, tonight, winner=None), [play(store, tonight + 10)]
    finished += [play(store, tonight + 11 + n, finished[0]) for n in range(4)]
    abandoned = play(store, 0, winner=None)
    for key in (finished[2], running, abandoned):
        store.lists.add("other", key)
    shown = [keys(table) for table in store.lists.home("other").tables]
    assert shown == [[running], finished[:1:-1], [abandoned]]


def test_a_game_taken_off_one_list_stays_at_its_table(store):
    first = play(store, 0)
    second = play(store, 1, first)
    store.lists.add("other", first)
    store.lists.remove("other", second)
    assert [keys(*store.lists.tables(each)) for each in ("other", "phone")] == [
        [first],
        [first, second],
    ]
    store.lists.remove("other", first)
    play(store, 2, first)
    assert store.lists.tables("other") == []
    store.lists.add("other", first)
    assert len(keys(*store.lists.tables("other"))) == 3


def test_a_deleted_table_leaves_only_its_keys(store):
    first = play(store, 0)
    second = play(store, 1, first)
    store.tables.rename(first, "Fridays")
    store.tables.delete(store.games.find(first, "").table_id)
    for read in (store.tables.read, lambda key: store.games.apply(key, "phone", [begun(1)])):
        with pytest.raises(DeletedError):
            read(second)
    with store.database.reading() as connection:
        for name in ("games", "game_tables", "changes"):
            left = str(connection.execute(sa.text(f"SELECT * FROM {name}")).all())
            assert not [word for word in ("Tom", "Fridays", "phone") if word in left]


def test_a_deleted_tables_keys_lead_nowhere_even_when_late_rematches_name_them(store):
    first = play(store, 0)
    store.tables.delete(store.lists.tables("phone")[0].id)
    late = [play(store, 1, first), play(store, 2, first, device="stranger")]
    late += [store.games.rematch(device, first, begun(3)) for device in ("phone", "stranger")]
    assert [keys(store.tables.read(key)) for key in late] == [[key] for key in late]
    assert store.games.rematch("phone", first, begun(3)) == late[2] != late[3]
    with pytest.raises(DeletedError):
        store.tables.read(watch_key(first), watching=True)


def test_a_game_that_a_deleted_table_awaited_does_not_bring_its_link_back(store):
    first = secrets.token_urlsafe(16)
    store.tables.delete(store.tables.read(play(store, 1, first)).id)
    with pytest.raises(DeletedError):
        play(store, 0, key=first)
    with pytest.raises(MissingError):
        store.tables.read(first)


def test_a_browsers_merges_are_its_own(store):
    store.lists.change_merges("phone", lambda merges: [*merges, ("Ben", "Benjamin")])
    assert (store.lists.merges("phone"), store.lists.merges("other")) == ([("Ben", "Benjamin")], [])


@pytest.mark.parametrize(
    "stale", ["digest = NULL", "digest = replace(digest, 'Tom', 'Bug'), digest_version = 0"]
)
def test_stale_digests_are_put_right_and_phones_told(store, open_store, stale):
    key = play(store, 1, play(store, 0))
    table = store.tables.read(key)
    with store.database.writing() as connection:
        connection.exec_driver_sql(f"UPDATE games SET {stale}")
    assert store.tables.read(key) == table
    with open_store().database.reading() as connection:
        assert connection.scalar(sa.select(sa.func.count(CACHED_DIGEST))) == 2
    after = store.tables.read(key)
    assert after.games == table.games
    assert after.stamp > table.stamp
