"""From a file's bytes to JSON values, whatever an editor or a mail program did to it."""

import json
from collections import Counter

from scorer.core.problems import Problem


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
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding == "utf-8" and error.reason != "unexpected end of data":
            return data.decode("cp1252", errors="replace")
        return data.decode(encoding, errors="replace")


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
