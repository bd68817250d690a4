"""Each player's record across games, for scripts. The arithmetic is in `scorer.core.records`."""

from collections.abc import Iterable

from scorer.core.game import Game
from scorer.core.records import Record, add_up
from scorer.core.table import digest

__all__ = ["Record", "records"]


def records(games: Iterable[Game]) -> list[Record]:
    """Over the finished games, most wins first. A name is spelt as in the first that has it."""
    return add_up(reversed([digest(game) for game in games]))[0]
