"""Every write is a change. These are stored and sent as JSON: only ever add fields."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from scorer.core.scoring.game import MAX_ENTRIES, Entry, Player, Tagged, Turn
from scorer.core.scoring.rules import Rules

ID = r"\A[A-Za-z0-9_-]{8,40}\Z"
LAST_DAY = 32_503_680_000  # The year 3000, which every date library can still show.
MAX_CHANGES = 5000

Target = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{0,40}\Z")]
Time = Annotated[int, Meta(ge=0, le=LAST_DAY)]
Day = Annotated[str, Meta(pattern=r"\A[0-9]{4}-[0-9]{2}-[0-9]{2}\Z")]
EntryId = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{1,40}\Z")]


class Setup(Struct, frozen=True):
    rules: Rules
    players: list[str]
    started: Time
    # Starting totals, or all that an imported game holds.
    entries: Annotated[list[Entry], Meta(max_length=MAX_ENTRIES + 1)] = []
    turn: Turn | UnsetType = UNSET  # See `Game.turn`. Only a copied or imported game has one.
    zone: str | UnsetType = UNSET  # A time zone. The server replaces it with the table's.
    day: Day | UnsetType = UNSET  # The date typed for a paper game.


class Sheet(Struct, frozen=True):
    """A whole game: the first `keep` of its entries unchanged, followed by `entries`."""

    rules: Rules
    names: dict[Player, str]
    seats: list[Player]
    keep: Annotated[int, Meta(ge=0)]
    entries: Annotated[list[tuple[EntryId, Entry]], Meta(max_length=MAX_ENTRIES + 1)]


class BaseChange(Tagged, frozen=True, kw_only=True, omit_defaults=True):
    id: Annotated[str, Meta(pattern=ID)]
    # Set by the referee on a change that replay must skip: the id of another phone's change that
    # did the same thing first, or its own id if there is nothing left for it to do.
    same_as: Target = ""
    redoes: Target = ""  # The undone change of which this is a copy.


class Create(BaseChange, frozen=True):
    value: Setup


class Add(BaseChange, frozen=True):
    target: Target  # The entry that it follows.
    value: Entry
    at: Time = 0  # When it was saved, or 0 if unknown. A game is dated by its first round.


class Correct(BaseChange, frozen=True):
    target: Target
    was: Entry
    value: Entry | None  # None deletes the entry.


class Amend(BaseChange, frozen=True):
    """Changes the house rules, for the rounds already played too."""

    was: Rules
    value: Rules


class Rename(BaseChange, frozen=True):
    target: Player
    was: str
    value: str


class Reseat(BaseChange, frozen=True):
    was: list[Player]
    value: list[Player]
    turn: Turn | None = None  # Set by the referee.


class Redate(BaseChange, frozen=True):
    """Corrects the game's date. It never conflicts with another change: the last date wins."""

    value: Day
    at: Time = 0  # When it was saved, or 0. The game's start is moved no later than this.


class Undo(BaseChange, frozen=True):
    target: Target  # The id of the change to undo.


class Settle(BaseChange, frozen=True):
    """Rewrites the sheet in one step, which can be undone. It is how a conflict is settled."""

    target: Target  # The last change in force.
    value: Sheet
    totals: bool = False  # It only corrects the starting totals.


Change = Create | Add | Correct | Amend | Rename | Reseat | Redate | Undo | Settle


def size(change: Change) -> int:
    """How much of `MAX_CHANGES` this change uses up."""
    return 1 + len(change.value.entries) if isinstance(change, Settle) else 1
