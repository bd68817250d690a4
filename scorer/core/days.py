"""Turns times into days. A day is written YYYY-MM-DD, and a time zone by its IANA name."""

from datetime import UTC, date, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from scorer.core.scoring.game import Game

DAY = 24 * 3600


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}


def known_zone(name: str) -> str:
    """As it is properly spelt, or empty if there is no such zone."""
    return name and _zones().get(name.lower(), "")


def is_day(text: str) -> bool:
    """Whether a game can have this date."""
    try:
        return date.fromisoformat(text).isoformat() == text and "1970" <= text < "3000"
    except ValueError:
        return False


def day_at(time: int, zone: str) -> str:
    """An empty or unknown zone means UTC."""
    return datetime.fromtimestamp(time + _offset(time, zone), UTC).date().isoformat()


def latest_day(now: int, zone: str) -> str:
    """Today. With no zone, today in the first place on Earth to reach it."""
    return day_at(now, zone or "Pacific/Kiritimati")


def noon(day: str, zone: str = "") -> int:
    in_utc = (date.fromisoformat(day) - date(1970, 1, 1)).days * DAY + DAY // 2
    return in_utc - _offset(in_utc, zone)


def day_of(game: Game) -> str:
    """The day that every page and file gives this game."""
    return game.day or day_at(game.started, game.zone)


def _offset(time: int, zone: str) -> int:
    offset = (name := known_zone(zone)) and datetime.fromtimestamp(time, ZoneInfo(name)).utcoffset()
    return int(offset.total_seconds()) if offset else 0
