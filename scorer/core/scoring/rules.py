"""House rules, and what they do to a total."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct, convert, inspect
from msgspec.structs import asdict


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    limit: Annotated[int, Meta(ge=20, le=1000)] = 100
    call_at: Annotated[int, Meta(ge=1, le=15)] = 5
    ending: Literal["last_standing", "first_out", "rounds", "open"] = "last_standing"
    round_count: Annotated[int, Meta(ge=1, le=100)] = 10
    reduction: Literal["none", "halve", "minus_50"] = "none"
    reduction_at: Literal["50_and_100", "every_50", "every_100"] = "50_and_100"
    out_when: Literal["reach", "exceed"] = "reach"
    penalty: Annotated[int, Meta(ge=0, le=100)] = 30
    penalty_kind: Literal["plus_hand", "flat"] = "plus_hand"
    assaf_zero: Literal["lowest", "all", "none"] = "lowest"
    starter: Literal["winner", "next_seat"] = "winner"
    hand_size: Literal[5, 7] = 5
    courts: Literal["ten", "ranked"] = "ten"
    tie: Literal["assaf", "safe"] = "assaf"
    jokers: Literal["yes", "no"] = "yes"
    slapdown: Literal["no", "yes"] = "no"


def _allowed(kind: inspect.Type) -> range | tuple[object, ...]:
    if isinstance(kind, inspect.IntType):
        return range(kind.ge or 0, (kind.le or 0) + 1)
    assert isinstance(kind, inspect.LiteralType)
    return kind.values


_INFO = inspect.type_info(Rules)
assert isinstance(_INFO, inspect.StructType)

ALLOWED = {field.name: _allowed(field.type) for field in _INFO.fields}
STANDARD = Rules()
PRESETS = {
    "to_100": STANDARD,
    "to_200": Rules(
        limit=200, call_at=7, out_when="exceed", reduction="halve", reduction_at="every_100"
    ),
    "dhumbal": Rules(courts="ranked", penalty=20, jokers="no"),
    "quick": Rules(ending="rounds", round_count=5),
}
MAX_TOTAL = 20_000  # More than the longest game of fixed rounds can reach.


def completed(rules: Mapping[str, int | str]) -> Rules:
    """Fills in the rules that `unusual` left out."""
    return convert(rules, Rules)


def unusual(rules: Rules) -> dict[str, int | str]:
    """The rules that differ from the defaults."""
    return {key: value for key, value in asdict(rules).items() if value != getattr(STANDARD, key)}


def has_limit(rules: Rules) -> bool:
    return rules.ending not in ("rounds", "open")


def highest_hand(rules: Rules) -> int:
    return (13 if rules.courts == "ranked" else 10) * rules.hand_size


def highest_total(rules: Rules) -> int:
    """The most that a player can have and still be in."""
    if not has_limit(rules):
        return MAX_TOTAL
    return rules.limit if rules.out_when == "exceed" else rules.limit - 1


def is_out(rules: Rules, total: int) -> bool:
    return has_limit(rules) and total > highest_total(rules)


def next_mark(rules: Rules, total: int) -> int | None:
    """The first total above this one that earns a reduction."""
    step = 100 if rules.reduction_at == "every_100" else 50
    mark = (total // step + 1) * step
    if rules.reduction == "none" or (rules.reduction_at == "50_and_100" and mark > 100):
        return None
    return mark if not has_limit(rules) or mark <= rules.limit else None


def add_points(rules: Rules, total: int, points: int) -> int:
    """The new total. Only landing on a mark reduces it: staying on one does not."""
    landed = total + points
    if points == 0 or next_mark(rules, landed - 1) != landed:
        return landed
    return landed // 2 if rules.reduction == "halve" else landed - 50
