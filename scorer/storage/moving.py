"""Gives games new keys: a whole table's, to revoke its old links, or one game's, to move it."""

from typing import Any

import sqlalchemy as sa

from scorer.core.problems import Problem, RefusedError
from scorer.storage.conditions import OWNS_TABLE
from scorer.storage.database import Database
from scorer.storage.digests import digest_columns
from scorer.storage.games import DeletedError, StoredGame, erase, insert_game, lock_game, not_found
from scorer.storage.keys import new_key, watch_key
from scorer.storage.membership import (
    bump_stamp,
    clear_if_empty,
    list_table,
    lock_membership,
    new_table,
    table_of,
    update_table,
)
from scorer.storage.schema import awaited, game_tables, games, listings, replaced_keys
from scorer.storage.versions import at_table

NOT_OWNER = Problem("not_owner")
SAME_TABLE = Problem("same_table", "link")

_REKEY = sa.update(games).where(games.c.id == sa.bindparam("game_id"))


def live_table(connection: sa.Connection, key: str) -> str:
    """The id of the table that a scoring key leads to."""
    if table_id := table_of(connection, key):
        return table_id
    known = connection.scalar(sa.select(games.c.id).filter_by(key=key))
    raise DeletedError if known else not_found(connection, key)


def owned_table(connection: sa.Connection, key: str, device: str) -> Any:
    """The row of the table that a scoring key leads to. Refuses anyone but its owner."""
    owned = sa.select(game_tables).filter_by(id=live_table(connection, key)).where(OWNS_TABLE)
    if not (table := connection.execute(owned, {"device": device}).first()):
        raise RefusedError(NOT_OWNER)
    return table


def replace_links(database: Database, key: str, device: str, table_key: str) -> None:
    """`table_key` becomes the key in the table's shared link. Its other games get random ones."""
    with database.writing() as connection:
        lock_membership(database, connection)
        table = owned_table(connection, key, device)
        rows = connection.execute(
            sa.select(games.c.id, games.c.key, games.c.watch_key).filter_by(table_id=table.id)
        ).all()
        gone = sa.delete(awaited).filter_by(table_id=table.id).returning(awaited.c.key)
        old = [each for unsent in connection.scalars(gone) for each in (unsent, watch_key(unsent))]
        old += [each for row in rows for each in (row.key, row.watch_key)]
        connection.execute(sa.insert(replaced_keys), [{"key": each} for each in sorted(old)])
        keys = {row.id: table_key if row.key == table.key else new_key() for row in rows}
        connection.execute(
            _REKEY,
            [
                {"game_id": id_, "key": new, "watch_key": watch_key(new)}
                for id_, new in keys.items()
            ],
        )
        connection.execute(sa.delete(listings).filter_by(table_id=table.id))
        list_table(database, connection, device, table.id)
        connection.execute(update_table(table.id), {"key": table_key})
        bump_stamp(connection, table.id)


def move_game(database: Database, key: str, device: str, new: str, to: str = "") -> None:
    """Moves a game, under the key `new`, to the table of the scoring key `to`, or to a new one.

    If that table has its own version of the game, that one becomes a copy at a table of its own.
    """
    with database.writing() as connection:
        lock_membership(database, connection)
        stored = lock_game(connection, key, device)
        if not stored.owned:
            raise RefusedError(NOT_OWNER)
        table_id = live_table(connection, to) if to else new_table(connection, device, new)
        if table_id == stored.table_id:
            raise RefusedError(SAME_TABLE)
        there = at_table(connection, table_id).of(stored.log[0].id, stored.started)
        if there and there[0].head:  # First, since games are locked before their tables.
            if not lock_game(connection, there[0].key, device).owned:
                raise RefusedError(Problem("game_there", "link"))
            split_off(database, connection, [there[0].key], device)
        was_copy = connection.scalar(sa.select(games.c.copy).filter_by(id=stored.id))
        # A copy that takes the place of its original counts again.
        _relocate(connection, stored, device, table_id, new, copy=bool(was_copy and not there))
        list_table(database, connection, device, table_id)
        clear_if_empty(connection, stored.table_id)


def split_off(database: Database, connection: sa.Connection, keys: list[str], device: str) -> None:
    """Makes these games copies, at a new table of this browser's."""
    new = [new_key() for _ in keys]
    table_id = new_table(connection, device, new[0])
    for old_key, key in zip(keys, new, strict=True):
        _relocate(
            connection, lock_game(connection, old_key, device), device, table_id, key, copy=True
        )
    list_table(database, connection, device, table_id)


def _relocate(
    connection: sa.Connection, game: StoredGame, device: str, table_id: str, key: str, *, copy: bool
) -> None:
    """The old row stays behind, so that the old key still leads to the table that it left."""
    row = digest_columns(game.log) | {"key": key, "owner": device, "copy": copy}
    insert_game(connection, table_id, game.log, row)
    erase(connection, games.c.id == game.id, moved=True)
