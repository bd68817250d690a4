"""Plays a game's entries in order. It never fails, and every entry keeps its line."""

from typing import Literal

from msgspec import Struct

from scorer.core.scoring.game import (
    Adjust,
    Entry,
    Game,
    Join,
    Leave,
    Round,
    Stop,
    Turn,
    came_late,
    clockwise,
)
from scorer.core.scoring.rounds import Outcome, score_round
from scorer.core.scoring.rules import add_points, is_out
from scorer.core.scoring.standings import Standing, look_ahead, rank


class Score(Struct):
    """What one entry did to one player."""

    player: int
    # "struck": a hand that does not count. "sat_out": in the game, with no hand in this round.
    # "absent": not in the game, and no hand.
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
    number: int  # The round's number. Other entries have that of the round before.
    counted: bool
    outcome: Outcome | None = None
    scores: list[Score] = []  # For a round: one for each seat.
    effect: Score | None = None  # For a join or an adjustment that counted.
    carried: bool = False  # It is a starting total, carried over from paper.


class Scoreboard(Struct):
    standings: list[Standing]  # In seat order.
    ranking: list[Standing]
    lines: list[Line]
    rounds: int
    over: bool
    winners: list[int]
    starter: int | None
    dealer: int | None
    too_late: list[int] = []  # Those who join after the end, and so have no standing.
    result: bool = True  # False for a game given up: nobody wins, and every rank is 0.


def score(game: Game) -> Scoreboard:
    return Scorekeeper(game).scoreboard()


def still_in(board: Scoreboard) -> list[int]:
    return [each.player for each in board.standings if each.status == "in"]


class Scorekeeper:
    """The running score of a game, which can take one more entry without starting again."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.standings = {player: _seated(game, player) for player in game.seats}
        self.lines: list[Line] = []
        self.rounds = 0
        self.over = False
        self.result = True
        self.due = self.last_starter = self._due(game.seats[0])
        for entry_id, entry in game.entries.items():
            self.play(entry_id, entry)

    def play(self, entry_id: str, entry: Entry) -> None:
        number = (self.lines[-1].number if self.lines else 0) + isinstance(entry, Round)
        line = Line(entry_id, entry, number, counted=not self.over)
        line.carried = _could_be_starting_total(entry) and (
            not self.lines or self.lines[-1].carried
        )
        self.lines.append(line)
        if isinstance(entry, Round):
            self._round(line, entry)
        elif self.over:
            return
        elif isinstance(entry, Stop):
            self.over, self.result = True, entry.result
        else:
            line.counted = self._apply(line, entry)

    def playing(self) -> list[int]:
        """Those still in, clockwise from the one due to start."""
        seats = clockwise(self.game.seats, self.due)
        return [player for player in seats if self.standings[player].status == "in"]

    def kept_turn(self) -> Turn | None:
        """The last round and its starter, for a reseat to keep. None before round one."""
        return (self.rounds, self.last_starter) if self.rounds else None

    def scoreboard(self) -> Scoreboard:
        standings = [each for each in self.standings.values() if each.status != "expected"]
        too_late = [player for player, each in self.standings.items() if each.status == "expected"]
        ranking = rank(standings) if self.result else standings
        best = [each.player for each in standings if each.rank == 1 and each.status != "left"]
        playing = [] if self.over else self.playing()
        look_ahead(self.game.rules, [self.standings[player] for player in playing])
        starter, dealer = (playing[0], playing[-1]) if playing else (None, None)
        winners = best if self.over else []
        return Scoreboard(
            standings,
            ranking,
            self.lines,
            self.rounds,
            self.over,
            winners,
            starter,
            dealer,
            too_late,
            self.result,
        )

    def _round(self, line: Line, played: Round) -> None:
        rules, seats = self.game.rules, self.game.seats
        starter = next(iter(self.playing()), self.due)
        line.outcome = outcome = score_round(rules, seats, played)
        line.scores = [self._score(player, played, outcome) for player in seats]
        if self.over:
            return
        self.rounds += 1
        self.last_starter = starter
        passed = self._due(clockwise(seats, starter)[1])
        self.due = outcome.winner if rules.starter == "winner" else passed
        last = rules.ending == "rounds" and self.rounds >= rules.round_count
        self.over = last or self._ends(any(each.out for each in line.scores))

    def _due(self, by_seat: int) -> int:
        """Who is due to start the next round: `by_seat`, unless `Game.turn` names that round."""
        number, player = self.game.turn or (0, by_seat)
        return player if number == self.rounds + 1 and player in self.standings else by_seat

    def _score(self, player: int, played: Round, outcome: Outcome) -> Score:
        standing, hand = self.standings[player], played.hands.get(player)
        if self.over or standing.status != "in":
            return Score(player, "absent" if hand is None else "struck", hand)
        if hand is None:
            return Score(player, "sat_out", hand, before=standing.total, total=standing.total)

        before, points = standing.total, outcome.points[player]
        total = add_points(self.game.rules, before, points)
        if player == played.caller:
            standing.calls += 1
            standing.calls_lost += outcome.kind != "yaniv"
            standing.false_calls += played.false_call
        standing.assafs += player in outcome.catchers
        out = self._set_total(standing, total)
        return Score(player, "scored", hand, points, before, total, total < before + points, out)

    def _apply(self, line: Line, entry: Join | Leave | Adjust) -> bool:
        """Returns whether it counts. A join needs a player who is not in, the rest one who is."""
        standing = self.standings[entry.player]
        if isinstance(entry, Join) == (standing.status == "in"):
            return False
        before = standing.total
        if isinstance(entry, Leave):
            standing.status, standing.gone_at = "left", len(self.lines)
            self.over = self._ends(eliminated=False)
            return True
        if isinstance(entry, Adjust):
            total = max(0, before + entry.points)
        elif entry.total is not None:
            total = entry.total
        elif is_out(self.game.rules, total := before):
            return False
        out = self._set_total(standing, total)
        line.effect = Score(entry.player, "scored", None, total - before, before, total, out=out)
        self.over = out and self._ends(eliminated=True)
        return True

    def _set_total(self, standing: Standing, total: int) -> bool:
        """Puts a player on a total, and says whether they are out on it."""
        standing.status, standing.total = "in", total
        if out := is_out(self.game.rules, total):
            standing.status, standing.gone_at = "out", len(self.lines)
        return out

    def _ends(self, eliminated: bool) -> bool:
        return len(self.playing()) < 2 or (eliminated and self.game.rules.ending == "first_out")


def _could_be_starting_total(entry: Entry) -> bool:
    """Files do not mark starting totals, so they are recognised by this and by coming first."""
    return isinstance(entry, Adjust) and entry.points > 0 and not entry.note


def _seated(game: Game, player: int) -> Standing:
    return Standing(player, game.names[player], "expected" if came_late(game, player) else "in")
