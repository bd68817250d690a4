"""A digest is a short summary of a game: who played, when, and how each of them did."""

from msgspec import Struct

from scorer.core.days import day_of
from scorer.core.scoring.game import Game
from scorer.core.scoring.rules import unusual
from scorer.core.scoring.scoreboard import Scoreboard, score
from scorer.core.tables.rematch import rematch_names

# Raise this, and its twin, in any release that changes scoring, a digest or a game's file. Servers
# and phones then work out their stored digests again. tests/core/test_digest_version.py checks it.
DIGEST_VERSION = 2


class PlayerResult(Struct):
    """How one player did in a game."""

    name: str
    best: bool  # Won the game, or leads it.
    place: int  # Among those who played. Tied players share a place.
    rounds: int
    points: int
    calls: int
    held: int  # The calls that were not caught.
    caught: list[int]  # Each caller that this player caught, as an index into `players`.
    behind: int  # Their largest gap to the lowest total, after any round.
    total: int | None  # None only in a phone's snapshot, until it is fetched again.


class Digest(Struct):
    """Lists and standings read only digests, so they never have to replay a log."""

    id: str
    started: int
    day: str
    zone: str
    timed: bool  # False if only its date is known, as for a paper game.
    over: bool
    result: bool  # It is over, and was not given up.
    rounds: int
    paper: bool  # It began with totals from paper. With no round, those are its final totals.
    players: list[PlayerResult]  # Those who played, in seat order.
    rules: dict[str, int | str]  # Only those that differ from the standard rules.
    rematch: list[str]  # The names in the seat order of a rematch.
    updated: int = 0  # When its last entry was saved, if that is known.


def digest(game: Game, board: Scoreboard | None = None) -> Digest:
    board = board or score(game)
    scored = {each.player for line in board.lines for each in line.scores if each.state == "scored"}
    played = [each for each in board.standings if each.status != "left" or each.player in scored]
    seats = {each.player: seat for seat, each in enumerate(played)}
    results = {
        each.player: PlayerResult(
            name=each.name,
            best=each.leads or each.player in board.winners,
            place=1 + sum(other.rank < each.rank for other in played),
            rounds=0,
            points=0,
            calls=each.calls,
            held=each.calls - each.calls_lost,
            caught=[],
            behind=0,
            total=each.total,
        )
        for each in played
    }
    for line in board.lines:
        scores = [each for each in line.scores if each.state == "scored"]
        lowest = min((each.total for each in scores), default=0)
        for each in scores:
            result = results[each.player]
            result.rounds += 1
            result.points += each.points
            result.behind = max(result.behind, each.total - lowest)
            if line.outcome and each.player in line.outcome.catchers:
                result.caught.append(seats.get(line.outcome.caller, -1))
    paper = any(line.carried for line in board.lines)
    return Digest(
        id=game.id,
        started=game.started,
        day=day_of(game),
        zone=game.zone,
        updated=game.updated,
        timed=not game.day and not (paper and board.over and not board.rounds),
        over=board.over,
        result=bool(board.winners),
        rounds=board.rounds,
        paper=paper,
        players=list(results.values()),
        rules=unusual(game.rules),
        rematch=rematch_names(game, board),
    )


def has_begun(game: Digest) -> bool:
    return game.rounds > 0 or game.over


def is_on_paper(game: Digest) -> bool:
    """Whether it was entered as final totals. Such a game always has no limit."""
    return game.paper and game.over and not game.rounds and game.rules.get("ending") == "open"


def counts(game: Digest) -> bool:
    """Whether a game counts in the standings."""
    return game.over and game.result and (game.rounds > 0 or game.paper)
