"""Each player's record across games, by name."""

from collections.abc import Iterable

from msgspec import Struct

from scorer.core.game import Game
from scorer.core.scoreboard import score
from scorer.core.typed import name_key


class Record(Struct):
    name: str
    games: int = 0
    wins: int = 0
    calls: int = 0
    calls_held: int = 0
    assafs: int = 0


def records(games: Iterable[Game]) -> list[Record]:
    """Most wins first. A name is spelt as in the first game that has it."""
    found: dict[str, Record] = {}
    for game in games:
        board = score(game)
        for standing in board.standings:
            record = found.setdefault(name_key(standing.name), Record(standing.name))
            record.games += 1
            record.wins += standing.player in board.winners
            record.calls += standing.calls
            record.calls_held += standing.calls - standing.calls_lost
            record.assafs += standing.assafs
    return sorted(found.values(), key=lambda each: (-each.wins, -each.games, name_key(each.name)))
