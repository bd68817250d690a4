"""The one way into a game's log: a change is known, merged, in conflict, refused or accepted."""

from msgspec import Struct
from msgspec.structs import replace

from scorer.core.changes import (
    MAX_CHANGES,
    Add,
    Amend,
    Change,
    Correct,
    Create,
    Rename,
    Reseat,
    Undo,
)
from scorer.core.checks import MALFORMED, check, check_create
from scorer.core.game import Game, Join, Round, last_entry
from scorer.core.history import History, replay
from scorer.core.problems import Problem, RefusedError, refuse
from scorer.core.typed import name_problems


class Conflict(Struct):
    """A change that disagrees with what happened meanwhile, and the ways to settle it."""

    mine: Change
    theirs: object = None  # What stands in its place, if anything.
    their_id: str = ""
    instead: Change | None = None  # Puts mine in the place of theirs.
    afterwards: Change | None = None  # Adds mine at the end.


class ConflictError(RefusedError):
    def __init__(self, conflict: Conflict) -> None:
        super().__init__(Problem("conflict"))
        self.conflict = conflict


def admit(log: list[Change], change: Change) -> list[Change]:
    """The log once it has taken this change."""
    ids = {known.id: known.same_as or known.id for known in log}
    if change.id in ids:
        return log
    if len(log) >= MAX_CHANGES:
        raise RefusedError(Problem("too_many_changes", most=MAX_CHANGES))
    if isinstance(change, Create) or not log:
        refuse(check_create(change) if isinstance(change, Create) and not log else [MALFORMED])
        return [replace(change, same_as="")]

    # Not an undo: taking back my copy of a round must not take back the other phone's.
    if isinstance(change, Add | Correct):
        change = replace(change, target=ids.get(change.target, change.target))
    history = replay(log)
    same_as = _repeats(history, change)
    if not same_as:
        refuse(check(history.game, change))
    return [*log, replace(change, same_as=same_as)]


def _repeats(history: History, change: Add | Correct | Amend | Rename | Reseat | Undo) -> str:
    """The id that a repeated change answers to, or "" for a new one. Raises on a conflict."""
    game = history.game
    if isinstance(change, Add):
        return _repeats_entry(game, change)
    if isinstance(change, Undo):
        undoable = [standing.id for standing in history.standing[1:]]
        if change.target in undoable[:-1]:
            raise ConflictError(Conflict(change))
        return "" if change.target in undoable else change.id

    theirs = _standing_value(game, change)
    if theirs == change.value:
        return change.id
    if theirs == change.was:
        return ""
    conflict = Conflict(change, theirs)
    if theirs is None and isinstance(change, Correct) and isinstance(change.value, Round):
        conflict.afterwards = Add(last_entry(game), change.value, id=change.id)
    elif theirs is not None:
        conflict.instead = replace(change, was=theirs)
    raise ConflictError(conflict)


def _repeats_entry(game: Game, change: Add) -> str:
    if change.target == last_entry(game):
        return ""
    order = ["", *game.entries]
    their_id = order[order.index(change.target) + 1] if change.target in order else ""
    mine, theirs = change.value, game.entries.get(their_id)
    if theirs == mine:
        return their_id
    conflict = Conflict(change, theirs, their_id)
    if isinstance(mine, Join) and mine.name:
        if name_problems(mine.name, list(game.names.values()), ""):
            raise ConflictError(conflict)  # The same latecomer, who cannot join twice.
        mine = replace(mine, player=max(max(game.seats) + 1, mine.player))
    conflict.afterwards = Add(last_entry(game), mine, id=change.id)
    if isinstance(mine, Round) and isinstance(theirs, Round):
        conflict.instead = Correct(their_id, theirs, mine, id=change.id)
    raise ConflictError(conflict)


def _standing_value(game: Game, change: Correct | Amend | Rename | Reseat) -> object:
    match change:
        case Correct():
            return game.entries.get(change.target)
        case Amend():
            return game.rules
        case Rename():
            return game.names.get(change.target)
        case Reseat():
            return game.seats
