"""Writes a backup. One that is too large to import is split into several files."""

from collections.abc import Callable, Iterable, Iterator

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from scorer.core.tables.people import Merge
from scorer.files.backup_reader import FORMAT, MAX_SAVED
from scorer.files.game_file import VERSION
from scorer.files.importing import MAX_BYTES

FILE_OVERHEAD = 100  # Bytes for a file's own keys.
GAME_OVERHEAD = 42  # Bytes for a comma, and a game's `copy`, `hidden` and `table`.
GAMES_AT_ONCE = 200


class ExportedGame(Struct):
    """A game of a backup. Its own file is read only when it is about to be sent."""

    started: int
    id: int
    size: int  # Of that file, in bytes.
    copy: bool
    hidden: bool


class ExportedTable(Struct):
    games: list[ExportedGame]  # Oldest first.
    name: str
    merges: list[Merge]
    declined: list[Merge] = []


def split_into_files(
    tables: Iterable[ExportedTable], merges: list[Merge]
) -> list[list[ExportedTable]]:
    """The tables of each file. A large table may be spread over several."""
    files: list[list[ExportedTable]] = [[]]
    frame = FILE_OVERHEAD + len(msgspec.json.encode(merges))
    count, size = 0, frame
    for table in tables:
        details = len(msgspec.json.encode(_details(table))) + 1
        first, *rest = table.games
        opening = details + first.size + GAME_OVERHEAD
        if count >= MAX_SAVED or size + opening > MAX_BYTES:
            files.append([])
            count, size = 0, frame
        files[-1].append(replace(table, games=[first]))
        count, size = count + 1, size + opening
        for game in rest:
            if count >= MAX_SAVED or size + game.size + GAME_OVERHEAD > MAX_BYTES:
                # Each part of a table has its first game, by which an import joins them again.
                files.append([replace(table, games=[first])])
                count, size = 1, frame + opening
            files[-1][-1].games.append(game)
            count, size = count + 1, size + game.size + GAME_OVERHEAD
    return files


def backup_file(
    tables: list[ExportedTable], merges: list[Merge], read: Callable[[list[int]], dict[int, bytes]]
) -> Iterator[bytes]:
    """In pieces, so that few games are in memory at once. `read` gives their files, by id."""
    all_details: list[object] = []
    with_tables = []
    for table in tables:
        number = b""
        if len(table.games) > 1 or table.name or table.merges or table.declined:
            number = b',"table":%d' % len(all_details)
            all_details.append(_details(table))
        with_tables += [(game, number) for game in table.games]
    with_tables.sort(key=lambda each: each[0].started)
    with_tables.reverse()
    head = {"format": FORMAT, "version": VERSION} | _given(tables=all_details, merges=merges)
    yield msgspec.json.encode(head)[:-1] + b',"games":['
    comma = b""
    for start in range(0, len(with_tables), GAMES_AT_ONCE):
        piece = with_tables[start : start + GAMES_AT_ONCE]
        files = read([game.id for game, _ in piece])
        # A game may have been deleted since the list was made.
        if games := [_with_keys(files[it.id], it, table) for it, table in piece if it.id in files]:
            yield comma + b",".join(games)
            comma = b","
    yield b"]}"


def _with_keys(file: bytes, game: ExportedGame, table: bytes) -> bytes:
    flags = b',"copy":true' * game.copy + b',"hidden":true' * game.hidden
    return file[:-1] + table + flags + b"}"


def _details(table: ExportedTable) -> dict[str, object]:
    """A table's item in the file's `tables` list."""
    return _given(name=table.name, merges=table.merges, declined=table.declined)


def _given(**values: object) -> dict[str, object]:
    return {key: each for key, each in values.items() if each}
