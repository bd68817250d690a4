"""What the new-game form offers, from a browser's tables: names, rules, and where to count."""

import msgspec
from msgspec import Struct

from scorer.core.input.choosing import Typed
from scorer.core.input.paper import on_paper
from scorer.core.input.typed import tidy
from scorer.core.keys import SHORT_KEY
from scorer.core.scoring.game import MAX_PLAYERS, Stop
from scorer.core.scoring.rules import STANDARD, Rules
from scorer.core.tables.current import current, next_game
from scorer.core.tables.digest import is_on_paper
from scorer.core.tables.people import Merge, people
from scorer.core.tables.table import MAX_NAMES, ListedGame, Table, people_at, title_names, zone_of

_STOPS = {"result": Stop(), "no_result": Stop(result=False)}


class TableOption(Struct):
    """A table that the form offers to count the game at."""

    address: str
    name: str
    started: int  # When its last game began.
    day: str  # Of its last game.
    zone: str
    players: list[str]  # Of its last game.
    names: list[str]  # Of all its games, the latest first.
    merges: list[Merge]
    rules: Rules
    unfinished: ListedGame | None


class NewGameDefaults(Struct):
    options: list[TableOption]
    chosen: TableOption | None  # None for a new table.
    names: list[str]  # Those not yet seated.
    rules: Rules
    paper: bool
    likely: TableOption | None  # The table that the names point to.
    mismatch: bool  # The names clearly disagree with the table that the form was opened for.


def table_option(table: Table) -> TableOption:
    person, last = people_at(table), table.games[-1].digest
    names = (player.name for game in reversed(table.games) for player in game.digest.players)
    return TableOption(
        address=table.address,
        name=table.name,
        started=last.started,
        day=last.day,
        zone=zone_of(table.games),
        players=title_names(last),
        names=list(dict.fromkeys(person(name)[1] for name in names))[:MAX_NAMES],
        merges=table.merges,
        rules=msgspec.convert(next_game(table).rules, Rules),
        unfinished=_unfinished(table),
    )


def full_address(text: str, tables: list[Table]) -> str:
    """Links to the form hold only the start of a key. Any other text is returned as it is."""
    if len(text) != SHORT_KEY:
        return text
    addresses = (each for it in tables for each in [*(g.address for g in it.games), *it.deleted])
    return next((each for each in addresses if each.startswith(f"/game/{text}")), "")


def new_game_defaults(options: list[TableOption], typed: Typed) -> NewGameDefaults:
    """`table` and `way_in`, in `typed`, are "auto", "new", or a table's usual address."""
    options = sorted(options, key=lambda each: -each.started)
    seated = [tidy(typed.get(f"players-{row}", "")) for row in range(MAX_PLAYERS)]
    seated = [name for name in seated if name]
    best = max(options, key=lambda each: _known(each, seated), default=None)
    likely = best if best and _known(best, seated) > max(1, len(seated) / 2) else None
    asked = typed.get("table") or "auto"
    named = next((each for each in options if each.address == asked), None)
    chosen = likely if asked == "auto" else named
    strangers = (
        _known(named, seated) < len(seated) / 2 if named else asked == "new" and bool(likely)
    )
    person = people(chosen.merges if chosen else [])
    taken, offered = {person(name)[0] for name in seated}, dict[str, str]()
    for each in ([chosen] if chosen else []) + options:
        for name in each.names:
            if (key := person(name)[0]) not in taken:
                offered.setdefault(key, name)
    names = list(offered.values())[:MAX_PLAYERS]
    rules = options[0].rules if options else STANDARD
    mismatch = strangers and asked == typed.get("way_in")
    return NewGameDefaults(options, chosen, names, rules, on_paper(typed), likely, mismatch)


def game_to_end(table: Table, typed: Typed) -> tuple[str, Stop] | None:
    """The unfinished game that the form asks to end, and how."""
    game = _unfinished(table)
    stop = _STOPS.get(typed.get(f"end-{game.digest.id}", "")) if game else None
    return (game.address, stop) if game and stop else None


def is_rematch(table: Table, after: str) -> bool:
    """False if a game has been played since `after`, whose rematch may therefore be over."""
    games = [game.address for game in table.games]
    return after in games and not any(
        game.digest.over and not is_on_paper(game.digest)
        for game in table.games[games.index(after) + 1 :]
    )


def _known(table: TableOption, seated: list[str]) -> int:
    """How many of these people have played at the table."""
    person = people(table.merges)
    return len({person(name)[0] for name in seated} & {person(name)[0] for name in table.names})


def _unfinished(table: Table) -> ListedGame | None:
    game = current(table.games)
    return game if game.digest.rounds and not game.digest.over else None
