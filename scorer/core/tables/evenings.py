"""A table's games by evening, and who won each."""

import math
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from scorer.core.tables.digest import counts
from scorer.core.tables.people import People
from scorer.core.tables.table import MAX_NAMES, ListedGame

EVENING_GAP = 6 * 3600  # A longer gap between the starts of two games ends an evening.
TONIGHT = 12 * 3600  # An evening is "tonight" for this long after its last game began.


class Wins(Struct):
    name: str
    wins: int


def evenings(games: Iterable[ListedGame]) -> list[list[ListedGame]]:
    """Groups games, given oldest first. An evening's date is that of its first game."""
    found: list[list[ListedGame]] = []
    day, last_start, has_untimed = "", -math.inf, False
    for game in games:
        digest = game.digest
        # A game that has only a date, such as a paper game, joins the other games of that date.
        same_date = digest.day == day and (has_untimed or not digest.timed)
        if not same_date and not (digest.timed and digest.started - last_start <= EVENING_GAP):
            found.append([])
            day, last_start, has_untimed = digest.day, -math.inf, False
        found[-1].append(game)
        last_start = digest.started if digest.timed else last_start
        has_untimed |= not digest.timed
    return found


def dated_by_evening(games: Iterable[ListedGame]) -> list[ListedGame]:
    """One table's games, each with only its evening's date.

    The Records page mixes tables and time zones. This keeps each game in its evening's year.
    """
    return [
        replace(game, digest=replace(game.digest, day=evening[0].digest.day, timed=False))
        for evening in evenings(games)
        for game in evening
    ]


def tally(games: Iterable[ListedGame], person: People) -> list[Wins]:
    """Who has won these games, most first. In a tie, whoever won first comes first."""
    found: dict[str, Wins] = {}
    for game in games:
        if counts(game.digest):
            for key, name in dict(person(p.name) for p in game.digest.players if p.best).items():
                found.setdefault(key, Wins(name, 0)).wins += 1
    return sorted(found.values(), key=lambda each: -each.wins)[:MAX_NAMES]
