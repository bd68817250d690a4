import json
import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from scorer.core.days import noon
from scorer.files.backup_reader import read_file
from scorer.storage.restoring import Restorer
from tests.support.games import created
from tests.support.releases import FOLDER, SEASONS, load_database


@pytest.fixture
def load(tmp_path, database_url):
    """A release's database after a few more statements. Gives a way to read it as it was."""
    folder = tmp_path / "released"
    folder.mkdir()

    def ask(statement):
        with closing(sqlite3.connect(folder / "yaniv.sqlite3")) as connection, connection:
            return connection.execute(statement).fetchall()

    def load_it(release, *statements):
        shutil.copy(release / "yaniv.sqlite3", folder)
        for statement in statements:
            ask(statement)
        load_database(folder, tmp_path, database_url)
        return ask

    return load_it


def test_each_game_of_1_0_becomes_a_table_of_one(load, open_store):
    deleted = (
        "INSERT INTO games (key, watch_key, owner, head, started, over)"
        f" VALUES ('{'d' * 22}', '{'w' * 22}', '', '', 0, 0)"
    )
    ask, store = load(FOLDER / "1.0", deleted), open_store()
    for device, key, watch_key, owner, head in ask(
        "SELECT device, key, watch_key, owner, head FROM listings JOIN games ON id = game_id"
    ):
        stored = store.games.find(key, device)
        assert (stored.listed, store.tables.is_owner(stored.table_id, device)) == (
            True,
            device == owner,
        )
        assert stored.log[-1].id == head
        table = store.tables.read(watch_key, watching=True)
        assert [each.address for each in table.games] == [f"/watch/{watch_key}"]
    written = json.loads((FOLDER / "1.0" / "game.json").read_bytes())
    assert table.games[0].digest.id == written["id"]
    assert store.games.poll("d" * 22).head == ""

    rematch = store.games.rematch(device, key, created())
    games = store.tables.read(key, watching=False).games
    assert {each.address for each in games} == {f"/game/{key}", f"/game/{rematch}"}


def key_of(name):
    return SEASONS[0].links[name].removeprefix("/game/")


def test_a_game_that_1_1_dated_in_the_future_is_dated_when_it_arrived(load, open_store):
    key, ahead, arrived = key_of("first"), int(time.time()) + 10**8, 1_700_000_000
    load(
        SEASONS[0].folder,
        f"UPDATE games SET started = {ahead}, stamp = {arrived}000 WHERE key = '{key}'",
        f"UPDATE changes SET body = json_set(body, '$.value.started', {ahead})"
        f" WHERE position = 0 AND game_id = (SELECT id FROM games WHERE key = '{key}')",
    )
    first = open_store().tables.read(key, watching=False).games[0]
    assert (first.address, first.digest.started) == (f"/game/{key}", arrived)


def test_a_deleted_tables_key_that_1_1_awaited_leads_nowhere(load, open_store):
    dead = f"SELECT table_id FROM games WHERE key = '{key_of('set aside')}'"
    load(
        SEASONS[0].folder,
        f"DELETE FROM changes WHERE game_id IN (SELECT id FROM games WHERE table_id = ({dead}))",
        f"UPDATE games SET head = '', digest = NULL WHERE table_id = ({dead})",
        f"UPDATE game_tables SET size = 0 WHERE id = ({dead})",
        f"UPDATE awaited SET key = '{key_of('set aside')}'",
    )
    store = open_store()
    store.games.create("phone", "n" * 22, created(), table=key_of("set aside"))
    assert len(store.tables.read("n" * 22, watching=False).games) == 1


@pytest.mark.parametrize("whole", [False, True])
def test_what_1_1_deleted_stays_deleted_in_a_restore(load, open_store, whole):
    """It erased a deleted game's id, and took a deleted table off every list."""
    season, key = SEASONS[0], key_of("set aside" if whole else "second")
    table = f"(SELECT table_id FROM games WHERE key = '{key}')"
    load(
        season.folder,
        f"DELETE FROM changes WHERE game_id = (SELECT id FROM games WHERE key = '{key}')",
        f"UPDATE games SET head = '', file_id = '', digest = NULL WHERE key = '{key}'",
        f"UPDATE game_tables SET size = size - 1 WHERE id = {table}",
        f"DELETE FROM listings WHERE {whole} AND table_id = {table}",
    )
    restorer = Restorer(open_store().database, season.phone["cookies"]["device"])
    restorer.restore(read_file((season.folder / "backup.json").read_bytes()))
    assert (restorer.outcomes["deleted"], restorer.outcomes["restored"]) == (1, 0)


def test_the_dhumbal_and_the_paper_dates_of_1_2_are_translated(load, open_store):
    def rewrite(name, values):
        game = f"(SELECT id FROM games WHERE key = '{keys[name]}')"
        edits = ", ".join(f"'$.value.{path}', json('{json.dumps(it)}')" for path, it in values)
        return (
            f"UPDATE changes SET body = json_set(body, {edits})"
            f" WHERE position = 0 AND game_id = {game}"
        )

    keys = {name: link.removeprefix("/game/") for name, link in SEASONS[1].links.items()}
    totals = [{"kind": "adjust", "player": 1, "points": 40}, {"kind": "stop"}]
    load(
        SEASONS[1].folder,
        rewrite("first", [("rules", {"call_at": 5, "courts": "ranked", "penalty": 20})]),
        rewrite("second", [("started", noon("2025-12-31")), ("entries", totals)]),
    )
    store = open_store()
    first, second = (store.games.find(keys[name], "").log[0].value for name in ("first", "second"))
    assert (first.rules.jokers, second.rules.jokers, second.day) == ("no", "yes", "2025-12-31")
