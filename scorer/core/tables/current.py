"""Which game a table is playing, and which it would play next."""

from msgspec import Struct

from scorer.core.tables.digest import has_begun, is_on_paper
from scorer.core.tables.evenings import TONIGHT, evenings
from scorer.core.tables.rematch import kept_names
from scorer.core.tables.table import ListedGame, Table


class NextGame(Struct):
    """What the new-game form is filled in with."""

    after: str
    names: list[str]
    rules: dict[str, int | str]


def current(games: list[ListedGame]) -> ListedGame:
    """The game that the table is playing, or played last."""
    return _latest(_without_late_paper(games))


def followed(games: list[ListedGame]) -> ListedGame:
    """The game that open pages show.

    It is the current one, unless that is an empty rematch and the last result was corrected since.
    """
    game = current(games)
    if has_begun(game.digest):
        return game
    last = next((each for each in reversed(games) if each.digest.rounds), game)
    return last if last.digest.over and last.digest.updated > game.digest.started else game


def being_played(games: list[ListedGame], now: int) -> ListedGame | None:
    """The current game, unless it is over, or is an empty rematch from an earlier evening."""
    game = current(games)
    left_empty = len(games) > 1 and not game.digest.rounds and now - game.digest.started > TONIGHT
    return None if game.digest.over or left_empty else game


def destination(table: Table, now: int) -> str:
    """Where the table's own link leads."""
    game = being_played(table.games, now)
    return game.address if game else f"{table.address}/table"


def next_game(table: Table) -> NextGame:
    """The next game follows the last that is not empty, so that an empty rematch is reused."""
    games = _without_late_paper(table.games)
    begun = [game for game in games if has_begun(game.digest)] or games
    model = ([game for game in begun if game.digest.rounds] or begun)[-1].digest
    return NextGame(begun[-1].address, kept_names(model.rematch, table.merges), usual_rules(games))


def usual_rules(games: list[ListedGame]) -> dict[str, int | str]:
    """The rules of the last game with a round, or else of the last that is not a paper game."""
    played = (game.digest.rules for game in reversed(games) if game.digest.rounds)
    in_app = (game.digest.rules for game in reversed(games) if not is_on_paper(game.digest))
    return next(played, next(in_app, {}))


def _latest(games: list[ListedGame]) -> ListedGame:
    """The last game, unless it is empty and an unfinished one of the same evening precedes it."""
    played = [game for game in evenings(games)[-1] if game.digest.rounds]
    return played[-1] if played and not played[-1].digest.over else games[-1]


def _without_late_paper(games: list[ListedGame]) -> list[ListedGame]:
    """Drops paper games added after an unfinished game, so that it stays the current one."""
    end = len(games)
    while end and is_on_paper(games[end - 1].digest):
        end -= 1
    return games[:end] if 0 < end < len(games) and not _latest(games[:end]).digest.over else games
