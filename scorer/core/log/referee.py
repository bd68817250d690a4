"""Decides whether a change may join a game's log. Every change goes through here."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from scorer.core.days import day_of
from scorer.core.log.changes import (
    MAX_CHANGES,
    Add,
    Amend,
    Change,
    Correct,
    Create,
    Redate,
    Rename,
    Reseat,
    Settle,
    Undo,
    size,
)
from scorer.core.log.checks import MALFORMED, check, check_create
from scorer.core.log.history import History, apply, current_id, replay, settled
from scorer.core.log.limits import limit_problems
from scorer.core.problems import Problem, RefusedError, refuse
from scorer.core.scoring.game import Game, Join, Stop, comparable, last_entry
from scorer.core.scoring.scoreboard import Scorekeeper

SPARE_STOPS = 20  # Extra room in a full log, so that each phone can still end the game.
REDO_DEPTH = 10  # How many undone changes are tried, since each try scores the whole game.


class ConflictError(RefusedError):
    """A change disagrees with what happened meanwhile. `core/conflicts` works out the choices."""

    def __init__(self) -> None:
        super().__init__(Problem("conflict"))


class Refused(Struct):
    change: Change
    error: RefusedError


def admit(log: list[Change], change: Change) -> list[Change]:
    """Returns the log with this change added. Raises `RefusedError`."""
    log, refused = admit_all(log, [change])
    if refused:
        raise refused.error
    return log


def admit_all(log: list[Change], changes: Iterable[Change]) -> tuple[list[Change], Refused | None]:
    """Returns the log with these changes added, up to the first that is refused."""
    referee = _Referee(log)
    for change in changes:
        try:
            referee.admit(change)
        except RefusedError as error:
            return referee.log, Refused(change, error)
    return referee.log, None


def next_redo(history: History) -> Change | None:
    """The change that Redo sends, with no id yet: the last one undone that the game can take."""
    game = history.game
    for undone in reversed(history.redoable[-REDO_DEPTH:]):
        change = replace(undone, redoes=undone.id)
        if isinstance(change, Add):
            change = replace(change, target=last_entry(game))
        elif isinstance(change, Correct | Settle):
            change = replace(change, target=current_id(history.log, game, change.target))
        with suppress(ConflictError):
            if not _repeats(history, change) and not check(game, change):
                return replace(change, id="")
    return None


class _Referee:
    """Keeps the game and its score between changes, so that a batch is scored only once."""

    def __init__(self, log: list[Change]) -> None:
        self.log = list(log)
        self._ids = {known.id for known in log}
        self._size = sum(map(size, log))
        self._history: History | None = None
        self._keeper: Scorekeeper | None = None

    def admit(self, change: Change) -> None:
        if change.id in self._ids:
            return
        if not self.log:
            refuse(check_create(change) if isinstance(change, Create) else [MALFORMED])
            refuse(limit_problems(change))
            self._write(replace(change, same_as=""))
            return

        history = self._history = self._history or replay(self.log)
        game = history.game
        if isinstance(change, Add) and change.id in game.entries:
            return  # A settlement has already added this entry.
        stop = isinstance(change, Add) and isinstance(change.value, Stop)
        if self._size + size(change) > MAX_CHANGES + (SPARE_STOPS if stop else 0):
            raise RefusedError(Problem("too_many_changes", most=MAX_CHANGES))
        refuse(limit_problems(change, game))
        # An undo keeps its target, or undoing my copy of a round would undo the other phone's.
        if isinstance(change, Add | Correct | Settle):
            change = replace(change, target=current_id(self.log, game, change.target))
        change = replace(change, same_as=_repeats(history, change))
        self._write(change if change.same_as else self._play(history, change))

    def _play(self, history: History, change: Change) -> Change:
        if isinstance(change, Add):
            self._keeper = self._keeper or Scorekeeper(history.game)
        refuse(check(history.game, change, self._keeper))
        if isinstance(change, Reseat):
            change = replace(change, turn=Scorekeeper(history.game).kept_turn())
        history.in_force.append(change)
        apply(history.game, change)
        if self._keeper and isinstance(change, Add) and not isinstance(change.value, Join):
            self._keeper.play(change.id, change.value)
        else:
            self._keeper = None
        if isinstance(change, Undo):
            self._history = None
        return change

    def _write(self, change: Change) -> None:
        self.log.append(change)
        self._ids.add(change.id)
        self._size += size(change)


def _repeats(history: History, change: Change) -> str:
    """The change's `same_as`, which is "" if the change is new. Raises on a conflict."""
    game = history.game
    if isinstance(change, Create):
        return _repeats_start(history, change)
    if isinstance(change, Add):
        return _repeats_entry(game, change)
    if isinstance(change, Settle):
        return _repeats_sheet(history, change)
    if isinstance(change, Redate):
        return change.id if change.value == day_of(game) else ""
    if isinstance(change, Undo):
        undoable = [each.id for each in history.in_force[1:]]
        if change.target in undoable[:-1]:
            raise ConflictError
        return "" if change.target in undoable else change.id

    theirs = _current_value(game, change)
    if theirs == change.value:
        return change.id
    if theirs != change.was:
        raise ConflictError
    return ""


def _repeats_start(history: History, mine: Create) -> str:
    """Two phones that ask for the same rematch create one game."""
    theirs = history.in_force[0]
    assert isinstance(theirs, Create)
    if replace(mine.value, started=theirs.value.started, zone=theirs.value.zone) != theirs.value:
        raise RefusedError(MALFORMED)
    return theirs.id


def _repeats_sheet(history: History, change: Settle) -> str:
    if comparable(settled(history.game, change.value)) == comparable(history.game):
        return change.id
    if change.target != history.in_force[-1].id:
        raise ConflictError
    return ""


def _repeats_entry(game: Game, change: Add) -> str:
    if change.target == last_entry(game):
        return ""
    order = ["", *game.entries]
    their_id = order[order.index(change.target) + 1] if change.target in order else ""
    if game.entries.get(their_id) != change.value:
        raise ConflictError
    return their_id


def _current_value(game: Game, change: Correct | Amend | Rename | Reseat) -> object:
    match change:
        case Correct():
            return game.entries.get(change.target)
        case Amend():
            return game.rules
        case Rename():
            return game.names.get(change.target)
        case Reseat():
            return game.seats
