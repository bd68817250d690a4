"""Reads an uploaded file: one game, or a backup of a browser's games, tables and merged names."""

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from scorer.core.input.typed import read_number, tidy
from scorer.core.log.changes import Create
from scorer.core.problems import Problem, RefusedError
from scorer.core.scoring.game import MAX_NAME
from scorer.core.tables.people import Merge
from scorer.core.tables.table import MAX_GAMES, MAX_MERGES, MAX_TABLE_NAME
from scorer.files.decoding import Members, items, members, parse_file, quoted, value
from scorer.files.importing import check_format, error_at, flag, read_game

FORMAT = "yaniv-games"
MAX_SAVED = 20_000  # Games in one file, and so tables too.


class SavedGame(Struct):
    id: str
    started: int
    packed: bytes  # Its `Create` as JSON, which takes a tenth of the memory of the objects.
    copy: bool = True
    hidden: bool = False  # It counts at its table, but was taken off the browser's list.

    @classmethod
    def of(cls, create: Create, **flags: bool) -> "SavedGame":
        return cls(create.id, create.value.started, msgspec.json.encode(create), **flags)

    def create(self) -> Create:
        return msgspec.json.decode(self.packed, type=Create)


class SavedTable(Struct):
    games: list[SavedGame]  # Oldest first.
    name: str = ""
    merges: list[Merge] = []
    declined: list[Merge] = []  # Pairs of names that are not to be offered for merging.


class Backup(Struct):
    tables: list[SavedTable]
    merges: list[Merge] = []  # Those made on the browser's Records page.


def read_file(data: bytes) -> Backup | Create:
    """A backup, or a single game. Raises `FileError`."""
    with error_at():
        file = members(parse_file(data))
        return _backup(file) if value(file, "format") == FORMAT else read_game(file)


def _backup(file: Members) -> Backup:
    check_format(file, FORMAT)
    games, merges = _listed(file, "games"), _merges(file)
    declared = []
    for number, raw in enumerate(_listed(file, "tables") if "tables" in file else [], 1):
        with error_at(table=number):
            details = members(raw)
            pairs = _merges(details), _merges(details, "declined")
            declared.append(SavedTable([], _table_name(details), *pairs))
    with_tables = []
    for number, raw in enumerate(games, 1):
        with error_at(game=number):
            game = members(raw)
            flags = {key: flag(value(game, key), key) for key in ("copy", "hidden")}
            saved = SavedGame.of(read_game(game), **flags)
            with_tables.append((saved, _table_of(game, declared)))
    tables = []
    seen: dict[tuple[int, str], bytes] = {}
    for saved, table in reversed(with_tables):
        # A table holds each id once, so a different game with that id goes to a new table.
        if seen.setdefault((id(table), saved.id), saved.packed) != saved.packed:
            tables.append(SavedTable([replace(saved, copy=True)]))
            continue
        if not table.games:
            tables.append(table)
        if len(table.games) == MAX_GAMES:
            raise RefusedError(Problem("long_table", most=MAX_GAMES))
        table.games.append(saved)
    return Backup(tables, merges)


def _listed(file: Members, key: str) -> list[Raw]:
    if len(found := items(file, key, MAX_SAVED)) > MAX_SAVED:
        raise RefusedError(Problem(f"many_{key}", most=MAX_SAVED))
    return found


def _table_of(game: Members, declared: list[SavedTable]) -> SavedTable:
    if (written := value(game, "table")) is None:
        return SavedTable([])
    at = read_number(quoted(written), 0, len(declared) - 1)
    if isinstance(at, str):
        raise RefusedError(Problem("no_table", name=quoted(written)))
    return declared[at]


def _table_name(details: Members) -> str:
    written = value(details, "name", "")
    if (name := _name(written, MAX_TABLE_NAME)) is None:
        raise RefusedError(Problem("bad_table_name", name=quoted(written), most=MAX_TABLE_NAME))
    return name


def _merges(file: Members, key: str = "merges") -> list[Merge]:
    pairs = value(file, key, [])
    if not isinstance(pairs, list):
        raise RefusedError(Problem("bad_key", name=key))
    if len(pairs) > MAX_MERGES:
        raise RefusedError(Problem("many_merges", most=MAX_MERGES))
    return list(map(_merge, pairs))


def _merge(pair: object) -> Merge:
    match pair:
        case [one, other] if (alias := _name(one, MAX_NAME)) and (name := _name(other, MAX_NAME)):
            return alias, name
    raise RefusedError(Problem("bad_merge", most=MAX_NAME))


def _name(written: object, most: int) -> str | None:
    """Tidied as a typed one is. None if it is no text, or too long."""
    name = tidy(written[: 10 * most]) if isinstance(written, str) else None
    return name if name is not None and len(name) <= most else None
