"""Each table stores its first game's key, and games dated in the future are brought back."""

import json
import time

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _date_games()
    op.add_column("game_tables", sa.Column("key", sa.String, nullable=False, server_default=""))
    op.execute(
        "UPDATE game_tables SET key = (SELECT key FROM games WHERE table_id = game_tables.id"
        " ORDER BY started, games.id LIMIT 1)"
    )
    op.add_column(
        "listings", sa.Column("hidden", sa.Boolean, nullable=False, server_default=sa.false())
    )
    # A late rematch of a deleted table could await a key that a game already has.
    op.execute("DELETE FROM awaited WHERE key IN (SELECT key FROM games)")
    op.add_column("games", sa.Column("file", sa.Text))
    op.execute("UPDATE games SET digest = NULL")
    op.execute("ALTER TABLE games DROP COLUMN stamp")
    op.execute("ALTER TABLE game_tables DROP COLUMN removed")


def _date_games() -> None:
    """A phone's wrong clock dated some games in the future. Use the time they were stored."""
    connection, now = op.get_bind(), int(time.time())
    ahead = (
        "SELECT id, stamp, body FROM games JOIN changes ON game_id = id AND position = 0"
        " WHERE started > :now"
    )
    for game, stamp, body in connection.execute(sa.text(ahead), {"now": now}).all():
        create = json.loads(body)
        started = create["value"]["started"] = min(stamp // 1000 or now, now)
        row = {"id": game, "started": started, "body": json.dumps(create)}
        for update in (
            "UPDATE games SET started = :started WHERE id = :id",
            "UPDATE changes SET body = :body WHERE game_id = :id AND position = 0",
        ):
            connection.execute(sa.text(update), row)
