"""What a change must satisfy, whether it comes from a form or from a phone catching up."""

from scorer.core.changes import Add, Change, Correct, Create, Rename, Reseat
from scorer.core.game import MAX_ENTRIES, MAX_PLAYERS, Entry, Game, Join, Round, Stop, players_of
from scorer.core.problems import Problem
from scorer.core.rules import highest_hand, highest_total
from scorer.core.scoreboard import score, still_in
from scorer.core.typed import name_problems, table_problems

MALFORMED = Problem("malformed")


def check_create(create: Create) -> list[Problem]:
    players = create.value.players
    for entry in create.value.entries:
        if not is_playable(entry) or any(player >= len(players) for player in players_of(entry)):
            return [MALFORMED]
    return table_problems({f"players-{seat}": name for seat, name in enumerate(players)})


def check(game: Game, change: Change) -> list[Problem]:
    match change:
        case Add():
            return _check_new(game, change.value)
        case Correct() if change.value is not None:
            return _check_correction(game, change.target, change.value)
        case Rename():
            others = [name for player, name in game.names.items() if player != change.target]
            return name_problems(change.value, others, f"name-{change.target}")
        case Reseat() if sorted(change.value) != sorted(game.seats):
            return [MALFORMED]
    return []


def is_playable(entry: Entry) -> bool:
    return not isinstance(entry, Round) or (entry.caller in entry.hands and len(entry.hands) > 1)


def _check_new(game: Game, entry: Entry) -> list[Problem]:
    board = score(game)
    playing = still_in(board)
    if board.over:
        return [Problem("game_over")]
    if len(game.entries) >= MAX_ENTRIES:
        return [Problem("game_full", most=MAX_ENTRIES)]
    if isinstance(entry, Stop):
        return []
    if isinstance(entry, Round):
        return _check_round(game, entry, None, playing, playing)
    if isinstance(entry, Join):
        return _check_join(game, entry, playing) or _check_total(game, entry)
    return [] if entry.player in playing else [_not_in(game, entry.player, "")]


def _check_correction(game: Game, entry_id: str, entry: Entry) -> list[Problem]:
    line = next(line for line in score(game).lines if line.id == entry_id)
    old = line.entry
    if isinstance(entry, Round) and isinstance(old, Round):
        present = [each.player for each in line.scores if each.state != "absent"]
        return _check_round(game, entry, old, present, [entry.caller])
    if isinstance(entry, Join) and isinstance(old, Join) and entry.player == old.player:
        return _check_total(game, entry)
    return [MALFORMED]


def _check_round(
    game: Game, played: Round, old: Round | None, allowed: list[int], required: list[int]
) -> list[Problem]:
    """What an `old` version held stands, even if the rules have changed since."""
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
    stood = old is not None and call == (old.caller, old.hands[old.caller], old.false_call)
    if not stood and hands[caller] > rules.call_at and not played.false_call:
        return [Problem("high_call", "false_call", game.names[caller], most=rules.call_at)]
    return []


def _check_join(game: Game, join: Join, playing: list[int]) -> list[Problem]:
    if join.player in playing:
        return [Problem("already_in", name=game.names[join.player])]
    if join.player in game.names:
        return [MALFORMED] if join.name else []
    if len(game.seats) >= MAX_PLAYERS:
        return [Problem("many_players", most=MAX_PLAYERS)]
    return name_problems(join.name, list(game.names.values()), "name")


def _check_total(game: Game, join: Join) -> list[Problem]:
    most = highest_total(game.rules)
    name = game.names.get(join.player, join.name)
    return [Problem("total", f"total-{join.player}", name, most=most)] if join.total > most else []


def _not_in(game: Game, player: int, field: str) -> Problem:
    if player not in game.names:
        return Problem("unknown_player", field)
    return Problem("not_in", field, game.names[player])
