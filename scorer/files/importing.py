"""Reads a game file into the change that creates its game."""

import re
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import lru_cache

from msgspec import UNSET

from scorer.core.days import is_day, known_zone, latest_day
from scorer.core.input.typed import (
    case_key,
    name_key,
    player_problems,
    read_number,
    read_points,
    read_rules,
    tidy,
)
from scorer.core.log.changes import ID, Create, Setup
from scorer.core.log.checks import GAME_FULL, adjustment_problems, is_playable
from scorer.core.problems import Problem, RefusedError, refuse
from scorer.core.scoring.game import (
    MAX_ENTRIES,
    MAX_HAND,
    MAX_PLAYERS,
    Adjust,
    Entry,
    Join,
    Leave,
    Round,
    Stop,
    Turn,
    fits,
)
from scorer.core.scoring.rules import ALLOWED, MAX_TOTAL, Rules
from scorer.files.decoding import FileError, Members, quoted, value
from scorer.files.game_file import FORMAT, VERSION
from scorer.files.upgrade import known_keys, saved_setup

MAX_BYTES = 32 * 1024 * 1024

Object = dict[str, object]


def read_game(found: Members) -> Create:
    version = check_format(found, FORMAT)
    found = known_keys(found, version)
    file = {key: value(found, key) for key in ("id", "started", "players", "entries", "turn")}
    written_rules = _object(value(found, "rules", {}), "rules")
    rules = _rules(written_rules)
    players = [tidy(_text(name, "players")) for name in _list(file, "players")[: MAX_PLAYERS + 1]]
    refuse(player_problems({str(seat): name for seat, name in enumerate(players)}, stored=True))
    entries = []
    for number, entry in enumerate(_list(file, "entries")[: MAX_ENTRIES + 2], 1):
        with error_at(entry=number):
            entries.append(_entry(entry, players))
    if not fits(entries):
        raise RefusedError(GAME_FULL)
    given = file["id"]
    game_id = given if isinstance(given, str) and re.match(ID, given) else secrets.token_urlsafe(12)
    turn = UNSET if file["turn"] is None else _turn(_object(file["turn"], "turn"), players)
    zone = _zone(value(found, "zone")) or UNSET
    started, day = _started(file["started"]), _typed_day(found) or UNSET
    setup = Setup(rules, players, started, entries, turn, zone, day)
    return Create(saved_setup(setup, version, written_rules), id=game_id)


def _zone(written: object) -> str:
    """To ignore a misspelt zone could change the game's day."""
    zone = known_zone(tidy(quoted(written)))
    if written and not zone:
        raise RefusedError(Problem("bad_zone", name=quoted(written)))
    return zone


def _typed_day(file: Members) -> str:
    """The game's day, if it does not follow from a time. A `started` with no time is such a day."""
    typed = flag(value(file, "day_typed"), "day_typed")
    day = quoted(value(file, "day" if typed else "started"))
    if typed and not is_day(day):
        raise RefusedError(Problem("bad_key", name="day"))
    return day if is_day(day) and day <= latest_day(int(time.time()), "") else ""


def check_format(file: Members, name: str) -> int:
    """Returns the file's version."""
    if value(file, "format") != name:
        raise RefusedError(Problem("not_a_game"))
    version = read_number(quoted(value(file, "version")), 0, VERSION)
    if version == "out_of_range":
        raise RefusedError(Problem("newer"))
    if isinstance(version, str) or not version:
        raise RefusedError(Problem("bad_key", name="version"))
    return version


def flag(written: object, key: str, *, default: bool = False) -> bool:
    if not isinstance(written, bool | None):
        raise RefusedError(Problem("not_a_flag", name=key))
    return default if written is None else written


@contextmanager
def error_at(**where: int) -> Iterator[None]:
    """Adds a position in the file, such as `entry=3`, to any refusal raised in the block."""
    try:
        yield
    except RefusedError as error:
        raise FileError(error.problems[0], **where) from error
    except FileError as error:
        error.place |= where
        raise


def _rules(written: Object) -> Rules:
    refuse([Problem("unknown_rule", name=quoted(key)) for key in written if key not in ALLOWED][:1])
    # In a form a blank means the default; in a file it means that a value was lost.
    typed = {key: _text(chosen, key) for key, chosen in written.items()}
    refuse([Problem("bad_key", name=key) for key, text in typed.items() if not text.strip()])
    return read_rules(typed)


def _entry(entry: object, players: list[str]) -> Entry:
    if not isinstance(entry, dict):
        raise RefusedError(Problem("not_an_entry"))
    match [key for key in ("caller", "join", "leave", "adjust", "stop") if key in entry]:
        case ["caller"]:
            return _round(entry, players)
        case ["adjust"]:
            return _adjustment(entry, players)
        case ["join"] if entry.get("total") is None:
            return Join(_player(entry["join"], players))
        case ["join"]:
            player = _player(entry["join"], players)
            total = read_number(quoted(entry.get("total")), 0, MAX_TOTAL)
            if isinstance(total, str):
                raise RefusedError(Problem("total", name=players[player], most=MAX_TOTAL))
            return Join(player, total)
        case ["leave"]:
            return Leave(_player(entry["leave"], players))
        case ["stop"] if flag(entry["stop"], "stop"):
            return Stop(flag(entry.get("result"), "result", default=True))
    raise RefusedError(Problem("not_an_entry"))


def _round(entry: Object, players: list[str]) -> Round:
    hands: dict[int, int] = {}
    for name, written in _object(entry.get("hands"), "hands").items():
        player = _player(name, players)
        if player in hands:
            raise RefusedError(Problem("twice", name=players[player]))
        hand = _hand("" if written is None else quoted(written))
        if isinstance(hand, str):
            raise RefusedError(Problem(f"hand_{hand}", name=players[player], most=MAX_HAND))
        hands[player] = hand
    false_call = flag(entry.get("false_call"), "false_call")
    played = Round(_player(entry["caller"], players), hands, false_call)
    if played.caller not in hands:
        raise RefusedError(Problem("hand_blank", name=players[played.caller]))
    if not is_playable(played):
        raise RefusedError(Problem("one_hand"))
    return played


def _adjustment(entry: Object, players: list[str]) -> Adjust:
    player = _player(entry["adjust"], players)
    note = "" if entry.get("note") is None else _text(entry["note"], "note")
    adjust = Adjust(player, read_points(quoted(entry.get("points"))), tidy(note))
    refuse(adjustment_problems(adjust))
    return adjust


def _turn(written: Object, players: list[str]) -> Turn:
    number = read_number(quoted(written.get("round")), 1, MAX_ENTRIES)
    if isinstance(number, str):
        raise RefusedError(Problem("bad_key", name="turn"))
    return number, _player(written.get("player"), players)


@lru_cache  # A large file holds the same few numbers a million times.
def _hand(text: str) -> int | str:
    return read_number(text, 0, MAX_HAND)


def _player(name: object, players: list[str]) -> int:
    if name in players:
        return players.index(name)
    written = tidy(name[:200]) if isinstance(name, str) else None
    for key in case_key, name_key:  # The stricter first: an old game may seat one name twice.
        keys = [key(known) for known in players]
        if written and key(written) in keys:
            return keys.index(key(written))
    raise RefusedError(Problem("stranger", name=quoted(name)))


def _started(written: object) -> int:
    """A time with no zone is in UTC, so that a file means the same on every server."""
    now = int(time.time())
    if written is None:
        return now
    with suppress(ValueError):
        date = datetime.fromisoformat(quoted(written))
        started = int(date.replace(tzinfo=date.tzinfo or UTC).timestamp())
        if started >= 0:
            return min(started, now)  # The phone that saved it may have had a wrong date.
    raise RefusedError(Problem("bad_date", name=quoted(written)))


def _text(written: object, key: str) -> str:
    if not isinstance(written, str):
        raise RefusedError(Problem("bad_key", name=key))
    return written[:200]


def _list(file: Object, key: str) -> list[object]:
    if not isinstance(written := file.get(key), list):
        raise RefusedError(Problem("bad_key", name=key))
    return written


def _object(written: object, key: str) -> Object:
    if not isinstance(written, dict):
        raise RefusedError(Problem("bad_key", name=key))
    return written
