"""Finds two tables with the same games on one browser's list, as after a restore."""

from collections import defaultdict
from typing import Any

import sqlalchemy as sa

from scorer.core.keys import key_of
from scorer.core.tables.table import Table
from scorer.storage.conditions import AT_LISTED_TABLE
from scorer.storage.digests import LIVE
from scorer.storage.schema import games

_FIRST_GAMES = sa.select(games.c.file_id).where(games.c.key.in_(sa.bindparam("keys")))
_ORIGINALS = sa.select(games.c.file_id, games.c.table_id, games.c.length, games.c.id).where(
    games.c.file_id.in_(sa.bindparam("ids")), LIVE, ~games.c.copy, AT_LISTED_TABLE
)


def find_duplicates(connection: sa.Connection, device: str, tables: list[Table]) -> dict[str, str]:
    """Maps the address of each duplicate table to that of the one that is being played at.

    Each table is looked up by its first game and by those in `games`, which need not be all.
    """
    by_id = {table.id: table for table in tables}
    ids = {game.digest.id for table in tables for game in table.games[-10:]}
    keys = [key_of(table.address) for table in tables]
    ids.update(connection.scalars(_FIRST_GAMES, {"keys": keys}))
    versions = defaultdict(list)
    for row in connection.execute(_ORIGINALS, {"ids": list(ids), "device": device}):
        if row.table_id in by_id:
            versions[row.file_id].append(row)

    def liveness(row: Any) -> tuple[int, int, int]:
        """The longer log wins, then the table that changed last."""
        table = by_id[row.table_id]
        if row.length > 1:
            return row.length, table.stamp, row.id
        # A restored game has a log of one change, and its table changed when it was restored.
        return 1, table.games[-1].digest.started, -row.id

    found: dict[str, str] = {}
    for rows in versions.values():
        live = by_id[max(rows, key=liveness).table_id].address
        for address in (by_id[row.table_id].address for row in rows):
            if address != live and live not in found:
                found.setdefault(address, live)
    return found
