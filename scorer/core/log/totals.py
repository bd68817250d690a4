"""A game's starting totals, carried over from paper. They are corrected together."""

from itertools import count

from scorer.core.log.changes import Sheet
from scorer.core.scoring.game import Adjust, Entry, Game, came_late
from scorer.core.scoring.scoreboard import Scoreboard, score


def carried_totals(game: Game, board: Scoreboard) -> dict[int, int]:
    """Each player's starting total. Latecomers are left out: theirs is in their `Join`."""
    totals = {player: 0 for player in game.seats if not came_late(game, player)}
    for line in board.lines:
        if line.carried and isinstance(line.entry, Adjust):
            totals[line.entry.player] += line.entry.points
    return totals


def with_totals(game: Game, totals: list[Entry]) -> Sheet:
    """The same sheet, on other starting totals."""
    rest = {line.id: line.entry for line in score(game).lines if not line.carried}
    ids = (f"t{number}" for number in count() if f"t{number}" not in rest)
    entries = [*zip(ids, totals, strict=False), *rest.items()]
    return Sheet(game.rules, game.names, game.seats, 0, entries)
