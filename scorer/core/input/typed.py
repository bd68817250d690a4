"""Reads what people type: numbers, names and house rules."""

import re
import unicodedata
from collections.abc import Mapping

from msgspec.structs import replace

from scorer.core.problems import Problem, RefusedError, refuse
from scorer.core.scoring.game import MAX_NAME, MAX_PLAYERS, MAX_POINTS, MIN_PLAYERS
from scorer.core.scoring.rules import ALLOWED, STANDARD, Rules

_NUMBER = re.compile(r"(?:\+|([-\u2212\u2013]))?\s*(\d*)(?:[.,\u066b](\d+))?")
# Control characters, and the invisible ones that pad a name or reverse the text after it.
_UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]"
)
# These are invisible too, but are kept when tidying because some emoji and scripts need them.
_BLANK = re.compile(
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufffc"
    r"\U0001d159\U000e0000-\U000e0fff]"
)
# Keyboards differ in which of these they type. U+05F3 and U+05BE are Hebrew's.
_APOSTROPHE = re.compile(r"[`\xb4\u02b9\u02bb-\u02bf\u05f3\u2018-\u201b\u2032\u2035\ua78c\uff40]")
_HYPHEN = re.compile(r"[\u05be\u2010-\u2015\u2043\u2212\u2e3a\u2e3b\ufe58]")
# Latin accents, then the vowel marks of Hebrew and Arabic.
_ACCENT = re.compile(r"[\u0300-\u036f\u0591-\u05c7\u064b-\u0652]")
_DOTLESS_I = "\u0131"
_PLAIN_LETTERS = str.maketrans(f"{_DOTLESS_I}øłđ", "iold")  # Unicode cannot take these apart.
# Normalising takes quadratic time on a run of accents. No name or note comes near this length.
_LONGEST = 500


def read_number(text: str, least: int, most: int) -> int | str:
    """The whole number typed, in any script's digits, or else the name of what is wrong with it."""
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


def read_points(text: str) -> int:
    """The points of an adjustment, which may have a sign."""
    text = tidy(text)
    minus = text.startswith(("-", "\u2212", "\u2013"))
    points = read_number(f"+{text[1:]}" if minus else text, 1, MAX_POINTS)
    if isinstance(points, str):
        raise RefusedError(Problem("points", "points", most=MAX_POINTS))
    return -points if minus else points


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
    return replace(STANDARD, **values)


def tidy(text: str) -> str:
    """Trims and collapses spaces, drops unprintable characters, and composes accents."""
    visible = " ".join(_UNPRINTABLE.sub("", " ".join(text.split())).split())
    return visible if len(visible) > _LONGEST else unicodedata.normalize("NFC", visible)


def name_key(name: str) -> str:
    """Equal for two names of one person, wherever names are compared.

    It ignores case, Unicode form, invisible characters, and the kind of apostrophe or hyphen.
    """
    visible = _BLANK.sub("", name[:_LONGEST])
    return " ".join(case_key(_HYPHEN.sub("-", _APOSTROPHE.sub("'", visible))).split())


def loose_key(name: str) -> str:
    """Equal for names that may be one person's: it also ignores accents and the dot on an i."""
    letters = unicodedata.normalize("NFD", name_key(name))
    return _ACCENT.sub("", letters).translate(_PLAIN_LETTERS)


def case_key(name: str) -> str:
    """Equal for names that differ only in case or Unicode form. No game has ever seated both."""
    plain = name[:_LONGEST]
    if not plain.isprintable():
        plain = "".join(char for char in plain if unicodedata.category(char) != "Cf")
    # JavaScript has no casefold. Lower, upper, lower folds ß and ς the same way in both
    # languages. It would also put a dot on the dotless i, so that letter is kept out of it.
    parts = unicodedata.normalize("NFKC", plain).split(_DOTLESS_I)
    folded = _DOTLESS_I.join(part.lower().upper().lower() for part in parts)
    return unicodedata.normalize("NFKC", folded).strip()


def name_problems(
    name: str, others: list[str], field: str, *, stored: bool = False
) -> list[Problem]:
    """A `stored` name, from a log or a file, is checked less strictly, so old games still open."""
    key = case_key if stored else name_key
    if len(name) > MAX_NAME:
        return [Problem("long_name", field, name[:MAX_NAME], most=MAX_NAME)]
    if not key(name) or name != tidy(name):
        return [Problem("blank_name", field)]
    if any(key(name) == key(other) for other in others if len(other) <= MAX_NAME):
        return [Problem("same_name", field, name)]
    return []


def player_problems(names: dict[str, str], *, stored: bool = False) -> list[Problem]:
    """What is wrong with a game's players. `names` maps each form field to the name in it."""
    if len(names) < MIN_PLAYERS:
        return [Problem("few_players", "players-1")]
    if len(names) > MAX_PLAYERS:
        return [Problem("many_players", most=MAX_PLAYERS)]
    seated = list(names.values())
    return [
        problem
        for seat, (field, name) in enumerate(names.items())
        for problem in name_problems(name, seated[:seat], field, stored=stored)
    ]
