"""Places the totals, round by round, on a plot of 280 by 160."""

from msgspec import Struct

from scorer.core.game import Game, Join
from scorer.core.scoreboard import Scoreboard

WIDTH, HEIGHT, LABEL = 280, 160, 11


class Point(Struct):
    x: int
    y: int
    mark: str = ""


class Curve(Struct):
    seat: int
    name: str  # Its first letters.
    points: list[Point]
    label: Point


class Chart(Struct):
    curves: list[Curve]
    top: int
    limit_y: int


def chart(game: Game, board: Scoreboard) -> Chart:
    paths = {each.player: _path(board, each.player) for each in board.standings}
    limit = 1 if game.rules.ending == "rounds" else game.rules.limit
    top = max([limit, *(total for path in paths.values() for _, total, _ in path)])

    def height(total: int) -> int:
        return HEIGHT - total * HEIGHT // top

    curves = []
    for seat, each in enumerate(board.standings):
        points = [
            Point(number * WIDTH // board.rounds, height(total), mark)
            for number, total, mark in paths[each.player]
        ]
        curves.append(Curve(seat, each.name[:3], points, Point(points[-1].x, points[-1].y)))
    _spread([curve.label for curve in curves])
    return Chart(curves, top, height(limit))


def _path(board: Scoreboard, player: int) -> list[tuple[int, int, str]]:
    path = []
    for line in board.lines:
        if line.counted and isinstance(line.entry, Join) and line.entry.player == player:
            path.append((line.number, line.entry.total, ""))
        for each in line.scores:
            if each.player != player or each.state not in ("scored", "sat_out"):
                continue
            caught = line.outcome and line.outcome.kind != "yaniv" and line.outcome.caller == player
            path = path or [(0, 0, "")]
            path.append((line.number, each.before + each.points, "assaf" if caught else ""))
            if each.reduced:
                path.append((line.number, each.total, "reduction"))
    return path or [(0, 0, "")]


def _spread(labels: list[Point]) -> None:
    """Moves apart the labels of curves that end close together."""
    free: dict[int, int] = {}
    for label in sorted(labels, key=lambda label: label.y):
        label.y = max(label.y, free.get(label.x, 0))
        free[label.x] = label.y + LABEL
