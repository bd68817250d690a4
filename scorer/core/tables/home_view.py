"""What the home page shows of a table, the same on the server and the phone."""

from collections.abc import Collection

from msgspec import Struct

from scorer.core.tables.current import NextGame, being_played, next_game
from scorer.core.tables.digest import has_begun
from scorer.core.tables.table import ListedGame, Table

LATEST = 3
TABLES_A_PAGE = 20


class HomeTable(Struct):
    address: str
    scoring: bool  # False for a table that is only watched.
    name: str
    playing: ListedGame | None
    next: NextGame
    games: list[ListedGame]  # The one being played, any others in progress, then the latest.


def home_table(table: Table, hidden: Collection[str], now: int) -> HomeTable:
    """`hidden` has the addresses of the games that this browser took off its list."""
    playing = being_played(table.games, now)
    if playing and playing.address in hidden:
        playing = None
    others = [game for game in table.games[::-1] if game.address not in hidden and game != playing]
    # A rematch that nobody played is listed only if the table has no other game.
    begun = [game for game in others if has_begun(game.digest)]
    first = [playing] if playing else []
    games = [*first, *sorted(begun, key=lambda game: game.digest.over)] or others
    scoring = table.address.startswith("/game/")
    return HomeTable(table.address, scoring, table.name, playing, next_game(table), games[:LATEST])
