"""Each browser's list of tables, which Home shows, and the games that it has hidden from it.

New links take a table off every other list, at any moment. So each statement that reads keys also
checks the listing, and each write finds its table by the link's key, under a lock.
"""

import time
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from msgspec import Struct

from scorer.core.tables.evenings import TONIGHT
from scorer.core.tables.home_view import LATEST, TABLES_A_PAGE, HomeTable, home_table
from scorer.core.tables.people import Merge
from scorer.core.tables.table import Table
from scorer.storage.conditions import AT_KNOWN_TABLE, AT_LISTED_TABLE, DEVICE, ON_LIST, SHOWN
from scorer.storage.database import Database
from scorer.storage.digests import IN_ORDER, LATEST_FIRST, LISTED_COLUMNS, LIVE, listed_games
from scorer.storage.duplicates import find_duplicates
from scorer.storage.membership import decode_merges, encode_merges, list_game, list_table
from scorer.storage.schema import devices, game_tables, games, hidden, listings
from scorer.storage.tables import MergeChange, bare_table

_AT_TABLE = games.c.table_id == listings.c.table_id
_GAMES = sa.select(games.c.id, games.c.key).join(listings, _AT_TABLE).where(ON_LIST, LIVE)
_DIGESTS = _GAMES.with_only_columns(*LISTED_COLUMNS, games.c.table_id).order_by(*IN_ORDER)

_last = games.alias("last_game")
_UNDER_WAY = ~_last.c.over & (_last.c.started >= sa.bindparam("tonight"))
_LAST_ID = sa.select(games.c.id).where(_AT_TABLE, LIVE, SHOWN).order_by(*LATEST_FIRST).limit(1)
_TABLES = (
    sa.select(game_tables)
    .join(listings)
    .join(_last, _last.c.id == _LAST_ID.correlate(listings).scalar_subquery())
    .where(ON_LIST)
    .order_by(_UNDER_WAY.desc(), _last.c.started.desc(), _last.c.id.desc())
)

_ranked = (
    sa.select(
        games.c.id,
        sa.func.row_number()
        .over(partition_by=(games.c.table_id, games.c.over, SHOWN), order_by=LATEST_FIRST)
        .label("place"),
    )
    .where(games.c.table_id.in_(sa.bindparam("table_ids")), LIVE)
    .subquery()
)
_RECENT = (
    sa.select(*LISTED_COLUMNS, games.c.table_id)
    .join(_ranked, _ranked.c.id == games.c.id)
    .where((_ranked.c.place <= LATEST) | ~games.c.over, AT_LISTED_TABLE)
    .order_by(*IN_ORDER)
)
_HIDDEN_GAMES = (
    sa.select(games.c.key).join(hidden).where(hidden.c.device == DEVICE, LIVE, AT_KNOWN_TABLE)
)
_HIDDEN_TABLES = (
    sa.select(game_tables.c.key)
    .join(listings)
    .where(listings.c.device == DEVICE, listings.c.hidden, game_tables.c.size > 0)
)
_OPENED = sa.select(games.c.table_id, games.c.id, AT_LISTED_TABLE.label("listed")).where(
    games.c.key == sa.bindparam("key")
)
_LOCK = _OPENED.with_for_update(of=games, key_share=True)


class HomePage(Struct):
    tables: list[HomeTable]
    stamps: dict[str, int]  # By address.
    hidden: dict[str, list[str]]
    duplicates: dict[str, str]  # See `find_duplicates`.
    more: bool  # Whether another page follows.


class Lists:
    def __init__(self, database: Database) -> None:
        self._database = database

    def tables(self, device: str, *, with_hidden: bool = False) -> list[Table]:
        """This device's tables: those playing tonight, then the newest."""
        digests = _DIGESTS if with_hidden else _DIGESTS.where(SHOWN)
        with self._database.reading() as connection:
            tables = connection.execute(_TABLES, _list_parameters(device)).all()
            return _fill(connection, tables, connection.execute(digests, {"device": device}).all())

    def home(self, device: str, page: int = 1) -> HomePage:
        """The same tables, a page at a time. Of each, only the games that Home needs are read."""
        wanted = _TABLES.limit(TABLES_A_PAGE + 1).offset((page - 1) * TABLES_A_PAGE)
        with self._database.reading() as connection:
            rows = connection.execute(wanted, _list_parameters(device)).all()
            ids = {"device": device, "table_ids": [row.id for row in rows]}
            recent = connection.execute(_RECENT, ids).all()
            tables = _fill(connection, rows[:TABLES_A_PAGE], recent)
            duplicates = find_duplicates(connection, device, tables) if len(rows) > 1 else {}
        off_list = self.hidden(device)
        tables.sort(key=lambda table: table.address in duplicates)
        return HomePage(
            tables=[home_table(each, set(off_list["games"]), int(time.time())) for each in tables],
            stamps={table.address: table.stamp for table in tables},
            hidden=off_list,
            duplicates=duplicates,
            more=len(rows) > TABLES_A_PAGE,
        )

    def hidden(self, device: str) -> dict[str, list[str]]:
        """The addresses of the games and of the tables that this device took off its list."""
        with self._database.reading() as connection:
            return {
                kind: [f"/game/{key}" for key in connection.scalars(query, {"device": device})]
                for kind, query in (("games", _HIDDEN_GAMES), ("tables", _HIDDEN_TABLES))
            }

    def add(self, device: str, key: str, *, game: bool = True) -> None:
        """Lists the table that a key leads to, if any. With `game`, that game is shown again."""
        opened = {"key": key, "device": device}
        with self._database.reading() as connection:
            row = connection.execute(_OPENED, opened).first()
        if not row or (row.listed and not game):
            return
        with self._database.writing() as connection:
            row = connection.execute(_LOCK, opened).first()
            if row and game:
                list_game(self._database, connection, device, row.table_id, row.id)
            elif row:
                list_table(self._database, connection, device, row.table_id)

    def remove(self, device: str, key: str, *, whole: bool = False) -> None:
        """Hides a game, or its table if `whole` or if no other game of it is shown."""
        asked = {"key": key, "device": device}
        with self._database.writing() as connection:
            if not (row := connection.execute(_LOCK, asked).first()):
                return
            at_table = games.c.table_id == row.table_id
            others = _GAMES.where(at_table, games.c.id != row.id, SHOWN).limit(1)
            if not whole and connection.scalar(others, asked):
                game = {"device": device, "game_id": row.id}
                connection.execute(self._database.insert_if_new(hidden), game)
                return
            # Its games are no longer hidden one by one, so that its link brings it back whole.
            list_table(self._database, connection, device, row.table_id, hide=True)
            its_games = hidden.c.game_id.in_(sa.select(games.c.id).where(at_table))
            connection.execute(sa.delete(hidden).where(hidden.c.device == device, its_games))

    def merges(self, device: str, column: str = "merges") -> list[Merge]:
        """The pairs of names merged on this device's Records page, or those "declined" there."""
        query = sa.select(devices.c[column]).filter_by(device=device)
        with self._database.reading() as connection:
            return decode_merges(connection.scalar(query) or "[]")

    def change_merges(self, device: str, change: MergeChange, column: str = "merges") -> None:
        query = sa.select(devices.c[column]).filter_by(device=device).with_for_update()
        with self._database.writing() as connection:
            connection.execute(self._database.insert_if_new(devices), {"device": device})
            new = encode_merges(change(decode_merges(connection.execute(query).scalar_one())))
            connection.execute(sa.update(devices).filter_by(device=device), {column: new})


def _fill(connection: sa.Connection, tables: Sequence[Any], rows: Sequence[Any]) -> list[Table]:
    by_table = defaultdict(list)
    for row in rows:
        by_table[row.table_id].append(row)
    found = [bare_table(table) for table in tables]
    for table in found:
        table.games = listed_games(connection, by_table[table.id])
    return [table for table in found if table.games]


def _list_parameters(device: str) -> dict[str, object]:
    return {"device": device, "tonight": int(time.time()) - TONIGHT}
