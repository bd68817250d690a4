"""Translates the logs and deleted games of older releases, so that no query knows their forms."""

from contextlib import suppress

import msgspec
import sqlalchemy as sa
from alembic import op

from scorer.files.upgrade import EVERY_DEVICE, id_from_time, read_change

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    connection = op.get_bind()
    _translate_logs(connection)
    unlisted = (
        "INSERT INTO listings (device, table_id, hidden) SELECT :device, id, TRUE FROM game_tables"
        " WHERE size = 0 AND id IN (SELECT table_id FROM games WHERE file_id = '')"
        " AND NOT EXISTS (SELECT 1 FROM listings WHERE table_id = game_tables.id)"
    )
    connection.execute(sa.text(unlisted), {"device": EVERY_DEVICE})
    nameless = connection.execute(sa.text("SELECT id, started FROM games WHERE file_id = ''")).all()
    for game, started in nameless:
        update = sa.text("UPDATE games SET file_id = :file_id WHERE id = :id")
        connection.execute(update, {"id": game, "file_id": id_from_time(started)})


def _translate_logs(connection: sa.Connection) -> None:
    with_rules = "SELECT game_id, position, body FROM changes WHERE body LIKE '%\"call_at\"%'"
    rows = []
    for game, position, body in connection.execute(sa.text(with_rules)):
        with suppress(msgspec.DecodeError):  # One damaged game must not stop the upgrade.
            translated = msgspec.json.encode(read_change(msgspec.json.decode(body))).decode()
            rows.append({"game": game, "position": position, "body": translated})
    if rows:
        update = "UPDATE changes SET body = :body WHERE game_id = :game AND position = :position"
        connection.execute(sa.text(update), rows)
