"""A game is stored as its log of changes, which only ever grows."""

import time
from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa
from msgspec import Struct
from msgspec.structs import replace

from scorer.core.log.changes import Add, Change, Create, Redate
from scorer.core.log.history import begin, replay
from scorer.core.log.referee import admit, admit_all
from scorer.core.problems import Problem, RefusedError
from scorer.core.scoring.game import has_round
from scorer.core.tables.digest import digest
from scorer.core.tables.rematch import rematch_key
from scorer.core.tables.two_games import are_two_games, is_another_game
from scorer.storage.conditions import (
    AT_LISTED_TABLE,
    BY_KEY,
    BY_SCORING_KEY,
    BY_WATCH_KEY,
    OWNS_GAME,
    OWNS_TABLE,
    SHOWN,
)
from scorer.storage.database import Database
from scorer.storage.digests import LIVE, address, digest_columns
from scorer.storage.keys import derived_key, watch_key
from scorer.storage.logs import append, read_log
from scorer.storage.membership import (
    bump_stamp,
    clear_if_empty,
    is_replaced,
    list_game,
    lock_membership,
    table_for,
    table_was_deleted,
)
from scorer.storage.schema import changes, game_tables, games
from scorer.storage.zones import in_table_zone

# Built once: composing a statement costs more than running it.
_ITS_TABLE = game_tables.c.id == games.c.table_id
_STAMP = sa.select(game_tables.c.stamp).where(_ITS_TABLE).scalar_subquery()
_TABLE_KEY = sa.select(game_tables.c.key).where(_ITS_TABLE).scalar_subquery()
_OWNS_ITS_TABLE = sa.exists().where(_ITS_TABLE, OWNS_TABLE)
_GAME = sa.select(
    games.c.id,
    OWNS_GAME | _OWNS_ITS_TABLE,
    AT_LISTED_TABLE & SHOWN,
    games.c.table_id,
    _STAMP,
    games.c.started,
    games.c.over,
)
_FIND = {watch: _GAME.where(by_key) for watch, by_key in BY_KEY.items()}
_LOCK = _FIND[False].with_for_update(of=games, key_share=True)
_NEWS = sa.select(games.c.head, _STAMP, _TABLE_KEY)
_POLL = {watch: _NEWS.where(by_key) for watch, by_key in BY_KEY.items()}
_ID = sa.select(games.c.id).where(BY_SCORING_KEY)
_later = games.alias()
_SUCCESSOR = (
    sa.select(_later.c.key, _later.c.watch_key)
    .select_from(games)
    .outerjoin(
        _later,
        (_later.c.file_id == games.c.file_id)
        & (_later.c.table_id == games.c.table_id)
        & (_later.c.head != ""),
    )
    .where(BY_SCORING_KEY | BY_WATCH_KEY, games.c.moved)
)
_INSERT = sa.insert(games).returning(games.c.id)
_ADVANCE = sa.update(games).where(games.c.id == sa.bindparam("game_id"))


BEHIND = Problem("behind")
ANOTHER_GAME = Problem("another_game")
REPLACED = Problem("replaced")


class MissingError(Exception):
    pass


class DeletedError(Exception):
    pass


class MovedError(DeletedError):
    """The game has left this key. `successor` is its address, if its table has it under another."""

    def __init__(self, successor: str = "") -> None:
        self.successor = successor


class ReplacedError(Exception):
    """The key's table has been given new links."""


class StoredGame(Struct):
    id: int
    key: str  # The one that it was found by.
    log: list[Change]
    owned: bool  # This device started it, or its table.
    listed: bool
    table_id: str = ""
    stamp: int = 0  # See `membership.bump_stamp`.
    started: int = 0
    over: bool = False


class Poll(NamedTuple):
    head: str  # The id of the last change, or "" for a deleted game.
    stamp: int  # See `membership.bump_stamp`.
    table: str  # The table's usual address. A watcher gets the one to watch.


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database

    def poll(self, key: str, *, watching: bool = False) -> Poll | None:
        with self._database.reading() as connection:
            return _poll(connection, key, watching=watching)

    def find(self, key: str, device: str, *, watching: bool = False) -> StoredGame:
        with self._database.reading() as connection:
            return _load(connection, _FIND[watching], key, device, watching=watching)

    def apply(
        self, key: str, device: str, offered: Sequence[Change], *, table: str = "", head: str = ""
    ) -> tuple[list[Change], RefusedError | None]:
        """Stores changes in order, up to the first refusal. Returns the log and that refusal.

        If they create the game, it joins the table of the game whose key is `table`. If the log
        lacks `head`, the change that they follow, the database was restored and none is stored.
        """
        offered = [_dated(change) for change in offered]
        with self._database.writing() as connection:
            if offered and isinstance(offered[0], Create):
                lock_membership(self._database, connection)
                self._create(connection, key, device, offered[0], table)
            stored = lock_game(connection, key, device)
            if head and all(change.id != head for change in stored.log):
                return stored.log, RefusedError(BEHIND)
            if is_another_game(stored.log, offered, head) and not _is_first(connection, key):
                return stored.log, RefusedError(ANOTHER_GAME)
            log, refused = admit_all(stored.log, offered)
            if len(log) > len(stored.log):
                advance(connection, stored, log)
            if not stored.listed:
                list_game(self._database, connection, device, stored.table_id, stored.id)
        return log, refused.error if refused else None

    def create(self, device: str, key: str, create: Create, *, table: str = "") -> None:
        """Stores a new game at the table of the game whose key is `table`, or else at a new one."""
        with self._database.writing() as connection:
            lock_membership(self._database, connection)
            self._create(connection, key, device, create, table)

    def rematch(self, device: str, after: str, create: Create) -> str:
        """The key of the game that follows `after`, which another phone may have started."""
        with self._database.writing() as connection:
            lock_membership(self._database, connection)
            # If the table was deleted, others with its link must not be able to derive this key.
            source = derived_key(device, after) if table_was_deleted(connection, after) else after
            key = rematch_key(source, create.value)
            while _is_taken(connection, key, create, after):
                key = rematch_key(key, create.value, instead=True)
            self._create(connection, key, device, create, after)
        return key

    def delete(self, game_id: int) -> None:
        with self._database.writing() as connection:
            lock_membership(self._database, connection)
            delete_games(connection, games.c.id == game_id)

    def _create(
        self, connection: sa.Connection, key: str, device: str, create: Create, named: str
    ) -> None:
        log = admit([], create)
        if table_was_deleted(connection, key):
            raise DeletedError
        if not _poll(connection, key):
            if is_replaced(connection, key):
                raise ReplacedError
            if is_replaced(connection, named):
                raise RefusedError(REPLACED)
            table_id = table_for(connection, key, device, named)
            log[0] = in_table_zone(connection, table_id, replace(create, same_as=""))
            row = {"key": key, "owner": device, **digest_columns(log)}
            game_id = insert_game(connection, table_id, log, row)
            list_game(self._database, connection, device, table_id, game_id)


def insert_game(
    connection: sa.Connection, table_id: str, log: list[Change], row: dict[str, object]
) -> int:
    bump_stamp(connection, table_id, added=1)
    row = row | {"table_id": table_id, "watch_key": watch_key(str(row["key"]))}
    game_id: int = connection.execute(_INSERT, row).scalar_one()
    append(connection, game_id, log, 0)
    return game_id


def lock_game(connection: sa.Connection, key: str, device: str) -> StoredGame:
    return _load(connection, _LOCK, key, device)


def not_found(connection: sa.Connection, key: str) -> Exception:
    """What to raise for a key that no game has."""
    return ReplacedError() if is_replaced(connection, key) else MissingError()


def delete_games(connection: sa.Connection, which: sa.ColumnElement[bool]) -> None:
    erase(connection, which)
    clear_if_empty(connection, connection.scalar(sa.select(games.c.table_id).where(which).limit(1)))


def erase(connection: sa.Connection, which: sa.ColumnElement[bool], *, moved: bool = False) -> None:
    """Empties games of one table. Keys and ids stay, so that no phone or backup revives them."""
    blank = {"head": "", "owner": "", "digest": None, "file": None, "moved": moved}
    emptied = sa.update(games).where(which, LIVE).values(blank)
    rows = connection.execute(emptied.returning(games.c.id, games.c.table_id)).all()
    if not rows:
        return
    ids, table_id = [row.id for row in rows], rows[0].table_id
    bump_stamp(connection, table_id, added=-len(ids))
    connection.execute(sa.delete(changes).where(changes.c.game_id.in_(ids)))


def _dated(change: Change) -> Change:
    """The change, with any time in the future brought back to now. A phone's clock may be wrong."""
    now = int(time.time())
    if isinstance(change, Create):
        return replace(change, value=replace(change.value, started=min(change.value.started, now)))
    return replace(change, at=min(change.at, now)) if isinstance(change, Add | Redate) else change


def _poll(connection: sa.Connection, key: str, *, watching: bool = False) -> Poll | None:
    row = connection.execute(_POLL[watching], {"key": key}).first()
    if row is None:
        return None
    head, stamp, table = row
    return Poll(head, stamp, address(table, watch_key(table), watching=watching))


def _load(
    connection: sa.Connection,
    query: sa.Executable,
    key: str,
    device: str,
    *,
    watching: bool = False,
) -> StoredGame:
    row = connection.execute(query, {"key": key, "device": device}).first()
    if row is None:
        raise not_found(connection, key)
    if log := read_log(connection, row.id):
        return StoredGame(row.id, key, log, *row[1:])
    if moved := connection.execute(_SUCCESSOR, {"key": key}).first():
        raise MovedError(address(*moved, watching=watching) if moved.key else "")
    raise DeletedError


def _is_taken(connection: sa.Connection, key: str, create: Create, after: str) -> bool:
    """Whether a rematch's key belongs to a deleted game, or to one that is not this rematch."""
    if not (game_id := connection.scalar(_ID, {"key": key})):
        return False
    if not (log := read_log(connection, game_id)):
        return True
    followed = connection.scalar(sa.select(games.c.started).filter_by(key=after)) or 0
    return are_two_games(digest(replay(log).game), digest(begin(create)), after=followed)


def _is_first(connection: sa.Connection, key: str) -> bool:
    """A table's first game is no rematch, so no other game can have been given its key."""
    return bool(connection.scalar(sa.select(_TABLE_KEY).where(games.c.key == key)) == key)


def advance(connection: sa.Connection, stored: StoredGame, log: list[Change]) -> None:
    append(connection, stored.id, log, len(stored.log))
    columns = digest_columns(log)
    # A game in progress moves the stamp only when the table's order or current game may change:
    # at its first round, or when its date is corrected.
    was, game = replay(stored.log).game, replay(log).game
    reorders = (has_round(was), was.started) != (has_round(game), game.started)
    connection.execute(_ADVANCE, {"game_id": stored.id, **columns})
    if reorders or stored.over or columns["over"]:
        bump_stamp(connection, stored.table_id)
