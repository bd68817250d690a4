"""Decides which stored table, if any, each table of a backup is.

Files hold no links, so tables are recognised by the games that they share. Two tables can have the
same games, such as a restored table and its original, so the one most like a stored table
chooses first.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from scorer.files.backup_reader import SavedGame, SavedTable
from scorer.files.matching import Comparison

Rows = dict[str, list[Any]]  # The rows that one stored table has of a file's games, by game id.


def match_tables(
    tables: list[SavedTable],
    rows_of: Callable[[SavedGame], list[Any]],
    compare: Callable[[SavedGame, Any], Comparison],
) -> list[dict[str, Any]]:
    """For each table, its games' stored rows by id: all of one stored table, or none."""
    candidates = []
    closest: dict[int, float] = defaultdict(float)
    for index, table in enumerate(tables):
        by_table: dict[str, Rows] = defaultdict(lambda: defaultdict(list))
        for saved in table.games:
            for row in rows_of(saved):
                by_table[row.table_id][saved.id].append(row)
        for rows in by_table.values():
            pairs = [(saved, rows[saved.id][0]) for saved in table.games if saved.id in rows]
            if _may_be_one(table, pairs):
                stored = pairs[0][1]
                identical = sum(compare(*pair) == "identical" for pair in pairs)
                # An original matches an original better than it does a copy, and the reverse.
                same_kind = sum(saved.copy == row.copy for saved, row in pairs)
                likeness = identical / (len(table.games) + stored.table_size)
                closest[index] = max(closest[index], likeness)
                fit = (len(pairs), stored.listed, identical, same_kind, likeness)
                candidates.append((fit, index, rows))
    candidates.sort(key=lambda each: (closest[each[1]], each[0]), reverse=True)

    # Each stored row is matched once. A joined table has a second row for a game that both had.
    matches: list[dict[str, Any]] = [{} for _ in tables]
    claimed: set[int] = set()
    for _, index, rows in candidates:
        free = [
            next((r.id for r in versions if r.id not in claimed), 0) for versions in rows.values()
        ]
        if not matches[index] and all(free):
            matches[index] = {game_id: versions[0] for game_id, versions in rows.items()}
            claimed.update(free)
    return matches


def _may_be_one(table: SavedTable, pairs: list[tuple[SavedGame, Any]]) -> bool:
    """Whether these shared games make it the same table. A moved or copied game is no proof."""
    if len(pairs) == len(table.games):
        return not all(row.moved for _, row in pairs)
    stayed = [(saved, row) for saved, row in pairs if not (row.moved or row.moved_in)]
    if not any(saved.copy == row.copy for saved, row in stayed):
        return False
    first, row = stayed[0]
    # They share the table's first game, which each part of a long backup has, or most of the
    # smaller table's games.
    return first is table.games[0] or 2 * len(pairs) > min(len(table.games), row.table_size)
