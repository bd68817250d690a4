"""Two versions of one game, side by side from where they differ, and the ways to settle them."""

from contextlib import suppress
from itertools import accumulate, takewhile

from msgspec import Struct
from msgspec.structs import replace

from scorer.core.conflicts.my_version import as_new_game, my_version
from scorer.core.conflicts.pairing import Times, paired
from scorer.core.log.changes import Add, Change, Create, Settle, Sheet
from scorer.core.log.history import History
from scorer.core.log.referee import admit
from scorer.core.problems import RefusedError
from scorer.core.scoring.consequences import struck_rounds
from scorer.core.scoring.game import Entry, Game, Stop, comparable, players_of
from scorer.core.scoring.scoreboard import Line, Scoreboard, score

# A way to settle: its kind, the version whose rules and seats it takes, and the lines it keeps.
# "Saved" is the game as the log has it, and "mine" the game with the refused changes forced on.
Way = tuple[str, Game, list[Line]]


class Row(Struct):
    saved: Line | None
    mine: Line | None
    agree: bool


class Choice(Struct):
    kind: str
    board: Scoreboard
    change: Settle | None  # None if it leaves the saved game as it is.
    warning: str  # It "ends" the game, changes its "result", or leaves rounds "struck" out.


class Conflict(Struct):
    saved: Game
    mine: Game
    rows: list[Row]
    settings: list[str]  # Which of rules, names and seats differ.
    choices: list[Choice]  # The likeliest first. Empty if the two say the same.
    suggested: bool  # Whether to highlight the first: it is likely, and has no warning.
    separate: Create  # My version, as a game of its own.


def compare(history: History, changes: list[Change], settle_id: str) -> Conflict:
    saved, mine = history.game, my_version(history, changes)
    theirs, ours = score(saved).lines, score(mine).lines
    times = {each.id: each.at for each in [*history.log, *changes] if isinstance(each, Add)}
    pairs, offset = paired(theirs, ours, times, _known_offset(history, changes, times))
    own = [line.id for line in ours if line.id not in saved.entries]
    corrected = {line_id: times[line_id] + offset for line_id in own if times.get(line_id)}
    order = _time_order(times | corrected, theirs, ours)
    aligned = _interleaved(theirs, ours, {a.id: b for _, a, b in pairs}, order)
    rows = [Row(a, b, bool(a and b and a.entry == b.entry)) for a, b in aligned]
    settings = _settings(saved, mine)

    # The likely ways to settle keep each round once.
    likely, others = [("mine", mine, ours)], [("saved", saved, theirs)]
    if own and saved.entries.keys() - mine.entries:
        both = ("both", mine, _kept([_both_lines(row) for row in rows]))
        if settings or any(a.entry != b.entry for _, a, b in pairs):
            my_way = _interleaved(ours, theirs, {b.id: a for _, a, b in pairs}, order)
            mostly_mine = ("mostly_mine", mine, _kept([[a or b] for a, b in my_way]))
            mostly_saved = ("mostly_saved", saved, _kept([[a or b] for a, b in aligned]))
            likely, others = [mostly_mine, mostly_saved], [*likely, *others, both]
        else:
            likely, others = [both], [*likely, *others]
    elif not own:
        likely, others = [*likely, *others], []
    # An entry that both have keeps its saved id, which other phones may be building on.
    ids = {b.id: a.id for _, a, b in pairs if a.entry == b.entry}
    choices, suggested = _choices(history, mine, likely, others, ids, settle_id)
    started = max([saved.started, *(times.get(line_id, 0) for line_id in own[:1])])
    separate = as_new_game(mine, f"{settle_id}-separate", started)
    return Conflict(saved, mine, _trimmed(rows), settings, choices, suggested, separate)


def _choices(
    history: History,
    mine: Game,
    likely: list[Way],
    others: list[Way],
    ids: dict[str, str],
    settle_id: str,
) -> tuple[list[Choice], bool]:
    """One for each different outcome, and whether the first is to be highlighted."""
    saved, before = history.game, score(history.game)
    choices: list[Choice] = []
    seen, suggested = [], False
    for index, (way, side, lines) in enumerate([*likely, *others]):
        entries = {ids.get(line.id, line.id): line.entry for line in lines}
        game = _with_entries(side, mine if side is saved else saved, entries)
        kind = way.removeprefix("mostly_") if comparable(game) == comparable(side) else way
        if comparable(game) in seen:
            continue
        seen.append(comparable(game))
        with suppress(RefusedError):
            change, after = _settle(history, game, f"{settle_id}-{kind}"), score(game)
            choice = Choice(kind, after, change, _warning(before, after))
            first = not suggested and index < len(likely) and not choice.warning
            choices.insert(0 if first else len(choices), choice)
            suggested |= first
    return choices if len(seen) > 1 else [], suggested


def _known_offset(history: History, changes: list[Change], times: Times) -> int:
    """How far my clock was behind, if both phones saved the entry just before the conflict."""
    follows = [each.target for each in changes[:1] if isinstance(each, Add)]
    for each in history.log:
        if each.id in follows and times.get(each.id) and times.get(each.same_as):
            gap = times[each.same_as] - times[each.id]
            return gap if abs(gap) > 60 else 0  # A smaller gap is just typing speed.
    return 0


def _warning(before: Scoreboard, after: Scoreboard) -> str:
    if before.over and _result(before) != _result(after):
        return "result"
    if struck_rounds(after) > struck_rounds(before):
        return "struck"
    return "ends" if after.over and not before.over else ""


def _result(board: Scoreboard) -> object:
    return board.over, [(each.player, each.rank, each.total) for each in board.ranking]


def _settings(saved: Game, mine: Game) -> list[str]:
    shared = [each for each in saved.seats if each in mine.seats]
    differences = {
        "rules": saved.rules != mine.rules,
        "names": any(saved.names[each] != mine.names[each] for each in shared),
        "seats": shared != [each for each in mine.seats if each in shared],
    }
    return [setting for setting, differs in differences.items() if differs]


def _time_order(times: Times, *sheets: list[Line]) -> dict[str, int]:
    """A sort key for each line, never below the line above it. A tie goes to the first sheet."""
    return {
        line.id: 2 * at + side
        for side, lines in enumerate(sheets)
        for line, at in zip(
            lines, accumulate((times.get(each.id, 0) for each in lines), max), strict=True
        )
    }


def _interleaved(
    lead: list[Line], other: list[Line], partners: dict[str, Line], order: dict[str, int]
) -> list[tuple[Line | None, Line | None]]:
    """Each line with its partner, in `lead`'s order. Between two pairs, lines go by time."""
    indexes = {
        partners[line.id].id: index for index, line in enumerate(lead) if line.id in partners
    }
    rows: list[tuple[Line | None, Line | None]] = []
    alone: list[Line] = []
    done = 0

    def catch_up(end: int) -> None:
        gap = {line.id: (line, partners.get(line.id)) for line in lead[done:end]}
        both = gap | {line.id: (None, line) for line in alone}
        rows.extend(both[line_id] for line_id in sorted(both, key=order.__getitem__))
        alone.clear()

    for line in other:
        if line.id not in indexes:
            alone.append(line)
        elif (index := indexes[line.id]) >= done:
            catch_up(index)
            rows.append((lead[index], line))
            done = index + 1
    catch_up(len(lead))
    return rows


def _both_lines(row: Row) -> list[Line | None]:
    """For "keep both": paired rounds that differ are kept as two rounds."""
    a, b = row.saved, row.mine
    return [a, b] if a and b and a.outcome and a.id != b.id and not row.agree else [b or a]


def _kept(aligned: list[list[Line | None]]) -> list[Line]:
    lines = (line for row in aligned for line in row if line)
    return sorted(lines, key=lambda line: isinstance(line.entry, Stop))


def _with_entries(side: Game, other: Game, entries: dict[str, Entry]) -> Game:
    playing = {player for entry in entries.values() for player in players_of(entry)}
    seats = side.seats + [each for each in other.seats if each in playing - {*side.seats}]
    names = {each: (other.names | side.names)[each] for each in seats}
    return replace(side, names=names, seats=seats, entries=entries)


def _settle(history: History, game: Game, settle_id: str) -> Settle | None:
    if comparable(game) == comparable(history.game):
        return None
    pairs = zip(history.game.entries.items(), game.entries.items(), strict=False)
    keep = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
    sheet = Sheet(game.rules, game.names, game.seats, keep, list(game.entries.items())[keep:])
    change = Settle(history.in_force[-1].id, sheet, id=settle_id)
    admit(history.log, change)
    return change


def _trimmed(rows: list[Row]) -> list[Row]:
    """Drops the rows at each end that are the very same entry on both sheets."""
    differing = [
        index
        for index, row in enumerate(rows)
        if not (row.agree and row.saved and row.mine and row.saved.id == row.mine.id)
    ]
    return rows[differing[0] : differing[-1] + 1] if differing else []
