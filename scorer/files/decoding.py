"""From a file's bytes to JSON values, whatever an editor or a mail program did to it."""

import json
from collections import Counter

import charset_normalizer

from scorer.core.problems import Problem

UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be"]


class FileError(Exception):
    """Why a file is refused, and where in it. `templates/import.html` has the words."""

    def __init__(self, problem: Problem, **place: int) -> None:
        self.problem = problem
        self.place = place


def decode(data: bytes) -> object:
    text = _text(data).lstrip("\ufeff").rstrip("\x00\x1a \t\r\n")
    if not text:
        raise FileError(Problem("empty"))
    if not text.lstrip().startswith(("{", "[")):
        raise FileError(Problem("not_a_game"))
    try:
        # Numbers stay text, to be read like typed ones: 12, "12" and 12.0 are then alike.
        return json.loads(
            text, parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=_object
        )
    except json.JSONDecodeError as error:
        cut = error.pos >= len(text) or not text.endswith(("}", "]"))
        problem = Problem("truncated" if cut else "damaged")
        raise FileError(problem, line=error.lineno, column=error.colno) from error
    except RecursionError as error:
        raise FileError(Problem("nested")) from error


def _text(data: bytes) -> str:
    # UTF-8 with one stray byte passes for Windows-1252, in which all its accents would be garbled.
    known = [*UNICODE, "cp1252"] if data.decode(errors="ignore").isascii() else UNICODE
    # Odd names are no sign of a wrong encoding, hence the threshold.
    match = charset_normalizer.from_bytes(data, cp_isolation=known, threshold=0.9).best()
    return data.decode(match.encoding if match else "utf_8", errors="replace")


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """JSON keeps the last of two equal keys, which would drop a hand without a word."""
    found = dict(pairs)
    if len(found) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise FileError(Problem("twice", name=quoted(key)))
    return found


def quoted(value: object) -> str:
    """Enough of a value to find it in the file."""
    if isinstance(value, list | dict):
        return "[…]" if isinstance(value, list) else "{…}"
    text = value if isinstance(value, str) else json.dumps(value)
    return text[:40].encode(errors="replace").decode()
