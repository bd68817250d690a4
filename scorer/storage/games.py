"""A game is stored as its log of changes, which only ever grows."""

import base64
import hashlib
from collections.abc import Iterable, Sequence

import msgspec
import sqlalchemy as sa
from msgspec import Struct

from scorer.core.changes import Change, Create
from scorer.core.history import replay
from scorer.core.problems import RefusedError
from scorer.core.referee import admit
from scorer.core.scoreboard import score
from scorer.storage.database import Database
from scorer.storage.tables import changes, games, listings

_LOG = msgspec.json.Decoder(list[Change])

# Built once: composing a statement costs more than running it.
_LISTED = sa.exists().where(
    listings.c.game_id == games.c.id, listings.c.device == sa.bindparam("device")
)
_GAME = sa.select(games.c.id, games.c.head, games.c.owner, _LISTED.label("listed"))
_BY_KEY = {False: games.c.key, True: games.c.watch_key}
_FIND = {watch: _GAME.where(key == sa.bindparam("key")) for watch, key in _BY_KEY.items()}
_LOCK = _FIND[False].with_for_update(of=games)
_HEAD = {
    watch: sa.select(games.c.head).where(key == sa.bindparam("key"))
    for watch, key in _BY_KEY.items()
}
_BODIES = (
    sa.select(changes.c.body)
    .where(changes.c.game_id == sa.bindparam("game_id"))
    .order_by(changes.c.position)
)
_APPEND = sa.insert(changes)
_ADVANCE = sa.update(games).where(games.c.id == sa.bindparam("game_id"))


class MissingError(Exception):
    pass


class DeletedError(Exception):
    pass


class StoredGame(Struct):
    id: int
    log: list[Change]
    owned: bool
    listed: bool


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database

    def head(self, key: str, *, watching: bool) -> str | None:
        with self._database.reading() as connection:
            head: str | None = connection.scalar(_HEAD[watching], {"key": key})
        return head

    def find(self, key: str, device: str, *, watching: bool = False) -> StoredGame:
        with self._database.reading() as connection:
            return _load(connection, _FIND[watching], key, device)

    def apply(
        self, key: str, device: str, offered: Sequence[Change]
    ) -> tuple[list[Change], RefusedError | None]:
        """Stores changes in order, up to the first refusal. Returns the log and that refusal."""
        with self._database.writing() as connection:
            if offered and isinstance(offered[0], Create):
                self._create(connection, key, device, offered[0])
            stored = _load(connection, _LOCK, key, device)
            log, refusal = stored.log, None
            try:
                for change in offered:
                    log = admit(log, change)
            except RefusedError as error:
                refusal = error
            if len(log) > len(stored.log):
                _append(connection, stored.id, log, len(stored.log))
                connection.execute(_ADVANCE, {"game_id": stored.id, **_digest(log)})
            if not stored.listed:
                self._list(connection, stored.id, device)
        return log, refusal

    def create(self, device: str, creates: dict[str, Create]) -> None:
        """Stores all these games, by key, or none of them."""
        with self._database.writing() as connection:
            for key, create in creates.items():
                self._create(connection, key, device, create)

    def delete(self, game_id: int) -> None:
        """The keys stay, so that a phone that was offline cannot bring the game back."""
        with self._database.writing() as connection:
            connection.execute(_ADVANCE, {"game_id": game_id, "head": "", "owner": ""})
            connection.execute(sa.delete(changes).where(changes.c.game_id == game_id))
            connection.execute(sa.delete(listings).where(listings.c.game_id == game_id))

    def _create(self, connection: sa.Connection, key: str, device: str, create: Create) -> None:
        log = admit([], create)
        row = {"key": key, "watch_key": watch_key(key), "owner": device, **_digest(log)}
        insert = self._database.insert_if_new(games).returning(games.c.id)
        if game_id := connection.scalar(insert, row | {"started": create.value.started}):
            _append(connection, game_id, log, 0)
            self._list(connection, game_id, device)

    def _list(self, connection: sa.Connection, game_id: int, device: str) -> None:
        listing = {"device": device, "game_id": game_id}
        connection.execute(self._database.insert_if_new(listings), listing)


def derived_key(*parts: str) -> str:
    """128 bits that stand for these parts, and do not reveal them."""
    digest = hashlib.sha256(msgspec.json.encode(parts)).digest()
    return base64.urlsafe_b64encode(digest[:16]).decode().rstrip("=")


def watch_key(key: str) -> str:
    return derived_key("watch", key)


def decode_log(bodies: Iterable[str]) -> list[Change]:
    return _LOG.decode(f"[{','.join(bodies)}]")


def _load(connection: sa.Connection, query: sa.Executable, key: str, device: str) -> StoredGame:
    row = connection.execute(query, {"key": key, "device": device}).first()
    if row is None:
        raise MissingError
    log = decode_log(connection.scalars(_BODIES, {"game_id": row.id}).all())
    if not log:
        raise DeletedError
    return StoredGame(row.id, log, row.owner == device, row.listed)


def _append(connection: sa.Connection, game_id: int, log: list[Change], start: int) -> None:
    rows = [
        {"game_id": game_id, "position": position, "body": msgspec.json.encode(change).decode()}
        for position, change in enumerate(log[start:], start)
    ]
    connection.execute(_APPEND, rows)


def _digest(log: list[Change]) -> dict[str, object]:
    return {"head": log[-1].id, "over": score(replay(log).game).over}
