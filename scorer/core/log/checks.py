"""What a change must satisfy, whether it comes from a form or from a phone catching up."""

from scorer.core.days import is_day
from scorer.core.input.typed import name_problems, player_problems, tidy
from scorer.core.log.changes import (
    Add,
    Change,
    Correct,
    Create,
    Redate,
    Rename,
    Reseat,
    Settle,
    Sheet,
)
from scorer.core.log.history import begin, settled
from scorer.core.log.limits import LONG_NOTE, MANY_PLAYERS
from scorer.core.problems import Problem
from scorer.core.scoring.game import (
    MAX_ENTRIES,
    MAX_NOTE,
    MAX_PLAYERS,
    MAX_POINTS,
    Adjust,
    Entry,
    Game,
    Join,
    Round,
    Stop,
    fits,
    players_of,
)
from scorer.core.scoring.rules import highest_hand, highest_total, is_out
from scorer.core.scoring.scoreboard import Scorekeeper, score

MALFORMED = Problem("malformed")
GAME_FULL = Problem("game_full", most=MAX_ENTRIES)


def check_create(create: Create) -> list[Problem]:
    game = begin(create)
    return [MALFORMED] if game.day and not is_day(game.day) else _check_whole(game)


def check(game: Game, change: Change, keeper: Scorekeeper | None = None) -> list[Problem]:
    """`keeper` is the game's running score, if the caller has it already."""
    match change:
        case Add():
            return _check_new(keeper or Scorekeeper(game), change)
        case Correct() if change.value is not None:
            return _check_correction(game, change.target, change.value)
        case Rename():
            others = [name for player, name in game.names.items() if player != change.target]
            return name_problems(change.value, others, f"name-{change.target}", stored=True)
        case Reseat() if sorted(change.value) != sorted(game.seats):
            return [MALFORMED]
        case Redate() if not is_day(change.value):
            return [MALFORMED]
        case Settle():
            return _check_sheet(game, change.value)
    return []


def is_playable(entry: Entry) -> bool:
    if isinstance(entry, Adjust):
        return not adjustment_problems(entry)
    return not isinstance(entry, Round) or (entry.caller in entry.hands and len(entry.hands) > 1)


def adjustment_problems(adjust: Adjust) -> list[Problem]:
    if not adjust.points:
        return [Problem("points", "points", most=MAX_POINTS)]
    if len(adjust.note) > MAX_NOTE:
        return [LONG_NOTE]
    return [] if adjust.note == tidy(adjust.note) else [MALFORMED]


def _check_whole(game: Game) -> list[Problem]:
    """Checks an imported or settled game. Its rules may have changed, so they limit no hand."""
    entries = list(game.entries.values())
    for entry in entries:
        if not is_playable(entry) or any(player not in game.names for player in players_of(entry)):
            return [MALFORMED]
    if not fits(entries):
        return [GAME_FULL]
    names = {f"players-{player}": game.names[player] for player in game.seats}
    return player_problems(names, stored=True)


def _check_sheet(game: Game, sheet: Sheet) -> list[Problem]:
    new = settled(game, sheet)
    # An id given twice, or more entries kept than there are, gives too few entries.
    whole = len(new.entries) == sheet.keep + len(sheet.entries)
    return _check_whole(new) if whole and sorted(new.seats) == sorted(new.names) else [MALFORMED]


def _check_new(keeper: Scorekeeper, add: Add) -> list[Problem]:
    game, playing, entry = keeper.game, keeper.playing(), add.value
    if keeper.over:
        return [Problem("game_over")]
    if isinstance(entry, Stop):
        return []
    if len(game.entries) >= MAX_ENTRIES:
        return [GAME_FULL]
    if isinstance(entry, Round) and add.redoes:
        # It comes back as it was played, even if the players or the rules have changed since.
        return [] if is_playable(entry) and entry.hands.keys() <= game.names.keys() else [MALFORMED]
    if isinstance(entry, Round):
        return _check_round(game, entry, None, playing, playing)
    if isinstance(entry, Join):
        problems = _check_join(game, entry, playing) or _check_total(game, entry)
        return problems or _check_return(keeper, entry)
    if entry.player not in playing:
        return [_not_in(game, entry.player, "")]
    return adjustment_problems(entry) if isinstance(entry, Adjust) else []


def _check_correction(game: Game, entry_id: str, entry: Entry) -> list[Problem]:
    line = next(line for line in score(game).lines if line.id == entry_id)
    old = line.entry
    if isinstance(entry, Round) and isinstance(old, Round):
        present = [each.player for each in line.scores if each.state != "absent"]
        return _check_round(game, entry, old, present, [entry.caller])
    if isinstance(entry, Join) and isinstance(old, Join) and entry.player == old.player:
        return _check_total(game, entry)
    if isinstance(entry, Adjust) and isinstance(old, Adjust) and entry.player == old.player:
        return adjustment_problems(entry)
    return [MALFORMED]


def _check_round(
    game: Game, played: Round, old: Round | None, allowed: list[int], required: list[int]
) -> list[Problem]:
    """A correction may keep the hands of the `old` round, even if the rules now forbid them."""
    rules, hands, caller = game.rules, played.hands, played.caller
    if caller not in allowed:
        return [_not_in(game, caller, "caller")]
    problems = []
    for player in sorted({*hands, *required}):
        field, name = f"hand-{player}", game.names.get(player, "")
        if player not in allowed:
            problems.append(_not_in(game, player, field))
        elif player not in hands:
            problems.append(Problem("hand_blank", field, name))
        elif hands[player] > max(highest_hand(rules), old.hands.get(player, 0) if old else 0):
            problems.append(Problem("hand_out_of_range", field, name, most=highest_hand(rules)))
    if problems:
        return problems
    if not is_playable(played):
        return [Problem("one_hand")]
    call = (caller, hands[caller], played.false_call)
    unchanged = old is not None and call == (old.caller, old.hands[old.caller], old.false_call)
    if not unchanged and hands[caller] > rules.call_at and not played.false_call:
        return [Problem("high_call", "false_call", game.names[caller], most=rules.call_at)]
    return []


def _check_join(game: Game, join: Join, playing: list[int]) -> list[Problem]:
    if join.player in playing:
        return [Problem("already_in", name=game.names[join.player])]
    if join.player in game.names:
        return [MALFORMED] if join.name else []
    if len(game.seats) >= MAX_PLAYERS:
        return [MANY_PLAYERS]
    return name_problems(join.name, list(game.names.values()), "name", stored=True)


def _check_total(game: Game, join: Join) -> list[Problem]:
    most = highest_total(game.rules)
    if join.total is None or join.total <= most:
        return []
    name = game.names.get(join.player, join.name)
    return [Problem("total", f"total-{join.player}", name, most=most)]


def _check_return(keeper: Scorekeeper, join: Join) -> list[Problem]:
    rules, standing = keeper.game.rules, keeper.standings.get(join.player)
    if join.total is not None or not standing or not is_out(rules, standing.total):
        return []
    return [Problem("total", f"total-{join.player}", standing.name, most=highest_total(rules))]


def _not_in(game: Game, player: int, field: str) -> Problem:
    if player not in game.names:
        return Problem("unknown_player", field)
    return Problem("not_in", field, game.names[player])
