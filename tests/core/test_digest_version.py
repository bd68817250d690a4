"""Stored digests and files are only rewritten when `DIGEST_VERSION` changes, so tie it to them."""

import hashlib
import random
import re
from pathlib import Path

import msgspec

from scorer.core.scoring.game import Adjust, Game, Join, Leave, Round, Stop
from scorer.core.scoring.rules import ALLOWED, PRESETS, Rules
from scorer.core.tables.digest import DIGEST_VERSION, digest
from scorer.files.game_file import game_file

# A line for each version. Never change that of a version that has been released.
FINGERPRINTS = {
    2: "ca06015af72d0f93",
}


def random_game(number):
    """Not from `tests.support`, where a new kind of random game would change the fingerprint."""
    dice = random.Random(number)

    def pick(choices):  # Only `random()` is promised to stay the same in every Python.
        return choices[int(dice.random() * len(choices))]

    def entry():
        player, hands = pick(seats), {each: pick(range(30)) for each in seats}
        played = Round(player, hands | {player: pick(range(8))}, dice.random() < 0.05)
        rare = [Adjust(player, 25), Adjust(player, -9, "fine"), Join(player, 20), Leave(player)]
        return pick([played] * 25 + rare + [Join(player)])

    seats = list(range(pick([2, 3, 4, 6])))
    rules = Rules(**{key: pick(sorted(ALLOWED[key])) for key in ALLOWED if dice.random() < 0.4})
    rules = pick([rules] * 12 + [PRESETS[name] for name in sorted(PRESETS)])
    entries = [Adjust(0, 40)] * pick([0, 0, 1]) + [entry() for _ in range(pick([0, 3, 12, 30]))]
    entries += pick([[], [Stop()], [Stop(result=False)]])
    names, by_id = {seat: f"P{seat}" for seat in seats}, dict(enumerate(entries))
    return Game(
        f"game-{number}",
        1_700_000_000 + number * 50_000,
        rules,
        names,
        seats,
        {str(place): each for place, each in by_id.items()},
        zone=pick(["", "Asia/Tokyo", "America/Phoenix"]),
        day=pick(["", "", "2023-11-01"]),
    )


def test_the_version_changes_whenever_scoring_a_digest_or_a_file_does():
    cached = [(digest(game), game_file(game)) for game in map(random_game, range(400))]
    fingerprint = hashlib.sha256(msgspec.json.encode(cached)).hexdigest()[:16]
    assert FINGERPRINTS.get(DIGEST_VERSION) == fingerprint, (
        f"Raise DIGEST_VERSION and its twin, and record {fingerprint} for the new version."
    )


def test_the_phone_has_the_same_version():
    twin = Path(__file__).parents[2] / "static/js/core/tables/digest.js"
    assert re.findall(r"DIGEST_VERSION = (\d+)", twin.read_text()) == [str(DIGEST_VERSION)]
