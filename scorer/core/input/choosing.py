"""Reads house rules and starting totals from the fields of a form, or the query of a link."""

from collections.abc import Mapping
from contextlib import suppress

import msgspec
from msgspec.structs import asdict

from scorer.core.input.typed import read_number, read_rules, tidy
from scorer.core.problems import Problem, RefusedError
from scorer.core.scoring.game import MAX_POINTS, Adjust, Entry, Game
from scorer.core.scoring.rules import (
    ALLOWED,
    PRESETS,
    STANDARD,
    Rules,
    has_limit,
    highest_total,
    next_mark,
)

# The largest starting total. Each 1,000 points take an entry, so ten players use 900 entries.
MAX_CARRIED = 90_000

Typed = Mapping[str, str]


def expand_preset(typed: Typed) -> dict[str, str]:
    """Replaces the field `preset` with a field for each of its rules.

    With JavaScript off, choosing a preset does not update the form's rule fields. The field `drawn`
    holds the rules that the form began with: only a field changed since then overrides the preset.
    """
    fields = dict(typed)
    preset, drawn = _read_preset(fields.pop("preset", "")), _read_preset(fields.pop("drawn", ""))
    if not preset or preset == drawn:
        return fields
    untouched = _as_fields(drawn) if drawn else {}
    return _as_fields(preset) | {
        key: text for key, text in fields.items() if text != untouched.get(key)
    }


def fields_from_link(query: Typed) -> dict[str, str]:
    """The fields that a link fills in. If it names any rule, all the others are standard."""
    fields = expand_preset(query)
    return _as_fields(STANDARD) | fields if fields.keys() & ALLOWED.keys() else fields


def rules_query(game: Game) -> dict[str, str]:
    """The query string of a game's rules page. It holds no key, since people share that page."""
    standard = _as_fields(STANDARD)
    chosen = {key: text for key, text in _as_fields(game.rules).items() if text != standard[key]}
    return {**chosen, "from": game.id}


def chosen_rules(typed: Typed, blank: Rules = STANDARD) -> tuple[Rules, list[Problem]]:
    """A blank or wrong rule is taken from `blank`, and is a problem only if it applies."""
    fields, fallback = expand_preset(typed), _as_fields(blank)
    # A number typed beside the usual choices wins over them.
    texts = {
        key: tidy(fields.get(f"{key}_other", "")) or tidy(fields.get(key, "")) or fallback[key]
        for key in ALLOWED
    }
    try:
        return read_rules(texts), []
    except RefusedError as error:
        rules = read_rules(texts | {each.field: fallback[each.field] for each in error.problems})
        return rules, [each for each in error.problems if applies(rules, each.field)]


def shown_rules(typed: Typed, current: Rules, blank: Rules) -> Rules:
    """The rules that a form shows: `current`, with whatever has been typed over them."""
    return chosen_rules(_as_fields(current) | dict(typed), blank)[0]


def applies(rules: Rules, key: str) -> bool:
    """Whether a rule makes any difference, given the others."""
    if key in ("limit", "out_when"):
        return has_limit(rules)
    if key == "round_count":
        return rules.ending == "rounds"
    return key != "reduction_at" or rules.reduction != "none"


def marks(rules: Rules, reduction_at: str) -> list[int]:
    """The marks: totals, such as 50 and 100, that are reduced if hit exactly. At most 21."""
    halving = msgspec.structs.replace(rules, reduction="halve", reduction_at=reduction_at)
    found: list[int] = []
    while len(found) <= 20 and (mark := next_mark(halving, found[-1] if found else 0)):
        found.append(mark)
    return found


def preset_of(rules: Rules) -> str:
    return next((key for key, preset in PRESETS.items() if preset == rules), "")


def starting_totals(
    typed: Typed, rows: Mapping[int, str], rules: Rules
) -> tuple[list[Entry], list[Problem]]:
    """The adjustments that give these totals. `rows` has each row's name, even a blank one."""
    most = highest_total(rules) if has_limit(rules) else MAX_CARRIED
    seated = [row for row, name in rows.items() if name]
    entries: list[Entry] = []
    problems = []
    for row, name in rows.items():
        total = read_number(tidy(typed.get(f"total-{row}", "")) or "0", 0, most)
        if total and not name:
            problems.append(Problem("blank_name", f"players-{row}"))
        elif isinstance(total, str):
            problems.append(Problem("total", f"total-{row}", name, most=most))
        else:
            parts = (min(left, MAX_POINTS) for left in range(total, 0, -MAX_POINTS))
            entries += [Adjust(seated.index(row), points) for points in parts]
    return entries, problems


def _read_preset(text: str) -> Rules | None:
    """Reads a preset's key, or rules written as JSON."""
    with suppress(msgspec.DecodeError):
        return PRESETS.get(text) or msgspec.json.decode(text, type=Rules)
    return None


def _as_fields(rules: Rules) -> dict[str, str]:
    return {key: str(value) for key, value in asdict(rules).items()}
