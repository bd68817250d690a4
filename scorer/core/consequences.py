"""What a correction or a change of rules would do to the rest of the game."""

from msgspec import Struct

from scorer.core.scoreboard import Scoreboard


class Consequence(Struct):
    kind: str
    players: list[int] = []
    round: int = 0


def consequences(before: Scoreboard, after: Scoreboard) -> list[Consequence]:
    # Rounds keep the numbers that the reader sees now, even if one is being deleted.
    numbers = {line.id: line.number for line in before.lines}
    old, new = _events(before), _events(after)
    lost = [event for event in old if event not in new]
    events = [(f"no_{kind}", player, line) for kind, player, line in lost]
    events += [event for event in new if event not in old]
    found = [Consequence(kind, [player], numbers[line]) for kind, player, line in events]
    found.sort(key=lambda consequence: consequence.round)
    if after.over and after.winners != before.winners:
        found.append(Consequence("winners", after.winners))
    if _sat_out(after) > _sat_out(before):
        found.append(Consequence("sat_out"))
    if _struck(after) > _struck(before):
        found.append(Consequence("struck"))
    if before.over and not after.over:
        found.append(Consequence("reopened"))
    return found


def _events(board: Scoreboard) -> list[tuple[str, int, str]]:
    return [
        ("out" if each.out else "reduction", each.player, line.id)
        for line in board.lines
        for each in line.scores
        if each.out or each.reduced
    ]


def _struck(board: Scoreboard) -> int:
    return sum(line.outcome is not None and not line.counted for line in board.lines)


def _sat_out(board: Scoreboard) -> int:
    return sum(each.state == "sat_out" for line in board.lines for each in line.scores)
