"""The schema as queries see it. The migrations create it, and a test keeps the two alike."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Integer,
    MetaData,
    String,
    Table,
    Text,
)

metadata = MetaData()

games = Table(
    "games",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("key", String, nullable=False, unique=True),
    Column("watch_key", String, nullable=False, unique=True),
    Column("owner", String, nullable=False),  # The device that started it.
    # Copied from the log, so that a poll or a list need not read it.
    Column("head", String, nullable=False),  # The last change's id; "" once the game is deleted.
    Column("started", BigInteger, nullable=False),
    Column("over", Boolean, nullable=False),
)

changes = Table(
    "changes",
    metadata,
    Column("game_id", ForeignKey("games.id"), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("body", Text, nullable=False),
    sqlite_with_rowid=False,
)

listings = Table(
    "listings",
    metadata,
    Column("device", String, primary_key=True),
    Column("game_id", ForeignKey("games.id"), primary_key=True, index=True),
    sqlite_with_rowid=False,
)

secrets = Table(
    "secrets",
    metadata,
    Column("name", String, primary_key=True),
    Column("value", String, nullable=False),
)
