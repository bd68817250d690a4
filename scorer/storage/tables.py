"""Reads, renames and deletes a table. The key of any of its games identifies it."""

import time
from bisect import bisect_left
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import sqlalchemy as sa
from msgspec.structs import replace

from scorer.core.tables.current import followed
from scorer.core.tables.evenings import TONIGHT, evenings
from scorer.core.tables.people import Merge
from scorer.core.tables.table import Table, people_at
from scorer.core.tables.table_summary import TableSummary, table_summary
from scorer.storage.conditions import BY_KEY, BY_SCORING_KEY, OWNS_TABLE
from scorer.storage.database import Database
from scorer.storage.digests import IN_ORDER, LISTED_COLUMNS, LIVE, address, listed_games
from scorer.storage.games import DeletedError, StoredGame, delete_games, not_found
from scorer.storage.keys import watch_key
from scorer.storage.membership import (
    bump_stamp,
    decode_merges,
    encode_merges,
    lock_membership,
    update_table,
)
from scorer.storage.schema import game_tables, games

CACHED_TABLES = 512

MergeChange = Callable[[list[Merge]], list[Merge]]
# For each evening of a table: when its last game began, and its summary.
Summaries = tuple[list[int], list[TableSummary]]

_WITH_GAMES = game_tables.join(games, games.c.table_id == game_tables.c.id)
_TABLE = {
    watch: sa.select(game_tables).select_from(_WITH_GAMES).where(by_key)
    for watch, by_key in BY_KEY.items()
}
_AT_TABLE = games.c.table_id == sa.bindparam("table_id")
_GAMES = sa.select(*LISTED_COLUMNS).where(_AT_TABLE, LIVE).order_by(*IN_ORDER)
_DELETED = sa.select(games.c.key, games.c.watch_key).where(_AT_TABLE, ~LIVE)
_BY_ID = sa.select(game_tables).where(game_tables.c.id == sa.bindparam("table_id"))
_LOCK = sa.select(games.c.table_id).where(BY_SCORING_KEY).with_for_update(key_share=True)


class Tables:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._summaries = lru_cache(CACHED_TABLES)(_cache_by_stamp)

    def read(self, key: str, *, watching: bool = False) -> Table:
        """The table of any game's key. A deleted game's key works while the table has others."""
        with self._database.reading() as connection:
            row = _find(connection, key, watching=watching)
            table = _with_games(connection, row, watching=watching)
            _find(connection, key, watching=watching)  # The links may have been replaced meanwhile.
        if not table.games:  # Deleted this very moment.
            raise DeletedError
        return table

    def table_summary(self, stored: StoredGame, *, watching: bool = False) -> TableSummary:
        """Worked out once for each stamp, so that a page costs the same at any table."""
        cached = self._summaries(stored.table_id, watching)
        if (found := cached.get(stored.stamp)) is None:
            found = _summarise(self.read(stored.key, watching=watching))
            cached.clear()  # Nobody asks for an older stamp again.
            cached[stored.stamp] = found
        ends, summaries = found
        evening = min(bisect_left(ends, stored.started), len(ends) - 1)
        return replace(summaries[evening], tonight=time.time() - ends[evening] <= TONIGHT)

    def is_owner(self, table_id: str, device: str) -> bool:
        with self._database.reading() as connection:
            asked = {"table_id": table_id, "device": device}
            return connection.scalar(_BY_ID.where(OWNS_TABLE), asked) is not None

    def rename(self, key: str, name: str) -> None:
        with self._database.writing() as connection:
            row = _lock_for_edit(connection, key)
            connection.execute(update_table(row.id), {"name": name})

    def change_merges(self, key: str, change: MergeChange, column: str = "merges") -> None:
        """`change` is given the table's "merges" or its "declined" pairs, and may refuse."""
        with self._database.writing() as connection:
            row = _lock_for_edit(connection, key)
            merges = change(decode_merges(getattr(row, column)))
            connection.execute(update_table(row.id), {column: encode_merges(merges)})

    def delete(self, table_id: str) -> None:
        with self._database.writing() as connection:
            lock_membership(self._database, connection)
            delete_games(connection, games.c.table_id == table_id)


def _summarise(table: Table) -> Summaries:
    split, latest, person = evenings(table.games), followed(table.games), people_at(table)
    summaries = [table_summary(table, person, latest, evening, 0) for evening in split]
    return [evening[-1].digest.started for evening in split], summaries


def _cache_by_stamp(_table_id: str, _watching: bool) -> dict[int, Summaries]:
    """A table's own cache, which holds its latest stamp only."""
    return {}


def bare_table(row: Any, *, watching: bool = False) -> Table:
    """A table from its row, without its games."""
    watch = f"/watch/{watch_key(row.key)}"
    usual = watch if watching else f"/game/{row.key}"
    merges, declined = decode_merges(row.merges), decode_merges(row.declined)
    return Table(row.id, row.name, merges, row.stamp, usual, watch, declined=declined)


def _find(connection: sa.Connection, key: str, *, watching: bool = False) -> Any:
    row = connection.execute(_TABLE[watching], {"key": key}).first()
    if row is None:
        raise not_found(connection, key)
    if not row.size:
        raise DeletedError
    return row


def _with_games(connection: sa.Connection, row: Any, *, watching: bool) -> Table:
    table, which = bare_table(row, watching=watching), {"table_id": row.id}
    rows = connection.execute(_GAMES, which).all()
    table.games = listed_games(connection, rows, watching=watching)
    gone = connection.execute(_DELETED, which)
    table.deleted = [address(*keys, watching=watching) for keys in gone]
    return table


def _lock_for_edit(connection: sa.Connection, key: str) -> Any:
    """The row of a table that is about to change, locked."""
    if table_id := connection.scalar(_LOCK, {"key": key}):
        bump_stamp(connection, table_id)
    return _find(connection, key)
