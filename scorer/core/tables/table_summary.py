"""What a game's own page says of its table."""

from msgspec import Struct

from scorer.core.tables.current import usual_rules
from scorer.core.tables.evenings import TONIGHT, Wins, tally
from scorer.core.tables.people import Merge, People
from scorer.core.tables.table import ListedGame, Table


class TableSummary(Struct):
    """The few facts that a game's page shows, so that it need not load the whole table."""

    address: str
    watch: str
    name: str
    merges: list[Merge]
    games: int
    current: str  # The game that open pages follow.
    just_started: str  # The newest game, if it has no round and play has not resumed elsewhere.
    rules: dict[str, int | str]  # The usual ones, for the rematch of a paper game.
    tally: list[Wins]  # Of this game's evening, once that has a second game.
    tonight: bool  # Whether that evening may still be going on.


def table_summary(
    table: Table, person: People, current: ListedGame, evening: list[ListedGame], now: int
) -> TableSummary:
    newest, other = table.games[-1], current.digest
    is_fresh = not newest.digest.rounds and (other.over or other.updated <= newest.digest.started)
    return TableSummary(
        address=table.address,
        watch=table.watch,
        name=table.name,
        merges=table.merges,
        games=len(table.games),
        current=current.address,
        just_started=newest.address if is_fresh else "",
        rules=usual_rules(table.games),
        tally=tally(evening, person) if len(evening) > 1 else [],
        tonight=bool(evening) and now - evening[-1].digest.started <= TONIGHT,
    )
