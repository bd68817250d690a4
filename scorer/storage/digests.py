"""Each game's row caches its digest and its file, so that lists and backups replay no log.

Both are stale if the digest is NULL, or was written under another `DIGEST_VERSION`. Stale ones are
rewritten when the server starts. Until then, readers work them out from the log.
"""

from collections.abc import Iterable
from typing import Any

import msgspec
import sqlalchemy as sa

from scorer.core.log.changes import Change
from scorer.core.log.history import replay
from scorer.core.scoring.scoreboard import score
from scorer.core.tables.digest import DIGEST_VERSION, Digest, digest
from scorer.core.tables.table import ListedGame
from scorer.files.game_file import game_file
from scorer.storage.database import Database
from scorer.storage.logs import read_log, read_logs
from scorer.storage.membership import bump_stamp, lock_membership
from scorer.storage.schema import games

BATCH = 200
LIVE = games.c.head != ""  # Neither deleted nor moved.
IN_ORDER = (games.c.started, games.c.id)
LATEST_FIRST = (games.c.started.desc(), games.c.id.desc())
_THIS_VERSION = games.c.digest_version == DIGEST_VERSION
# These two columns read as NULL when they are stale.
CACHED_DIGEST = sa.case((_THIS_VERSION, games.c.digest)).label("digest")
CACHED_FILE = sa.case((CACHED_DIGEST.is_not(None), games.c.file)).label("file")
LISTED_COLUMNS = (
    games.c.id,
    games.c.key,
    games.c.watch_key,
    games.c.copy,
    games.c.length,
    CACHED_DIGEST,
)

_DIGEST = msgspec.json.Decoder(Digest)
_STALE = LIVE & (games.c.digest.is_(None) | ~_THIS_VERSION)
# A game that was saved in the meantime is no longer stale, and keeps its newer digest.
_REWRITE = sa.update(games).where(games.c.id == sa.bindparam("game_id"), _STALE)


def digest_columns(log: list[Change]) -> dict[str, object]:
    """The columns of a game's row that are worked out from its log."""
    game = replay(log).game
    board = score(game)
    found = digest(game, board)
    return {
        "head": log[-1].id,
        "started": found.started,
        "over": found.over,
        "file_id": found.id,
        "length": len(log),
        "zone": game.zone,
        "digest_version": DIGEST_VERSION,
        "digest": msgspec.json.encode(found).decode(),
        "file": msgspec.json.encode(game_file(game, board)).decode(),
    }


def address(key: str, watch_key: str, *, watching: bool) -> str:
    return f"/watch/{watch_key}" if watching else f"/game/{key}"


def listed_games(
    connection: sa.Connection, rows: Iterable[Any], *, watching: bool = False
) -> list[ListedGame]:
    """The games in these rows, which must begin with `LISTED_COLUMNS`."""
    found = []
    for game_id, key, watch_key, copy, length, text, *_ in rows:
        link = address(key, watch_key, watching=watching)
        if text:
            found.append(ListedGame(link, _DIGEST.decode(text), copy, length))
        elif log := read_log(connection, game_id):
            found.append(ListedGame(link, digest(replay(log).game), copy, len(log)))
    return found


def refresh_digests(database: Database, which: sa.ColumnElement[bool] = LIVE) -> None:
    """Rewrites the stale caches, and moves their tables' stamps so that phones fetch them again."""
    with database.reading() as connection:
        stale = connection.scalars(sa.select(games.c.id).where(which, _STALE)).all()
    for start in range(0, len(stale), BATCH):
        batch = sa.select(games.c.table_id).where(games.c.id.in_(stale[start : start + BATCH]))
        with database.reading() as connection:
            logs = read_logs(connection, batch)
        if rows := [{"game_id": game_id, **digest_columns(log)} for game_id, log in logs.items()]:
            with database.writing() as connection:
                lock_membership(database, connection)
                connection.execute(_REWRITE, rows)
                for table_id in set(connection.scalars(batch)):
                    bump_stamp(connection, table_id)
