"""Tables of games. Each game so far becomes a table of one, on the lists that had it."""

import json
from secrets import token_urlsafe

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "game_tables",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("owner", sa.String, nullable=False),
        sa.Column("name", sa.String, nullable=False, server_default=""),
        sa.Column("merges", sa.Text, nullable=False, server_default="[]"),
        sa.Column("stamp", sa.BigInteger, nullable=False, server_default="0"),
        sa.Column("size", sa.Integer, nullable=False, server_default="0"),
        sa.Column("removed", sa.Integer, nullable=False, server_default="0"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "awaited",
        sa.Column("key", sa.String, primary_key=True),
        sa.Column(
            "table_id", sa.String, sa.ForeignKey("game_tables.id"), nullable=False, index=True
        ),
    )
    op.create_table(
        "hidden",
        sa.Column("device", sa.String, primary_key=True),
        sa.Column("game_id", sa.Integer, sa.ForeignKey("games.id"), primary_key=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "devices",
        sa.Column("device", sa.String, primary_key=True),
        sa.Column("merges", sa.Text, nullable=False, server_default="[]"),
    )
    _seat_games()
    _list_tables()


def _seat_games() -> None:
    for column in (
        sa.Column("table_id", sa.String, nullable=False, server_default=""),
        sa.Column("stamp", sa.BigInteger, nullable=False, server_default="0"),
        sa.Column("copy", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("file_id", sa.String, nullable=False, server_default=""),
        sa.Column("length", sa.Integer, nullable=False, server_default="0"),
        sa.Column("digest", sa.Text),
    ):
        op.add_column("games", column)
    connection = op.get_bind()
    creates = connection.exec_driver_sql(
        "SELECT id, body FROM games LEFT JOIN changes ON game_id = id AND position = 0"
    )
    rows = [
        {"id": game, "table_id": token_urlsafe(12), "file_id": body and json.loads(body)["id"]}
        for game, body in creates
    ]
    if rows:
        update = "UPDATE games SET table_id = :table_id, file_id = COALESCE(:file_id, '')"
        connection.execute(sa.text(f"{update}, stamp = 1 WHERE id = :id"), rows)
    op.execute(
        "INSERT INTO game_tables (id, owner, stamp, size, removed) SELECT table_id, owner, 1,"
        " CAST(head <> '' AS INTEGER), CAST(head = '' AS INTEGER) FROM games"
    )
    op.create_index("ix_games_table_id", "games", ["table_id", "started", "id"])
    op.create_index("ix_games_file_id", "games", ["file_id"])


def _list_tables() -> None:
    op.execute(
        "CREATE TEMPORARY TABLE listed AS"
        " SELECT device, table_id FROM listings JOIN games ON games.id = game_id"
    )
    op.drop_table("listings")
    op.create_table(
        "listings",
        sa.Column("device", sa.String, primary_key=True),
        sa.Column(
            "table_id", sa.String, sa.ForeignKey("game_tables.id"), primary_key=True, index=True
        ),
        sqlite_with_rowid=False,
    )
    op.execute("INSERT INTO listings SELECT device, table_id FROM listed")
    op.drop_table("listed")
