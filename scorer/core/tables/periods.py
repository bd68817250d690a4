"""The standings over a period: all time, a year, or the latest evening."""

import re

from msgspec import Struct
from msgspec.structs import asdict

from scorer.core.days import day_at
from scorer.core.tables.digest import counts
from scorer.core.tables.evenings import TONIGHT, evenings
from scorer.core.tables.people import People
from scorer.core.tables.records import (
    Highlights,
    Record,
    distinct_games,
    games_to_rank,
    player_records,
    ranked,
)
from scorer.core.tables.table import ListedGame, zone_of


class Query(Struct, frozen=True):
    """What the reader asked of a page."""

    period: str = ""
    by: str = ""  # "rate" sorts the standings by win rate.
    page: int = 1
    language: str = "en"  # It decides the alphabetical order.


class Period(Struct):
    period: str  # "all", a year, or "tonight", which is the latest evening.
    periods: list[str]  # The choices to offer. No two of them hold the same games.
    tonight: bool  # Whether the latest evening may still be going on.
    past_year: int  # The year, if the period holds exactly the games of a past year. Else 0.
    played: int  # How many games count in it.
    until: str  # The day of its last game, or the evening's date for "tonight".


class Season(Period):
    """The standings over a period."""

    by: str  # "wins" or "rate".
    records: list[Record]  # In that order.
    players: int  # More than there are records, if the limit on names cut the list.
    games_to_rank: int  # By win rate: a quarter of the most that anyone has played.
    champions: list[str]  # Of a past year, always by wins.
    highlights: Highlights


def season(games: list[ListedGame], person: People, query: Query, now: int) -> Season:
    period, chosen = choose_period(games, query.period, now)
    records, highlights = player_records((game.digest for game in chosen), person)
    by = "rate" if query.by == "rate" else "wins"
    by_wins = ranked(records, "wins", query.language) if period.past_year else []
    return Season(
        **asdict(period),
        by=by,
        records=ranked(records, by, query.language),
        players=len(records),
        games_to_rank=games_to_rank(records),
        champions=[record.name for record in by_wins if record.rank == 1],
        highlights=highlights,
    )


def choose_period(
    games: list[ListedGame], period: str, now: int
) -> tuple[Period, list[ListedGame]]:
    """The period that was asked for, or else all time, and its games that count."""
    periods = _periods(distinct_games(games))
    today = day_at(now, zone_of(games))
    period = today[:4] if period == "year" else period
    if period not in periods and not re.fullmatch("[0-9]{4}", period):
        period = "all"
    chosen = periods.get(period, [])

    def names_for(played: list[ListedGame]) -> list[str]:
        """The periods that hold exactly these games. Only the first and widest is offered."""
        return [name for name, its in periods.items() if its == played]

    same = names_for(chosen)
    year = next((int(name) for name in same if name.isdigit()), 0)
    return Period(
        period=same[0] if same else period,
        periods=[name for name, its in periods.items() if name == names_for(its)[0]],
        tonight=any(now - game.digest.started <= TONIGHT for game in periods["all"][-1:]),
        past_year=year if year < int(today[:4]) else 0,
        played=len(chosen),
        until=chosen[0 if same == ["tonight"] else -1].digest.day if chosen else today,
    ), chosen


def _periods(games: list[ListedGame]) -> dict[str, list[ListedGame]]:
    """Each period's games, widest period first. An evening counts in the year that it began in."""
    found: dict[str, list[ListedGame]] = {"all": []}
    latest = {}
    for evening in evenings(games):
        if played := [game for game in evening if counts(game.digest)]:
            found["all"] += played
            found.setdefault(evening[0].digest.day[:4], []).extend(played)
            latest = {"tonight": played}
    return found | latest
