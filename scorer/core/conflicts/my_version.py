"""The game as it would be if the changes that were refused were forced onto it."""

from msgspec import UNSET
from msgspec.structs import replace

from scorer.core.input.typed import loose_key
from scorer.core.log.changes import (
    Add,
    Amend,
    Change,
    Correct,
    Create,
    Rename,
    Reseat,
    Settle,
    Setup,
    Sheet,
    Undo,
)
from scorer.core.log.checks import is_playable
from scorer.core.log.history import History, current_id, replay
from scorer.core.scoring.game import Entry, Game, Join, players_of, renumbered


def my_version(history: History, changes: list[Change]) -> Game:
    """Other phones' changes stay, except those that these overwrite."""
    known = [*history.log, *changes]
    follows = {each.id: each.target for each in known if isinstance(each, Add)}
    deleted = {each.target for each in changes if isinstance(each, Correct) and not each.value}
    game = replay(history.log).game

    def write(entry_id: str, entry: Entry, *, last: bool) -> None:
        entries, before = list(game.entries.items()), follows.get(entry_id, entry_id)
        for _ in follows:  # Back to the nearest entry that is still in the game.
            before = current_id(history.log, game, before)
            if before in game.entries or before not in follows:
                break
            before = follows[before]
        order = ["", *game.entries]
        index = order.index(before) if before in order else len(entries)
        game.entries = dict(
            [*entries[:index], (entry_id, entry), *([] if last else entries[index:])]
        )
        if isinstance(entry, Join) and entry.name:
            game.names[entry.player] = entry.name

    for change in (_inverse(history, each) if isinstance(each, Undo) else each for each in changes):
        match change:
            case Add() if change.id not in deleted and is_playable(change.value):
                write(change.id, change.value, last=True)
            case Correct(target=target, value=None):
                game.entries.pop(current_id(history.log, game, target), None)
            case Correct(target=target, value=entry) if entry and is_playable(entry):
                if (current := current_id(history.log, game, target)) in game.entries:
                    game.entries[current] = entry
                else:
                    write(target, entry, last=False)
            case Amend():
                game.rules = change.value
            case Rename() if change.target in game.names:
                game.names[change.target] = change.value
            case Reseat():
                game.seats = change.value
            case Settle() if all(is_playable(entry) for _, entry in change.value.entries):
                order = [each.id for each in history.log]
                end = order.index(change.target) + 1 if change.target in order else len(order)
                game = replay([*history.log[:end], change]).game
    return _reseated(_with_saved_numbers(game, history.game), history.game, known)


def as_new_game(game: Game, game_id: str, started: int) -> Create:
    """The change that creates a copy of a game. A new game numbers its players by seat."""
    numbers = {player: seat for seat, player in enumerate(game.seats)}
    names = {seat: game.names[player] for player, seat in numbers.items()}
    entries = [_with_numbers(entry, numbers, names) for entry in game.entries.values()]
    turn = (game.turn[0], numbers[game.turn[1]]) if game.turn and game.turn[1] in numbers else UNSET
    return Create(Setup(game.rules, list(names.values()), started, entries, turn), id=game_id)


def _inverse(history: History, undo: Undo) -> Change | None:
    match change := next((each for each in history.in_force if each.id == undo.target), None):
        case Add():
            return Correct(change.id, change.value, None, id=undo.id)
        case Correct() | Amend() | Rename() | Reseat():
            return replace(change, value=change.was)
        case Settle():
            game = replay(history.in_force[: history.in_force.index(change)]).game
            sheet = Sheet(game.rules, game.names, game.seats, 0, list(game.entries.items()))
            return replace(change, value=sheet)
    return None


def _with_saved_numbers(mine: Game, saved: Game) -> Game:
    """Renumbers my latecomers. Two phones may give two people one number, or one person two."""
    theirs = {loose_key(saved.names[each]): each for each in _latecomers(saved, mine)}
    numbers: dict[int, int] = {}
    for player in _latecomers(mine, saved):
        free = max(*saved.names, *mine.names, *numbers.values()) + 1
        own = free if player in saved.names else player
        numbers[player] = theirs.pop(loose_key(mine.names[player]), own)
    names = mine.names | {
        new: saved.names.get(new, mine.names[old]) for old, new in numbers.items()
    }

    entries = {key: _with_numbers(entry, numbers, names) for key, entry in mine.entries.items()}
    seats = [numbers.get(each, each) for each in mine.seats]
    return replace(mine, names=names, seats=seats, entries=entries)


def _with_numbers(entry: Entry, numbers: dict[int, int], names: dict[int, str]) -> Entry:
    """The same entry, with its players' new numbers. `names` is keyed by the new numbers."""
    if isinstance(entry, Join) and entry.name and entry.player in numbers:
        entry = replace(entry, name=names[numbers[entry.player]])
    return renumbered(entry, numbers)


def _reseated(mine: Game, saved: Game, known: list[Change]) -> Game:
    """Gives a seat to everyone who has an entry, and drops latecomers who have none left."""
    joins = [each.value for each in known if isinstance(each, Add)]
    names = {each.player: each.name for each in joins if isinstance(each, Join) and each.name}
    playing = [player for entry in mine.entries.values() for player in players_of(entry)]
    gone = set(_latecomers(saved, mine)) - set(playing)
    seated = [each for each in [*mine.seats, *saved.seats] if each in mine.names.keys() - gone]
    seats = list(dict.fromkeys([*seated, *playing]))
    return replace(
        mine, seats=seats, names={each: (names | mine.names).get(each, "?") for each in seats}
    )


def _latecomers(game: Game, other: Game) -> list[int]:
    """The players who joined as newcomers in `game` but not in `other`."""
    return [
        entry.player
        for entry_id, entry in game.entries.items()
        if isinstance(entry, Join) and entry.name and entry_id not in other.entries
    ]
