"""Reads from the database the tables and games that go into a browser's backup."""

from collections import defaultdict

import msgspec
import sqlalchemy as sa

from scorer.core.log.history import replay
from scorer.files.backup_writer import ExportedGame, ExportedTable
from scorer.files.game_file import game_file
from scorer.storage.conditions import ON_LIST, SHOWN
from scorer.storage.database import Database
from scorer.storage.digests import CACHED_FILE, LIVE
from scorer.storage.logs import read_log
from scorer.storage.membership import decode_merges
from scorer.storage.schema import game_tables, games, listings

_TABLES = sa.select(game_tables).join(listings).where(ON_LIST)
_GAMES = (
    sa.select(*games.c["started", "id", "copy", "table_id"], SHOWN.label("shown"))
    .join(listings, listings.c.table_id == games.c.table_id)
    .where(ON_LIST, LIVE)
)
_FILES = sa.select(games.c.id, CACHED_FILE).where(games.c.id.in_(sa.bindparam("ids")))


def list_backup(database: Database, device: str) -> list[ExportedTable]:
    """The tables on a browser's list, oldest first, with all their games."""
    if database.is_sqlite:
        size = sa.func.length(sa.cast(CACHED_FILE, sa.LargeBinary))
    else:
        size = sa.func.octet_length(CACHED_FILE)
    played = defaultdict(list)
    with database.reading() as connection:
        rows = connection.execute(_GAMES.add_columns(size.label("size")), {"device": device})
        # Not sorted by the database, which would need room on a disk that may be full.
        for row in sorted(rows):
            length = row.size or len(_from_log(connection, row.id))
            played[row.table_id].append(
                ExportedGame(row.started, row.id, length, row.copy, not row.shown)
            )
        labels = {row.id: row for row in connection.execute(_TABLES, {"device": device})}
    return [
        ExportedTable(
            its_games, label.name, decode_merges(label.merges), decode_merges(label.declined)
        )
        for table_id, its_games in played.items()
        if (label := labels.get(table_id))
    ]


def read_files(database: Database, ids: list[int]) -> dict[int, bytes]:
    with database.reading() as connection:
        rows = connection.execute(_FILES, {"ids": ids}).all()
        files = {row.id: (row.file or "").encode() or _from_log(connection, row.id) for row in rows}
    return {game_id: file for game_id, file in files.items() if file}


def count_backup(database: Database, device: str) -> tuple[int, int]:
    """How many games and tables a browser's backup would have."""
    sizes = _TABLES.with_only_columns(game_tables.c.size).where(game_tables.c.size > 0)
    with database.reading() as connection:
        found = connection.scalars(sizes, {"device": device}).all()
    return sum(found), len(found)


def _from_log(connection: sa.Connection, game_id: int) -> bytes:
    """A game's file, where its cached one is stale. Empty if the game has just been deleted."""
    log = read_log(connection, game_id)
    return msgspec.json.encode(game_file(replay(log).game)) if log else b""
