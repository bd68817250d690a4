"""What a series of games adds up to: each player's wins and rank, and the table's highlights."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from scorer.core.tables.alphabet import alphabetical
from scorer.core.tables.digest import Digest, counts
from scorer.core.tables.people import People
from scorer.core.tables.table import MAX_NAMES, ListedGame


class Record(Struct):
    name: str
    rank: int = 0  # Stays 0 for someone with too few games to be ranked by win rate.
    games: int = 0
    wins: int = 0
    places: int = 0  # The sum of their places.


class Highlight(Struct):
    name: str
    count: int
    other: str = ""


class Highlights(Struct):
    """Each belongs to whoever reached its figure first."""

    run: Highlight | None = None  # The most games won in a row, of those that the player was in.
    comeback: Highlight | None = None  # The most points that a winner was behind.
    catches: Highlight | None = None  # The most Assafs that one player made against another.


def distinct_games(games: Iterable[ListedGame]) -> list[ListedGame]:
    """One game per id, oldest first. Prefers one that counts, an original, then the longest."""

    def preference(game: ListedGame) -> tuple[bool, bool, int]:
        return counts(game.digest), not game.copy, game.digest.rounds

    found: dict[str, ListedGame] = {}
    for game in games:
        other = found.get(game.digest.id)
        if other is None or preference(game) > preference(other):
            found[game.digest.id] = game
    return sorted(found.values(), key=lambda game: game.digest.started)


def player_records(games: Iterable[Digest], person: People) -> tuple[list[Record], Highlights]:
    """From games that count, oldest first. The records are not yet ranked."""
    records: dict[str, Record] = {}
    runs: dict[str, int] = {}
    caught: Counter[tuple[str, str]] = Counter()
    best = Highlights()
    for game in games:
        names = [person(each.name)[1] for each in game.players]
        places: dict[str, int] = {}  # If one person played under two names, the better counts.
        for name, each in zip(names, game.players, strict=True):
            places[name] = min(each.place, places.get(name, each.place))
            if each.best and each.behind > _count(best.comeback):
                best.comeback = Highlight(name, each.behind)
            for caller in (names[seat] for seat in each.caught if seat >= 0):
                caught[name, caller] += 1
                if caught[name, caller] > _count(best.catches):
                    best.catches = Highlight(name, caught[name, caller], caller)
        for name, place in places.items():
            record = records.get(name) or records.setdefault(name, Record(name))
            record.games += 1
            record.wins += place == 1
            record.places += place
            runs[name] = runs.get(name, 0) + 1 if place == 1 else 0
            if runs[name] > max(_count(best.run), 1):
                best.run = Highlight(name, runs[name])
    return list(records.values()), best


def games_to_rank(records: list[Record]) -> int:
    """The games that it takes to be ranked by win rate: a quarter of the most, rounded up."""
    return math.ceil(max((record.games for record in records), default=0) / 4)


def ranked(records: list[Record], by: str, language: str) -> list[Record]:
    """The first `MAX_NAMES`, by "wins" or by "rate", then by the other, then by average place."""
    needed = games_to_rank(records)

    def standing(record: Record) -> tuple[bool, float, float, float]:
        wins, rate, place = -record.wins, -record.wins / record.games, record.places / record.games
        if by == "rate":
            return record.games < needed, rate, wins, place
        return False, wins, rate, place

    listed = sorted(records, key=standing)[:MAX_NAMES]
    listed.sort(key=lambda record: (standing(record), alphabetical(record.name, language)))
    keys = list(map(standing, listed))
    return [
        replace(record, rank=0 if key[0] else 1 + bisect_left(keys, key))
        for record, key in zip(listed, keys, strict=True)
    ]


def _count(highlight: Highlight | None) -> int:
    return highlight.count if highlight else 0
