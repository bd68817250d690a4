"""Finds the stored rows of a game, live or deleted, by the id that its files carry."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import sqlalchemy as sa

from scorer.files.upgrade import EVERY_DEVICE, id_from_time
from scorer.storage.conditions import DEVICE, SHOWN
from scorer.storage.schema import game_tables, games, listings

_ROWS = sa.select(*games.c["id", "key", "file_id", "started", "head", "copy", "moved", "table_id"])
_left = games.alias()
_MOVED_IN = sa.exists().where(
    _left.c.file_id == games.c.file_id, _left.c.moved, _left.c.table_id != games.c.table_id
)
_LISTED = ~listings.c.hidden
_KNOWN = (
    _ROWS.add_columns(
        game_tables.c.size.label("table_size"),
        _MOVED_IN.label("moved_in"),
        _LISTED.label("listed"),
        (_LISTED & SHOWN).label("shown"),
    )
    .join(game_tables, game_tables.c.id == games.c.table_id)
    .join(listings)
    .where(listings.c.device.in_([DEVICE, EVERY_DEVICE]))
)


class Versions:
    def __init__(self, rows: Iterable[Any]) -> None:
        self.rows = sorted(rows, key=lambda row: (not row.head, -row.id))
        self._by_game = defaultdict(list)
        for row in self.rows:
            self._by_game[row.file_id].append(row)

    def of(self, game_id: str, started: int) -> list[Any]:
        """Live rows first, and the newest first."""
        return self._by_game.get(game_id, []) + self._by_game.get(id_from_time(started), [])


def at_table(connection: sa.Connection, table_id: str) -> Versions:
    return Versions(connection.execute(_ROWS.filter_by(table_id=table_id)))


def known_to(connection: sa.Connection, device: str) -> Versions:
    """Every game that a browser has had.

    `listed` says that its table is on the browser's list, and `shown` that the game is too.
    `moved_in` says that it was moved here from another table.
    """
    return Versions(connection.execute(_KNOWN, {"device": device}))
