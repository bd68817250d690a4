"""Which table a game is at, and whose lists that table is on. All of it runs in a transaction.

So that PostgreSQL never deadlocks, locks are taken in one order: `lock_membership`, which anything
that adds, deletes or moves games must call, then the games' rows, then their table's.
"""

import secrets
import time

import msgspec
import sqlalchemy as sa

from scorer.core.input.typed import name_key
from scorer.core.problems import Problem, RefusedError
from scorer.core.tables.people import Merge, people
from scorer.core.tables.table import MAX_GAMES, MAX_MERGES
from scorer.storage.database import Database
from scorer.storage.schema import awaited, game_tables, games, hidden, listings, replaced_keys

MEMBERSHIP_LOCK = 0x5441424C45

_MERGES = msgspec.json.Decoder(list[Merge])
_KEY = sa.bindparam("key", type_=sa.String)
_NOW = sa.bindparam("now", type_=sa.BigInteger)
_BUMP_STAMP = (
    sa.update(game_tables)
    .where(game_tables.c.id == sa.bindparam("table_id"))
    .values(
        stamp=sa.case((game_tables.c.stamp < _NOW, _NOW), else_=game_tables.c.stamp + 1),
        size=game_tables.c.size + sa.bindparam("added"),
    )
    .returning(game_tables.c.size)
)
_TABLE_OF_KEY = sa.select(game_tables.c.id, game_tables.c.size).where(
    game_tables.c.id.in_(
        sa.union_all(
            sa.select(games.c.table_id).where(games.c.key == _KEY),
            sa.select(awaited.c.table_id).where(awaited.c.key == _KEY),
        )
    )
)
_STOP_AWAITING = sa.delete(awaited).where(awaited.c.key == _KEY).returning(awaited.c.joined)
_REPLACED = sa.select(replaced_keys).where(replaced_keys.c.key == _KEY)
_UNHIDE = sa.delete(hidden).where(
    hidden.c.device == sa.bindparam("device"), hidden.c.game_id == sa.bindparam("game_id")
)


def lock_membership(database: Database, connection: sa.Connection) -> None:
    """Lets one transaction at a time add, delete or move games. SQLite has one writer anyway."""
    if not database.is_sqlite:
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(MEMBERSHIP_LOCK)))


def bump_stamp(connection: sa.Connection, table_id: str, *, added: int = 0) -> None:
    """Raises a table's stamp, the version number that tells phones and caches of a change.

    A stamp follows the clock, so that it is not used twice after a database is restored.
    `added` is the change in the table's number of games. A full table refuses more.
    """
    values = {"table_id": table_id, "now": time.time_ns() // 1_000_000, "added": added}
    if connection.execute(_BUMP_STAMP, values).scalar_one() > MAX_GAMES and added > 0:
        raise RefusedError(Problem("table_full", most=MAX_GAMES))


def new_table(connection: sa.Connection, device: str, key: str) -> str:
    """Returns the new table's id. `key` is that of the game about to be stored at it."""
    table_id = secrets.token_urlsafe(12)
    connection.execute(sa.insert(game_tables), {"id": table_id, "key": key, "owner": device})
    return table_id


def table_of(connection: sa.Connection, key: str) -> str | None:
    """The id of the table that a scoring key leads to. None if that table was deleted."""
    table = connection.execute(_TABLE_OF_KEY, {"key": key}).first()
    return table.id if table and table.size else None


def table_was_deleted(connection: sa.Connection, key: str) -> bool:
    table = connection.execute(_TABLE_OF_KEY, {"key": key}).first()
    return table is not None and not table.size


def is_replaced(connection: sa.Connection, key: str) -> bool:
    return connection.scalar(_REPLACED, {"key": key}) is not None


def table_for(connection: sa.Connection, key: str, device: str, named: str) -> str:
    """The table of a new game. `named` is the key of another game of that table, or empty.

    Games played with no signal arrive in any order. The named game may still be on its way, and
    later games may already have named this one.
    """
    waiting = table_of(connection, key)  # The table of the later games that named this one.
    was_joined = connection.scalar(_STOP_AWAITING, {"key": key})
    if waiting and was_joined:
        return waiting
    if named_table := table_of(connection, named):
        if waiting and waiting != named_table:
            absorb(connection, named_table, waiting)
        return named_table
    table_id = waiting or new_table(connection, device, key)
    if waiting:  # As far as anyone knows, this is its first game.
        connection.execute(update_table(waiting), {"key": key, "owner": device})
    if named not in ("", key) and not table_was_deleted(connection, named):
        connection.execute(sa.insert(awaited), {"key": named, "table_id": table_id})
    return table_id


def list_table(
    database: Database, connection: sa.Connection, device: str, table_id: str, *, hide: bool = False
) -> None:
    row = {"device": device, "table_id": table_id}
    connection.execute(database.insert_if_new(listings), row)
    connection.execute(sa.update(listings).filter_by(**row).values(hidden=hide))


def list_game(
    database: Database, connection: sa.Connection, device: str, table_id: str, game_id: int
) -> None:
    """Puts a game on a device's list, and the rest of its table with it."""
    list_table(database, connection, device, table_id)
    connection.execute(_UNHIDE, {"device": device, "game_id": game_id})


def update_table(table_id: str) -> sa.Update:
    return sa.update(game_tables).where(game_tables.c.id == table_id)


def clear_if_empty(connection: sa.Connection, table_id: str | None) -> None:
    """A table with no game left is deleted, and keeps nobody's name."""
    empty = sa.update(game_tables).filter_by(id=table_id, size=0)
    connection.execute(empty.values(owner="", name="", merges="[]", declined="[]"))


def decode_merges(text: str) -> list[Merge]:
    return _MERGES.decode(text)


def encode_merges(merges: list[Merge]) -> str:
    return msgspec.json.encode(merges).decode()


def absorb(connection: sa.Connection, table_id: str, other_id: str) -> None:
    """Moves the other table's games and listings to this one, and deletes it. Keys stay valid."""
    connection.execute(sa.update(games).filter_by(table_id=other_id).values(table_id=table_id))
    # A browser that has both tables keeps one row, which is hidden only if both were.
    shows_other = sa.select(listings.c.device).filter_by(table_id=other_id, hidden=False)
    ours = sa.update(listings).filter_by(table_id=table_id)
    connection.execute(ours.where(listings.c.device.in_(shows_other)).values(hidden=False))
    has_ours = sa.select(listings.c.device).filter_by(table_id=table_id)
    theirs = sa.delete(listings).filter_by(table_id=other_id)
    connection.execute(theirs.where(listings.c.device.in_(has_ours)))
    for rows in (listings, awaited):
        connection.execute(sa.update(rows).filter_by(table_id=other_id).values(table_id=table_id))
    gone = sa.delete(game_tables).filter_by(id=other_id).returning(game_tables)
    other = connection.execute(gone).one()
    table = connection.execute(sa.select(game_tables).filter_by(id=table_id)).one()
    merges = _combined(decode_merges(table.merges), decode_merges(other.merges))
    declined = (decode_merges(other.declined) + decode_merges(table.declined))[-MAX_MERGES:]
    details = {
        "name": table.name or other.name,
        "merges": encode_merges(merges),
        "declined": encode_merges(declined),
    }
    connection.execute(update_table(table_id), details)
    bump_stamp(connection, table_id, added=other.size)


def _combined(merges: list[Merge], others: list[Merge]) -> list[Merge]:
    """`merges` win: a name that they count under another is not merged again."""
    person = people(merges)
    added = [
        (alias, name)
        for alias, name in others
        if person(alias)[0] == name_key(alias) != person(name)[0]
    ]
    return [*merges, *added][:MAX_MERGES]
