"""Restores games from a file, except those that the browser already has or has deleted.

Files are compared outside any transaction and written a few games at a time, so that other tables
can save in between. A restore that is cut short is finished by sending the file again.
"""

from collections import Counter
from itertools import islice
from typing import Any, Literal

import sqlalchemy as sa
from msgspec.structs import replace

from scorer.core.log.changes import Change
from scorer.core.log.history import begin
from scorer.core.log.referee import admit
from scorer.core.tables.people import Merge
from scorer.files.backup_reader import Backup, SavedGame, SavedTable
from scorer.files.matching import Comparison, compare, missing_changes
from scorer.files.table_matching import match_tables
from scorer.storage.database import Database
from scorer.storage.digests import digest_columns
from scorer.storage.games import DeletedError, Games, insert_game
from scorer.storage.keys import derived_key, new_key
from scorer.storage.lists import Lists
from scorer.storage.logs import read_log
from scorer.storage.membership import (
    decode_merges,
    encode_merges,
    is_replaced,
    list_table,
    lock_membership,
    new_table,
    table_of,
    table_was_deleted,
    update_table,
)
from scorer.storage.schema import devices, game_tables, games, hidden
from scorer.storage.versions import known_to

BATCH = 25  # Games in a transaction.
MAX_VERSIONS = 20  # A game in a file is compared with at most this many stored ones.

# "held" means that the browser already has the game. These words appear in Home's address.
RestoreOutcome = Literal["restored", "updated", "held", "deleted", "changed", "hidden"]

_TABLES_WITH = sa.select(games.c.table_id).where(games.c.file_id == sa.bindparam("file_id"))


class Restorer:
    """Restores one file for one browser. With `copies`, games it would skip come back as copies."""

    def __init__(self, database: Database, device: str, *, copies: bool = False) -> None:
        self._database, self._device, self._copies = database, device, copies
        self._lists = Lists(database)
        with database.reading() as connection:
            self._known = known_to(connection, device)
        self._used_keys = {row.key for row in self._known.rows}
        self._compared: dict[tuple[bytes, int], Comparison] = {}
        self.outcomes: Counter[RestoreOutcome] = Counter()  # Read even if the restore is cut short.
        self.details_left_out = False  # Whether a table's name or some merges were not restored.

    def import_game(self, saved: SavedGame) -> str:
        """The key of the browser's game that is identical to this one, or else of a new copy."""
        if row := self._identical(saved):
            self._lists.add(self._device, row.key)
            return str(row.key)
        return self._add(SavedTable([saved]))

    def restore(self, backup: Backup) -> None:
        matches = match_tables(backup.tables, self._rows_of, self._compare)
        for table, rows in zip(backup.tables, matches, strict=True):
            if rows:
                self._restore_into(table, rows)
            else:
                self._add(table)
        if backup.merges:
            self._restore_merges(backup.merges)

    def _rows_of(self, saved: SavedGame) -> list[Any]:
        return self._known.of(saved.id, saved.started)[:MAX_VERSIONS]

    def _restore_into(self, table: SavedTable, rows: dict[str, Any]) -> None:
        """`rows` are what one stored table has of these games, by id."""
        stored = next(iter(rows.values()))  # Any row also describes its table.
        absent: Literal["missing", "deleted"] = "missing" if stored.table_size else "deleted"
        missing, copies = [], []
        for saved in table.games:
            row: Any = rows.get(saved.id)
            found = self._compare(saved, row) if row else absent
            # Whether the browser's list has the game, or leaves it off just as the file did.
            shown = row.shown or (row.listed and saved.hidden) if row else stored.listed
            if not shown and found != "deleted" and not self._copies:
                self.outcomes["hidden"] += 1
            elif found == "missing":
                missing.append(saved)
            elif found == "identical" and not shown:
                self._lists.add(self._device, row.key)
                self.outcomes["restored"] += 1
            elif found == "identical":
                self.outcomes["held"] += 1
            elif found == "ahead" and self._catch_up(saved, row):
                self.outcomes["updated"] += 1
            elif found in ("deleted", "changed") and not self._copies:
                self.outcomes["deleted" if found == "deleted" else "changed"] += 1
            elif self._identical(saved):
                self.outcomes["held"] += 1
            else:
                copies.append(replace(saved, copy=True, hidden=False))
        self._add(SavedTable(missing), stored.key)
        # Copies go to a table of their own, so that they change nobody's standings.
        self._add(SavedTable(copies) if stored.table_size else replace(table, games=copies))
        if stored.table_size:
            self._check_details(table, stored.table_id)

    def _compare(self, saved: SavedGame, row: Any) -> Comparison:
        if (saved.packed, row.id) not in self._compared:
            log = self._log(row)
            found = compare(log, begin(saved.create())) if log else "deleted"
            self._compared[saved.packed, row.id] = "changed" if row.moved else found
        return self._compared[saved.packed, row.id]

    def _identical(self, saved: SavedGame) -> Any:
        rows = sorted(self._rows_of(saved), key=lambda row: (not row.shown, row.copy))
        return next((row for row in rows if self._compare(saved, row) == "identical"), None)

    def _catch_up(self, saved: SavedGame, row: Any) -> bool:
        log = self._log(row)
        changes = missing_changes(log, begin(saved.create())) if log else []
        if not changes:
            return False
        _, refusal = Games(self._database).apply(row.key, self._device, changes)
        return not refusal

    def _log(self, row: Any) -> list[Change]:
        with self._database.reading() as connection:
            return read_log(connection, row.id)

    def _add(self, table: SavedTable, key: str = "") -> str:
        """Adds games to the table of this key, or to a new one. Returns that table's key."""
        key = key or (self._new_table_key(table) if table.games else "")
        logs = ((saved, admit([], saved.create())) for saved in table.games)
        ready = ((saved, log, digest_columns(log)) for saved, log in logs)
        while batch := list(islice(ready, BATCH)):
            with self._database.writing() as connection:
                lock_membership(self._database, connection)
                added = [self._insert(connection, table, key, *game) for game in batch]
            self.outcomes.update(added)
        return key

    def _new_table_key(self, table: SavedTable) -> str:
        """The same for a file that is sent twice at once, so that both fill one table."""
        key = derived_key(self._device, *(f"{saved.id} {saved.copy}" for saved in table.games))
        with self._database.reading() as connection:
            while key in self._used_keys or is_replaced(connection, key):
                key = derived_key(self._device, key)
        self._used_keys.add(key)
        return key

    def _insert(
        self,
        connection: sa.Connection,
        table: SavedTable,
        key: str,
        saved: SavedGame,
        log: list[Change],
        columns: dict[str, object],
    ) -> RestoreOutcome:
        if table_id := table_of(connection, key):
            if table_id in connection.scalars(_TABLES_WITH, {"file_id": saved.id}).all():
                return "held"
            key = new_key()
        elif table_was_deleted(connection, key) or is_replaced(connection, key):
            raise DeletedError
        else:
            table_id = new_table(connection, self._device, key)
            details = {
                "name": table.name,
                "merges": encode_merges(table.merges),
                "declined": encode_merges(table.declined),
            }
            connection.execute(update_table(table_id), details)
            list_table(self._database, connection, self._device, table_id)
        row = columns | {"key": key, "owner": self._device, "copy": saved.copy}
        game_id = insert_game(connection, table_id, log, row)
        if saved.hidden:
            connection.execute(sa.insert(hidden), {"device": self._device, "game_id": game_id})
        return "restored"

    def _check_details(self, table: SavedTable, table_id: str) -> None:
        with self._database.reading() as connection:
            now = connection.execute(sa.select(game_tables).filter_by(id=table_id)).one()
        self.details_left_out |= table.name not in ("", now.name)
        self.details_left_out |= not {*table.merges} <= {*decode_merges(now.merges)}

    def _restore_merges(self, merges: list[Merge]) -> None:
        """A browser that has ever merged a name has a row, and keeps its own merges."""
        with self._database.writing() as connection:
            row = {"device": self._device, "merges": encode_merges(merges)}
            connection.execute(self._database.insert_if_new(devices), row)
        self.details_left_out |= not {*merges} <= {*self._lists.merges(self._device)}
