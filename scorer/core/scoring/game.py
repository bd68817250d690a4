"""A game is what was entered: rules, players and entries. Totals are worked out from it."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from scorer.core.scoring.rules import MAX_TOTAL, Rules

MIN_PLAYERS = 2
MAX_PLAYERS = 10
MAX_NAME = 30
MAX_ENTRIES = 1000
MAX_HAND = 91  # Seven cards worth 13 each.
MAX_POINTS = 1000  # Of one adjustment.
MAX_NOTE = 60

Player = Annotated[int, Meta(ge=0, le=9999)]  # A number that survives renaming and reseating.
Hand = Annotated[int, Meta(ge=0, le=MAX_HAND)]
Total = Annotated[int, Meta(ge=0, le=MAX_TOTAL)]
Turn = tuple[Annotated[int, Meta(ge=1, le=MAX_ENTRIES)], Player]  # A round, and who starts it.


class Tagged(Struct, frozen=True, tag_field="kind", tag=str.lower):
    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class Round(Tagged, frozen=True):
    caller: Player
    hands: dict[Player, Hand]
    false_call: bool = False


class Join(Tagged, frozen=True):
    player: Player
    total: Total | None = None  # None brings a player back with the total that they had.
    name: str = ""  # Given when the player is new to the game.


class Leave(Tagged, frozen=True):
    player: Player


class Adjust(Tagged, frozen=True):
    player: Player
    points: Annotated[int, Meta(ge=-MAX_POINTS, le=MAX_POINTS)]
    note: str = ""


class Stop(Tagged, frozen=True, omit_defaults=True):
    # False ends the game with no winner. True is left out of the JSON, as it is on the phone,
    # which compares entries key by key.
    result: bool = True


Entry = Round | Join | Leave | Adjust | Stop


class Game(Struct):
    id: str
    started: int  # Unix time: of its first round, or else of its creation.
    rules: Rules
    names: dict[int, str]
    seats: list[int]  # Clockwise.
    entries: dict[str, Entry]  # By id, in the order played.
    turn: Turn | None = None  # Who started the round before the last change of seats.
    zone: str = ""  # Its table's time zone, once a phone has supplied one.
    day: str = ""  # Set only if someone typed the date. To read a game's date, use `day_of`.
    updated: int = 0  # When its last entry was saved, if that is known.


def players_of(entry: Entry) -> list[int]:
    if isinstance(entry, Round):
        return list(entry.hands)
    return [] if isinstance(entry, Stop) else [entry.player]


def renumbered(entry: Entry, numbers: dict[int, int]) -> Entry:
    """The same entry, with new numbers for the players in `numbers`."""
    if isinstance(entry, Round):
        hands = {numbers.get(each, each): hand for each, hand in entry.hands.items()}
        return replace(entry, caller=numbers.get(entry.caller, entry.caller), hands=hands)
    if isinstance(entry, Stop):
        return entry
    return replace(entry, player=numbers.get(entry.player, entry.player))


def fits(entries: Sequence[Entry]) -> bool:
    """Whether a game can hold these entries. A stop may come after the limit."""
    return [entry.kind for entry in entries[MAX_ENTRIES:]] in ([], ["stop"])


def has_round(game: Game) -> bool:
    return any(isinstance(entry, Round) for entry in game.entries.values())


def came_late(game: Game, player: int) -> bool:
    entries = (entry for entry in game.entries.values() if player in players_of(entry))
    return isinstance(next(entries, None), Join)


def comparable(game: Game) -> object:
    """Equal for two games that a player could not tell apart."""
    return game.rules, game.names, game.seats, list(game.entries.values())


def last_entry(game: Game) -> str:
    return next(reversed(game.entries), "")


def clockwise(seats: list[int], first: int) -> list[int]:
    seat = seats.index(first)
    return seats[seat:] + seats[:seat]
