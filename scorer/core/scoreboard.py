"""Plays a game's entries in order. It never fails, and every entry keeps its line."""

from typing import Literal

from msgspec import Struct

from scorer.core.game import Entry, Game, Join, Leave, Round, Stop, clockwise, players_of
from scorer.core.rules import add_points, is_out
from scorer.core.scoring import Outcome, score_round
from scorer.core.standings import Standing, look_ahead, rank


class Score(Struct):
    """What one round did to one player."""

    player: int
    state: Literal["scored", "struck", "sat_out", "absent"]
    hand: int | None
    points: int = 0
    before: int = 0
    total: int = 0
    reduced: bool = False
    out: bool = False


class Line(Struct):
    id: str
    entry: Entry
    number: int  # Of this round, or of the round before.
    counted: bool
    outcome: Outcome | None = None
    scores: list[Score] = []


class Scoreboard(Struct):
    standings: list[Standing]  # In seat order.
    ranking: list[Standing]
    lines: list[Line]
    rounds: int
    over: bool
    winners: list[int]
    starter: int | None
    dealer: int | None


def score(game: Game) -> Scoreboard:
    table = _Table(game)
    for entry_id, entry in game.entries.items():
        table.play(entry_id, entry)
    return table.scoreboard()


def still_in(board: Scoreboard) -> list[int]:
    return [each.player for each in board.standings if each.status == "in"]


class _Table:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.standings = {player: _seated(game, player) for player in game.seats}
        self.lines: list[Line] = []
        self.rounds = 0
        self.over = False
        self.due = game.seats[0]

    def play(self, entry_id: str, entry: Entry) -> None:
        number = (self.lines[-1].number if self.lines else 0) + isinstance(entry, Round)
        line = Line(entry_id, entry, number, counted=not self.over)
        self.lines.append(line)
        if isinstance(entry, Round):
            self._round(line, entry)
        elif isinstance(entry, Stop):
            self.over = True
        elif not self.over:
            line.counted = self._move(entry)

    def scoreboard(self) -> Scoreboard:
        standings = [each for each in self.standings.values() if each.status != "expected"]
        ranking = rank(standings)
        best = [each.player for each in standings if each.rank == 1 and each.status != "left"]
        playing = [] if self.over else self._playing(self.due)
        look_ahead(self.game.rules, [self.standings[player] for player in playing])
        starter, dealer = (playing[0], playing[-1]) if playing else (None, None)
        winners = best if self.over else []
        return Scoreboard(
            standings, ranking, self.lines, self.rounds, self.over, winners, starter, dealer
        )

    def _round(self, line: Line, played: Round) -> None:
        rules, seats = self.game.rules, self.game.seats
        starter = next(iter(self._playing(self.due)), self.due)
        line.outcome = outcome = score_round(rules, seats, played)
        line.scores = [self._score(player, played, outcome) for player in seats]
        if self.over:
            return
        self.rounds += 1
        self.due = outcome.winner if rules.starter == "winner" else clockwise(seats, starter)[1]
        self.over = (
            len(self._playing(self.due)) < 2
            or (rules.ending == "rounds" and self.rounds >= rules.round_count)
            or (rules.ending == "first_out" and any(each.out for each in line.scores))
        )

    def _score(self, player: int, played: Round, outcome: Outcome) -> Score:
        standing, hand = self.standings[player], played.hands.get(player)
        if self.over or standing.status != "in":
            return Score(player, "absent" if hand is None else "struck", hand)
        if hand is None:
            return Score(player, "sat_out", hand, before=standing.total, total=standing.total)

        before, points = standing.total, outcome.points[player]
        standing.total = total = add_points(self.game.rules, before, points)
        standing.assafs += player in outcome.catchers
        if player == played.caller:
            standing.calls += 1
            standing.calls_lost += outcome.kind != "yaniv"
        if out := is_out(self.game.rules, total):
            standing.status, standing.gone_at = "out", len(self.lines)
        return Score(player, "scored", hand, points, before, total, total < before + points, out)

    def _move(self, entry: Join | Leave) -> bool:
        standing = self.standings[entry.player]
        if isinstance(entry, Join) == (standing.status == "in"):
            return False
        if isinstance(entry, Join):
            standing.status, standing.total = "in", entry.total
        else:
            standing.status, standing.gone_at = "left", len(self.lines)
            self.over = len(self._playing(self.due)) < 2
        return True

    def _playing(self, first: int) -> list[int]:
        seats = clockwise(self.game.seats, first)
        return [player for player in seats if self.standings[player].status == "in"]


def _seated(game: Game, player: int) -> Standing:
    first = next((entry for entry in game.entries.values() if player in players_of(entry)), None)
    return Standing(player, game.names[player], "expected" if isinstance(first, Join) else "in")
