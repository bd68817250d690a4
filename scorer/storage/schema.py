"""The schema as queries see it. The migrations create it, and a test keeps the two alike."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
    false,
)

metadata = MetaData()

game_tables = Table(
    "game_tables",
    metadata,
    Column("id", String, primary_key=True),
    Column("key", String, nullable=False, server_default=""),  # Its first game's, even if deleted.
    Column("owner", String, nullable=False),  # The device that started that game.
    Column("name", String, nullable=False, server_default=""),
    Column("merges", Text, nullable=False, server_default="[]"),
    Column("declined", Text, nullable=False, server_default="[]"),  # Names not to merge.
    Column("stamp", BigInteger, nullable=False, server_default="0"),  # See `membership.bump_stamp`.
    Column("size", Integer, nullable=False, server_default="0"),  # Its games. 0 if deleted.
    sqlite_with_rowid=False,
)

games = Table(
    "games",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("key", String, nullable=False, unique=True),
    Column("watch_key", String, nullable=False, unique=True),
    Column("owner", String, nullable=False),  # The device that started it.
    # No foreign key, which SQLite cannot add to a table that exists.
    Column("table_id", String, nullable=False, server_default=""),
    Column("copy", Boolean, nullable=False, server_default=false()),
    # The game has moved to another key. This row only keeps the old one, as a deleted game's does.
    Column("moved", Boolean, nullable=False, server_default=false()),
    # Copied from the log, so that a poll or a list need not read it.
    Column("head", String, nullable=False),  # The last change's id; "" once the game is deleted.
    Column("started", BigInteger, nullable=False),
    Column("over", Boolean, nullable=False),
    Column("file_id", String, nullable=False, server_default="", index=True),  # Its id in files.
    Column("length", Integer, nullable=False, server_default="0"),
    Column("zone", String, nullable=False, server_default=""),  # See `zones.py`.
    Column("digest_version", Integer, nullable=False, server_default="0"),
    Column("digest", Text),  # A cache: see `digests.py`.
    Column("file", Text),  # A cache of its game file, for backups.
    Index("ix_games_table_id", "table_id", "started", "id"),
)

changes = Table(
    "changes",
    metadata,
    Column("game_id", ForeignKey("games.id"), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("body", Text, nullable=False),
    sqlite_with_rowid=False,
)

# Games that a rematch has named, but that have not reached the server yet.
awaited = Table(
    "awaited",
    metadata,
    Column("key", String, primary_key=True),
    Column("table_id", ForeignKey("game_tables.id"), nullable=False, index=True),
    # The table that awaited it was joined to another, so it must not become that one's first game.
    Column("joined", Boolean, nullable=False, server_default=false()),
)

# Scoring and watch keys that new links have revoked. Nothing here says which table they opened.
replaced_keys = Table(
    "replaced_keys", metadata, Column("key", String, primary_key=True), sqlite_with_rowid=False
)

# The tables on each browser's list.
listings = Table(
    "listings",
    metadata,
    Column("device", String, primary_key=True),
    Column("table_id", ForeignKey("game_tables.id"), primary_key=True, index=True),
    # Taken off the list. The row stays, so that restoring a backup does not list the table again.
    Column("hidden", Boolean, nullable=False, server_default=false()),
    sqlite_with_rowid=False,
)

# Single games that a browser has taken off its list.
hidden = Table(
    "hidden",
    metadata,
    Column("device", String, primary_key=True),
    Column("game_id", ForeignKey("games.id"), primary_key=True),
    sqlite_with_rowid=False,
)

devices = Table(
    "devices",
    metadata,
    Column("device", String, primary_key=True),
    Column("merges", Text, nullable=False, server_default="[]"),  # For its Records page.
    Column("declined", Text, nullable=False, server_default="[]"),
)

# Rights that several browsers share. Each may act as this `owner` of games and tables.
shared_rights = Table(
    "shared_rights",
    metadata,
    Column("device", String, primary_key=True),
    Column("owner", String, primary_key=True),
    sqlite_with_rowid=False,
)

# Links that bring a browser's tables to a new phone.
handovers = Table(
    "handovers",
    metadata,
    Column("key", String, primary_key=True),
    Column("device", String, nullable=False),
    Column("expires", BigInteger, nullable=False),
)

secrets = Table(
    "secrets",
    metadata,
    Column("name", String, primary_key=True),
    Column("value", String, nullable=False),
)
