"""The list of games that each browser scores."""

from collections import defaultdict

import sqlalchemy as sa

from scorer.core.history import History, replay
from scorer.storage.database import Database
from scorer.storage.games import decode_log
from scorer.storage.tables import changes, games, listings


class Shelf:
    def __init__(self, database: Database) -> None:
        self._database = database

    def games(
        self,
        device: str,
        *,
        count: int | None = None,
        skip: int = 0,
        unfinished_first: bool = False,
    ) -> dict[str, History]:
        """This device's games by key, newest first."""
        order = [games.c.started.desc(), games.c.id.desc()]
        page = (
            sa.select(games.c.id, games.c.key)
            .join(listings)
            .where(listings.c.device == device)
            .order_by(*([games.c.over, *order] if unfinished_first else order))
            .limit(count)
            .offset(skip)
        )
        logs = (
            sa.select(changes.c.game_id, changes.c.body)
            .where(changes.c.game_id.in_(page.with_only_columns(games.c.id)))
            .order_by(changes.c.game_id, changes.c.position)
        )
        bodies = defaultdict(list)
        with self._database.reading() as connection:
            rows = connection.execute(page).all()
            for game_id, body in connection.execute(logs):
                bodies[game_id].append(body)
        return {row.key: replay(decode_log(bodies[row.id])) for row in rows if row.id in bodies}

    def remove(self, device: str, game_id: int) -> None:
        with self._database.writing() as connection:
            listing = (listings.c.device == device) & (listings.c.game_id == game_id)
            connection.execute(sa.delete(listings).where(listing))
