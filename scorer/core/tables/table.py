"""A table: the games of one group, behind one pair of links."""

from msgspec import Struct

from scorer.core.tables.alphabet import alphabetical
from scorer.core.tables.digest import DIGEST_VERSION, Digest, counts
from scorer.core.tables.people import Merge, People, people

MAX_GAMES = 5000
MAX_TABLE_NAME = 40
MAX_MERGES = 200
MAX_NAMES = 500  # The most that a page lists. Games with more are still stored and counted.


class ListedGame(Struct):
    address: str
    digest: Digest
    copy: bool = False  # Made on purpose, from the file of a game that exists elsewhere.
    changes: int = 0  # The length of its log, which tells which of two digests is newer.


class Table(Struct):
    id: str  # Not a secret: watchers can read it.
    name: str = ""
    merges: list[Merge] = []
    stamp: int = 0  # A version number, which rises when the table changes.
    address: str = ""  # The usual one, which is its first game's. A watcher gets `watch` here too.
    watch: str = ""
    games: list[ListedGame] = []  # Oldest first.
    deleted: list[str] = []  # The addresses of its deleted and moved games.
    digest_version: int = DIGEST_VERSION  # Tells a phone whether its stored copy is out of date.
    declined: list[Merge] = []  # Similar names that someone has said are two people.


def zone_of(games: list[ListedGame]) -> str:
    """A table's time zone. Each game's log holds it, so a game keeps its day wherever it goes."""
    return next((game.digest.zone for game in reversed(games) if game.digest.zone), "")


def people_at(table: Table) -> People:
    """Who each name is at this table, under the name that they have most often played with."""
    games = (game.digest for game in table.games if counts(game.digest))
    return people(table.merges, [each.name for game in games for each in game.players])


def title_names(game: Digest) -> list[str]:
    """What an unnamed table is called. They are sorted, because the seats turn at each rematch."""
    return sorted((each.name for each in game.players), key=alphabetical)
