"""Tells apart two games with one key, as when two offline phones each start the same rematch."""

from collections.abc import Sequence

from scorer.core.log.changes import Add, Change, Create
from scorer.core.log.history import replay
from scorer.core.log.referee import admit_all
from scorer.core.scoring.game import Game, Round
from scorer.core.tables.digest import Digest, digest, has_begun
from scorer.core.tables.evenings import TONIGHT


def are_two_games(
    stored: Digest, mine: Digest, *, overlapping: bool = False, after: int = 0
) -> bool:
    """Whether they are clearly different games. If in doubt, a player settles it as a conflict.

    `after` is the start of the game that mine is a rematch of, if that is known.
    """
    earlier = stored.started < max(mine.started - TONIGHT, after if stored.timed else 0)
    return not overlapping and (stored.over or (stored.rounds > 0 and (mine.over or earlier)))


def is_another_game(log: list[Change], offered: Sequence[Change], head: str) -> bool:
    """Whether a phone that has the log up to `head` has played a different game from the log's."""
    ids = [change.id for change in log]
    confirmed = log[: ids.index(head) + 1] if head else []
    unknown = [change for change in offered if change.id not in ids]
    if not unknown or len(confirmed) == len(log):  # One side has nothing that the other lacks.
        return False
    if not head and not isinstance(offered[0], Create):  # The sender did not say what it has.
        return False
    # Once both sides have a round or an ending in common, it is one game, whatever follows.
    sent = [change for change in offered if change.id in ids]
    begun = head and has_begun(digest(replay(confirmed).game))
    if begun or any(isinstance(change, Add) for change in sent):
        return False
    if not (mine := admit_all(confirmed, offered)[0]):
        return False
    stored, game = replay(log).game, replay(mine).game
    return are_two_games(digest(stored), digest(game), overlapping=overlap(stored, game))


def overlap(stored: Game, mine: Game) -> bool:
    """Whether two sheets share a round, or have exactly the same entries."""
    theirs, ours = list(stored.entries.values()), list(mine.entries.values())
    return theirs == ours or any(isinstance(entry, Round) and entry in theirs for entry in ours)
