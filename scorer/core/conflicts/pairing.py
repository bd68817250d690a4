"""Finds which lines of two sheets are the same round, though either may have gaps and typos.

Each possible pair gets points for how alike its hands are, and for how close in time the two were
saved. Ten points make a pair about three times as likely. A pair needs more than 0.
"""

from collections import defaultdict
from itertools import pairwise, product
from typing import NamedTuple

from scorer.core.scoring.game import Entry, Join, Round, clockwise, players_of
from scorer.core.scoring.scoreboard import Line

SAME_TIME_POINTS = 30  # A point is lost for every two seconds apart...
FAR_APART_POINTS = -60  # ...down to this.
WRONG_CLOCK_COST = 45  # The cost of supposing that the clocks differ...
NO_CLOCK_COST = 25  # ...or that they tell nothing, as when rounds are copied from paper.
SHORTEST_ROUND = 45  # In seconds.
OFFSETS = 6  # How many differences between the clocks to try.
MAX_TRIED = 10_000  # With more possible pairs than this, times would take too long to weigh.

Times = dict[str, int]  # When each line was saved, if that is known.


class Pair(NamedTuple):
    points: int
    saved: Line
    mine: Line


def paired(
    saved: list[Line], mine: list[Line], times: Times, expected: int
) -> tuple[list[Pair], int]:
    """The pairs, and the seconds that my clock is behind: `expected`, unless others fit better."""
    times = times | dict.fromkeys(_bunched(saved, times) + _bunched(mine, times), 0)
    by_id = {line.id: line for line in mine}
    pairs = [Pair(0, line, by_id[line.id]) for line in saved if line.id in by_id]
    shared = {pair.saved.id for pair in pairs}
    left, right = _stretches(saved, shared), _stretches(mine, shared)
    grids = [
        [[Pair(_likeness(a, b), a, b) for b in right[after]] for a in left[after]] for after in left
    ]
    in_order, offset = _best_clock(grids, times, expected)
    # A round that was missed may have been typed in later, out of order.
    strays = [[line for line in side if line.id not in shared] for side in (saved, mine)]
    identical = [
        _timed(Pair(_likeness(a, b), a, b), times, offset)
        for a, b in product(*strays)
        if _same(a.entry, b.entry)
    ]
    taken: set[str] = set()
    for pair in sorted(in_order + identical, key=lambda pair: -pair.points):
        if pair.points > 0 and not {pair.saved.id, pair.mine.id} & taken:
            taken |= {pair.saved.id, pair.mine.id}
            pairs.append(pair)
    return pairs, expected if offset is None else offset


def _bunched(lines: list[Line], times: Times) -> list[str]:
    """Rounds saved within seconds of each other were not saved when they were played."""
    rounds = [line.id for line in lines if line.outcome]
    return [
        line_id
        for a, b in pairwise(rounds)
        if abs(times.get(a, 0) - times.get(b, 0)) < SHORTEST_ROUND
        for line_id in (a, b)
    ]


def _stretches(lines: list[Line], shared: set[str]) -> dict[str, list[Line]]:
    """The lines that only this sheet has, grouped by the shared line that they follow."""
    stretches, after = defaultdict(list), ""
    for line in lines:
        if line.id in shared:
            after = line.id
        else:
            stretches[after].append(line)
    return stretches


def _best_clock(
    grids: list[list[list[Pair]]], times: Times, expected: int
) -> tuple[list[Pair], int | None]:
    """Aligns the sheets under each guess about the clocks, and keeps the best."""
    cells = [pair for grid in grids for row in grid for pair in row]
    if len(cells) > MAX_TRIED:
        return [pair for grid in grids for pair in _aligned(grid)], None
    likeliest = sorted(cells, key=lambda pair: -pair.points)
    gaps = [gap for pair in likeliest if (gap := _gap(pair, times)) is not None][:OFFSETS]
    guesses = [(expected, 0), *((gap, WRONG_CLOCK_COST) for gap in gaps), (None, NO_CLOCK_COST)]
    results = []
    for offset, cost in guesses:
        timed = [[[_timed(pair, times, offset) for pair in row] for row in grid] for grid in grids]
        pairs = [pair for grid in timed for pair in _aligned(grid)]
        results.append((sum(pair.points for pair in pairs) - cost, pairs, offset))
    return max(results, key=lambda result: result[0])[1:]


def _gap(pair: Pair, times: Times) -> int | None:
    """The seconds from my round to the saved one, if both are rounds and say when they were."""
    a, b = times.get(pair.saved.id), times.get(pair.mine.id)
    return a - b if a and b and pair.saved.outcome and pair.mine.outcome else None


def _timed(pair: Pair, times: Times, offset: int | None) -> Pair:
    if offset is None or (gap := _gap(pair, times)) is None:
        return pair
    closeness = max(SAME_TIME_POINTS - abs(gap - offset) // 2, FAR_APART_POINTS)
    return Pair(pair.points + closeness, pair.saved, pair.mine)


def _aligned(grid: list[list[Pair]]) -> list[Pair]:
    """The pairs that keep both orders and have the most points; the earliest, if several do."""
    width = len(grid[0])
    best = [[0] * (width + 1) for _ in range(len(grid) + 1)]  # The most points from there on.
    for i in reversed(range(len(grid))):
        for j in reversed(range(width)):
            best[i][j] = max(best[i + 1][j + 1] + grid[i][j].points, best[i + 1][j], best[i][j + 1])
    pairs, i, j = [], 0, 0
    while best[i][j]:
        if grid[i][j].points > 0 and best[i][j] == best[i + 1][j + 1] + grid[i][j].points:
            pairs.append(grid[i][j])
            i, j = i + 1, j + 1
        elif best[i][j] == best[i + 1][j]:
            i += 1
        else:
            j += 1
    return pairs


def _same(a: Entry, b: Entry) -> bool:
    """Two joins of one newcomer are the same entry, even if their totals differ."""
    if isinstance(a, Join) and isinstance(b, Join) and a.name and b.name:
        return a.player == b.player
    return a == b


def _likeness(saved: Line, mine: Line) -> int:
    a, b = saved.entry, mine.entry
    if not (isinstance(a, Round) and isinstance(b, Round)):
        # Few points, since one phone may have noted a join a round later than the other.
        return _same(a, b) + ((a.kind, players_of(a)) == (b.kind, players_of(b)))
    shown = a.hands.keys() & b.hands.keys()
    wrong = sum(a.hands[player] != b.hands[player] for player in shown)
    if wrong > 1 and _is_one_mistake(saved, a, b):
        wrong = 1
    for_hands = 30 * (len(shown) - wrong) - 15 * min(wrong, 2)
    # A call is one of a few low numbers, so it is often the same by chance, and counts for less.
    return for_hands + (-10 if a.caller == b.caller else -45)


def _is_one_mistake(line: Line, a: Round, b: Round) -> bool:
    """Whether the hands went to the wrong names, or a missed tap on Next made 2 and 3 into 23."""
    if sorted(a.hands.values()) == sorted(b.hands.values()):
        return True
    seats = clockwise([score.player for score in line.scores], a.caller)
    digits = ["".join(str(each.hands.get(player, "")) for player in seats) for each in (a, b)]
    return a.caller == b.caller and max(digits).startswith(min(digits))
