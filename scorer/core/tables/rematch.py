"""The game that follows another: who sits where, and under which key."""

import msgspec
from msgspec.structs import replace

from scorer.core.keys import url_safe
from scorer.core.log.changes import Setup
from scorer.core.scoring.game import Game, came_late, clockwise
from scorer.core.scoring.rules import PRESETS, Rules, unusual
from scorer.core.scoring.scoreboard import Scoreboard
from scorer.core.tables.people import Merge, people


def rematch_names(game: Game, board: Scoreboard) -> list[str]:
    """The players who did not leave, moved round one seat so that the next player starts."""
    first = next((player for player in game.seats if not came_late(game, player)), game.seats[0])
    seats = [*clockwise(game.seats, first)[1:], first]
    stayed = [each.player for each in board.standings if each.status != "left"] + board.too_late
    return [game.names[player] for player in seats if player in stayed or len(stayed) < 2]


def kept_names(names: list[str], merges: list[Merge]) -> list[str]:
    """Each under the spelling that a merge kept, unless that would seat one person twice."""
    found = list(map(people(merges), names))
    return [
        person[1] if found.count(person) == 1 else name
        for name, person in zip(names, found, strict=True)
    ]


def rematch_key(key: str, setup: Setup, *, instead: bool = False) -> str:
    """The key of the game that follows `key`. It is a hash, so offline phones get the same one.

    If that key is taken, pass it back with `instead` to get the next one to try.

    The hash is FNV-1a, since plain HTTP has no crypto.subtle. It need not be one-way: all the
    scoring keys of a table give the same access, and the result is as hard to guess as `key`.
    """
    totals = [
        f"{entry.get('player')}:{entry.get('points')}"
        for entry in msgspec.to_builtins(setup.entries)
    ]
    lines = ["instead" if instead else "0", *setup.players, "", *_spelt(setup.rules), *totals, key]
    state = 0x6C62272E07BB014262B821756295C58D
    for byte in "\n".join(lines).encode():
        state = (state ^ byte) * (2**88 + 0x13B) % 2**128
    return url_safe(state.to_bytes(16, "big"))


def _spelt(rules: Rules) -> list[str]:
    """A key must never change, and Dhumbal's does not mention jokers unless it has them."""
    chosen = unusual(rules)
    if replace(rules, jokers="no") == PRESETS["dhumbal"] and not chosen.pop("jokers", ""):
        chosen["jokers"] = "yes"
    return [f"{rule}={value}" for rule, value in sorted(chosen.items())]
