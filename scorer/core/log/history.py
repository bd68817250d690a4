"""Replays a log of changes into the game that it describes."""

from msgspec import Struct
from msgspec.structs import replace

from scorer.core.days import day_of, noon
from scorer.core.input.typed import name_key
from scorer.core.log.changes import (
    Add,
    Amend,
    Change,
    Correct,
    Create,
    Redate,
    Rename,
    Reseat,
    Settle,
    Sheet,
    Undo,
)
from scorer.core.scoring.game import (
    MIN_PLAYERS,
    Game,
    Join,
    Round,
    has_round,
    players_of,
    renumbered,
)


class History(Struct):
    log: list[Change]
    in_force: list[Change]  # The changes not undone, oldest first. Undo takes the last.
    undone: Change | None  # Set only if the log ends with an undo: the change that it undid.
    game: Game
    redoable: list[Change]  # Undone, and not replaced since. Redo takes the last.


def replay(log: list[Change]) -> History:
    in_force: list[Change] = []
    redoable: list[Change] = []
    undone = None
    for change in log:
        if change.same_as:  # It repeats a change that another phone made first.
            continue
        undone = in_force.pop() if isinstance(change, Undo) else None
        if undone:
            redoable.append(undone)
            continue
        in_force.append(change)
        if redoable:
            redoable = _still_redoable(redoable, change)
    first = in_force[0]
    assert isinstance(first, Create)
    game = begin(first)
    for change in in_force[1:]:
        apply(game, change)
    return History(log, in_force, undone, game, redoable)


def _still_redoable(undone: list[Change], change: Change) -> list[Change]:
    """An undone round can be redone after other changes, until a new round takes its place."""
    ids, kinds = [each.id for each in undone], [_kind(each) for each in undone]
    if change.redoes in ids:
        return undone[: ids.index(change.redoes)]
    if "round" not in kinds or (isinstance(change, Settle) and not change.totals):
        return []  # Settling two versions may have brought those rounds back already.
    if _kind(change) == "round":
        return undone[: max(index for index, kind in enumerate(kinds) if kind == "round")]
    if isinstance(change, Add) and isinstance(change.value, Join) and change.value.name:
        return _after_newcomer(undone, change.value)
    return undone[:-1] if _kind(change) == kinds[-1] else undone


def _after_newcomer(undone: list[Change], join: Join) -> list[Change]:
    """Renumbers the players of undone entries, since a newcomer may have reused a number."""
    entries = [each.value for each in undone if isinstance(each, Add)]
    unused = max(player for entry in entries for player in players_of(entry)) + 1
    joined = {name_key(each.name): each.player for each in entries if isinstance(each, Join)}
    other = joined.get(name_key(join.name), unused)
    numbers = {other: join.player, join.player: other}
    return [
        replace(each, value=renumbered(each.value, numbers)) if isinstance(each, Add) else each
        for each in undone
    ]


def _kind(change: Change) -> str:
    return change.value.kind if isinstance(change, Add) else change.kind


def current_id(log: list[Change], game: Game, known: str) -> str:
    """A change's id in the game now. Merging with another phone's copy, or a Redo, changes it."""
    for change in log:
        if not known or known in game.entries:
            break
        if known == (change.id if change.same_as else change.redoes):
            known = change.same_as or change.id
    return known


def begin(create: Create) -> Game:
    setup = create.value
    names = dict(enumerate(setup.players))
    entries = {str(index): entry for index, entry in enumerate(setup.entries)}
    turn, zone, day = setup.turn or None, setup.zone or "", setup.day or ""
    return Game(create.id, setup.started, setup.rules, names, list(names), entries, turn, zone, day)


def settled(game: Game, sheet: Sheet) -> Game:
    """The game as this sheet would leave it."""
    entries = dict([*list(game.entries.items())[: sheet.keep], *sheet.entries])
    names, seats = dict(sheet.names), list(sheet.seats)
    return replace(game, rules=sheet.rules, names=names, seats=seats, entries=entries)


def apply(game: Game, change: Change) -> None:
    match change:
        case Add(value=entry):
            if isinstance(entry, Round) and not has_round(game) and not game.day:
                game.started = max(game.started, change.at)
            game.entries[change.id], game.updated = entry, change.at
            if isinstance(entry, Join) and entry.player not in game.names:
                game.names[entry.player] = entry.name
                game.seats.append(entry.player)
        case Correct() if change.value is not None:
            game.entries[change.target] = change.value
        case Correct():
            _delete(game, change.target)
        case Amend():
            game.rules = change.value
        case Rename():
            game.names[change.target] = change.value
        case Reseat():
            game.seats, game.turn = list(change.value), change.turn
        case Redate():
            # It keeps its time of day, so an evening whose games are all corrected stays in order.
            moved = game.started + noon(change.value) - noon(day_of(game))
            game.started, game.day = max(0, min(moved, change.at or game.started)), change.value
        case Settle():
            new = settled(game, change.value)
            game.rules, game.entries = new.rules, new.entries
            game.names, game.seats = new.names, new.seats


def _delete(game: Game, entry_id: str) -> None:
    entry = game.entries.pop(entry_id)
    # Remove a latecomer who has no entry left, or they would count as playing from round one.
    if (
        isinstance(entry, Join)
        and len(game.seats) > MIN_PLAYERS
        and not any(entry.player in players_of(other) for other in game.entries.values())
    ):
        game.seats.remove(entry.player)
        del game.names[entry.player]
