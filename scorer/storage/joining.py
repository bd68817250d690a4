"""Joins one table to another, in one transaction."""

from collections import defaultdict
from typing import Any, Literal

import sqlalchemy as sa

from scorer.core.log.history import replay
from scorer.core.log.referee import admit_all
from scorer.core.problems import Problem, RefusedError
from scorer.core.tables.table import MAX_GAMES
from scorer.files.matching import is_start_of, missing_changes
from scorer.storage.database import Database
from scorer.storage.games import advance, erase, lock_game
from scorer.storage.logs import read_log
from scorer.storage.membership import absorb, list_table, lock_membership
from scorer.storage.moving import SAME_TABLE, live_table, owned_table, split_off
from scorer.storage.schema import awaited, games
from scorer.storage.versions import at_table

# How a game of the source table compares with the target table's version of it. "same" means that
# it adds nothing, so it includes a game that is behind.
JoinOutcome = Literal["new", "same", "ahead", "different", "deleted"]
Plan = dict[JoinOutcome, list[tuple[Any, Any]]]  # Each game's row, with its row at the other table.


class TableJoin:
    """Joins the table of the scoring key `key`, which this browser must own, to that of `to`."""

    def __init__(self, database: Database, device: str, key: str, to: str) -> None:
        self._database, self._device, self._key, self._to = database, device, key, to
        self._compared: dict[tuple[int, str, int, str], JoinOutcome] = {}

    def preview(self) -> Plan:
        with self._database.reading() as connection:
            return self._plan(connection, *self._tables(connection))

    def run(self) -> None:
        self.preview()  # Fills `_compared`, so that the transaction has little left to compare.
        database, device = self._database, self._device
        with database.writing() as connection:
            lock_membership(database, connection)
            source, target = self._tables(connection)
            both = sa.select(games.c.id).where(games.c.table_id.in_([source, target]))
            connection.execute(both.with_for_update(key_share=True)).all()
            plan = self._plan(connection, source, target)
            for row, there in plan["ahead"]:
                stored = lock_game(connection, there.key, device)
                missing = missing_changes(stored.log, replay(read_log(connection, row.id)).game)
                advance(connection, stored, admit_all(stored.log, missing)[0])
            if plan["different"]:
                split_off(database, connection, [row.key for row, _ in plan["different"]], device)
            erase(connection, _among(plan["same"] + plan["ahead"]), moved=True)
            erase(connection, _among(plan["deleted"]))
            # A game still on its way to the source table must not count as the target's first.
            connection.execute(sa.update(awaited).filter_by(table_id=source).values(joined=True))
            absorb(connection, target, source)
            list_table(database, connection, device, target)

    def _tables(self, connection: sa.Connection) -> tuple[str, str]:
        target = live_table(connection, self._to)
        if target == live_table(connection, self._key):
            raise RefusedError(SAME_TABLE)
        return owned_table(connection, self._key, self._device).id, target

    def _plan(self, connection: sa.Connection, source: str, target: str) -> Plan:
        plan: Plan = defaultdict(list)
        theirs = at_table(connection, target)
        for row in at_table(connection, source).rows:
            if row.head:  # A deleted game has no head.
                there = next(iter(theirs.of(row.file_id, row.started)), None)
                plan[self._compare(connection, row, there)].append((row, there))
        if sum(bool(row.head) for row in theirs.rows) + len(plan["new"]) > MAX_GAMES:
            raise RefusedError(Problem("long_table", most=MAX_GAMES))
        return plan

    def _compare(self, connection: sa.Connection, row: Any, there: Any) -> JoinOutcome:
        if not there or not there.head:
            return "new" if not there or there.moved else "deleted"
        state = (row.id, row.head, there.id, there.head)
        if state not in self._compared:
            ours, theirs = read_log(connection, row.id), read_log(connection, there.id)
            if not ours or not theirs:  # Deleted since the rows were read.
                return "deleted"
            game = replay(ours).game
            if is_start_of(game, replay(theirs).game):
                self._compared[state] = "same"
            else:
                self._compared[state] = "ahead" if missing_changes(theirs, game) else "different"
        return self._compared[state]


def _among(pairs: list[tuple[Any, Any]]) -> sa.ColumnElement[bool]:
    return games.c.id.in_([row.id for row, _ in pairs])
