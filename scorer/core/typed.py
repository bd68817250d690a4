"""Reads what people type: numbers, names and house rules."""

import re
import unicodedata
from collections.abc import Mapping

import msgspec

from scorer.core.game import MAX_NAME, MAX_PLAYERS, MIN_PLAYERS
from scorer.core.problems import Problem, refuse
from scorer.core.rules import ALLOWED, Rules

_NUMBER = re.compile(r"(?:\+|([-\u2212\u2013]))?\s*(\d*)(?:[.,\u066b](\d+))?")
# Control characters, and the invisible ones that pad a name or reverse the text after it.
_UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]"
)


def read_number(text: str, least: int, most: int) -> int | str:
    """The whole number typed, in any script's digits, or what is wrong with it."""
    text = tidy(text)
    if not text:
        return "blank"
    found = _NUMBER.fullmatch(text)
    if not found or not (found[2] or found[3]):
        return "not_a_number"
    if found[1]:
        return "negative"
    # "12.0" is twelve, but "1,000" is not one.
    if found[3] and (len(found[3]) > 2 or int(found[3])):
        return "decimal"
    digits = "".join(str(int(digit)) for digit in found[2]).lstrip("0")
    number = int(digits[:9] or "0")
    return number if least <= number <= most else "out_of_range"


def read_rules(typed: Mapping[str, str]) -> Rules:
    """A rule that is left out or blank takes its default."""
    values: dict[str, int | str] = {}
    problems = []
    for key, allowed in ALLOWED.items():
        text = tidy(typed.get(key, ""))
        if not text:
            continue
        number = read_number(text, 0, 9999)
        values[key] = number if isinstance(number, int) else text.lower()
        if values[key] in allowed:
            continue
        if isinstance(allowed, range):
            problems.append(Problem("rule_range", key, least=allowed[0], most=allowed[-1]))
        else:
            problems.append(Problem("rule_choice", key))
    refuse(problems)
    return msgspec.convert(values, Rules)


def tidy(text: str) -> str:
    visible = _UNPRINTABLE.sub("", " ".join(text.split()))
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def name_key(name: str) -> str:
    """Equal for names that differ only in case or Unicode form."""
    plain = "".join(char for char in name if unicodedata.category(char) != "Cf")
    # JavaScript has no casefold; going up and down folds ß and ς alike in both.
    folded = unicodedata.normalize("NFKC", plain).lower().upper().lower()
    return unicodedata.normalize("NFKC", folded).strip()


def name_problems(name: str, others: list[str], field: str) -> list[Problem]:
    if len(name) > MAX_NAME:
        return [Problem("long_name", field, name[:MAX_NAME], most=MAX_NAME)]
    if not name_key(name) or name != tidy(name):
        return [Problem("blank_name", field)]
    if any(name_key(name) == name_key(other) for other in others if len(other) <= MAX_NAME):
        return [Problem("same_name", field, name)]
    return []


def table_problems(names: dict[str, str]) -> list[Problem]:
    """What is wrong with a table's names, which are given by field."""
    if len(names) < MIN_PLAYERS:
        return [Problem("few_players", "players-1")]
    if len(names) > MAX_PLAYERS:
        return [Problem("many_players", most=MAX_PLAYERS)]
    seated = list(names.values())
    return [
        problem
        for seat, (field, name) in enumerate(names.items())
        for problem in name_problems(name, seated[:seat], field)
    ]
