"""Tells apart two games with one key, as when two offline phones each start the same rematch."""

from scorer.core.scoring.game import Game, Round
from scorer.core.tables.digest import Digest
from scorer.core.tables.evenings import TONIGHT


def are_two_games(
    stored: Digest, mine: Digest, *, overlapping: bool = False, after: int = 0
) -> bool:
    """Whether they are clearly different games. If in doubt, a player settles it as a conflict.

    `after` is the start of the game that mine is a rematch of, if that is known.
    """
    earlier = stored.started < max(mine.started - TONIGHT, after if stored.timed else 0)
    return not overlapping and (stored.over or (stored.rounds > 0 and (mine.over or earlier)))


def overlap(stored: Game, mine: Game) -> bool:
    """Whether two sheets share a round, or have exactly the same entries."""
    theirs, ours = list(stored.entries.values()), list(mine.entries.values())
    return theirs == ours or any(isinstance(entry, Round) and entry in theirs for entry in ours)
