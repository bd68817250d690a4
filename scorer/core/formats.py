"""Format 1 is all that release 1.0 can read. A game stays in it until it uses something newer."""

from collections.abc import Iterable
from typing import Any

import msgspec

from scorer.core.changes import Add, Amend, Change, Correct, Create, Settle
from scorer.core.game import Adjust, Entry, Game, Join, Round
from scorer.core.rules import ALLOWED, STANDARD, Rules

FORMAT = 2
# Rules are only ever added at the end.
FIRST_RULES, LATER_RULES = list(ALLOWED)[:12], list(ALLOWED)[12:]
FIRST_MAX_HAND = 70


def game_format(game: Game) -> int:
    return _format([game.rules, *game.entries.values()])


def log_format(log: list[Change]) -> int:
    """What was undone counts too, since a phone reads the whole log."""
    return _format(part for change in log for part in _parts(change))


def written_rules(rules: Rules, format: int) -> dict[str, object]:
    return {key: getattr(rules, key) for key in (FIRST_RULES if format == 1 else ALLOWED)}


def as_format_1(log: list[Change]) -> list[dict[str, Any]]:
    """A log of format 1, as the JSON values that release 1.0 would send."""
    written: list[dict[str, Any]] = msgspec.to_builtins(log, str_keys=True)
    for change, fields in zip(log, written, strict=True):
        if isinstance(change, Create):
            fields["value"]["rules"] = written_rules(change.value.rules, 1)
        elif isinstance(change, Amend):
            fields.update(was=written_rules(change.was, 1), value=written_rules(change.value, 1))
    return written


def _parts(change: Change) -> list[Rules | Entry | Change | None]:
    match change:
        case Create():
            return [change.value.rules, *change.value.entries]
        case Add():
            return [change.value]
        case Correct() | Amend():
            return [change.was, change.value]
    return [change]


def _format(parts: Iterable[object]) -> int:
    return FORMAT if any(map(_is_newer, parts)) else 1


def _is_newer(part: object) -> bool:
    match part:
        case Round():
            return max(part.hands.values(), default=0) > FIRST_MAX_HAND
        case Join():
            return part.total is None
        case Rules():
            later = any(getattr(part, key) != getattr(STANDARD, key) for key in LATER_RULES)
            return later or part.ending == "open"
    return isinstance(part, Adjust | Settle)
