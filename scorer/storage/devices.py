"""Gives one browser the tables and rights of another: a new phone, or one that lost its cookie."""

import time

import sqlalchemy as sa

from scorer.storage.database import Database
from scorer.storage.keys import new_key
from scorer.storage.membership import lock_membership
from scorer.storage.schema import (
    devices,
    game_tables,
    games,
    handovers,
    hidden,
    listings,
    shared_rights,
)

HANDOVER_SECONDS = 600


def start_handover(database: Database, device: str) -> str:
    """The key of a link that gives this browser's tables to whoever confirms it in time."""
    key, now = new_key(), int(time.time())
    with database.writing() as connection:
        connection.execute(sa.delete(handovers).where(handovers.c.expires <= now))
        row = {"key": key, "device": device, "expires": now + HANDOVER_SECONDS}
        connection.execute(sa.insert(handovers), row)
    return key


def handover_from(database: Database, key: str) -> str | None:
    """The browser that made this link, unless it has expired."""
    valid = sa.select(handovers.c.device).filter_by(key=key)
    with database.reading() as connection:
        return connection.scalars(valid.where(handovers.c.expires > int(time.time()))).first()


def copy_device(database: Database, old: str, new: str) -> None:
    """Gives `new` the lists and rights that `old` has now. Later tables are not shared."""
    its_tables = sa.select(listings.c.table_id).filter_by(device=old)
    with database.reading() as connection:
        if old == new or not connection.scalar(its_tables.limit(1)):
            return
    with database.writing() as connection:
        lock_membership(database, connection)
        owner = new_key()  # A new owner id, which both browsers share through `shared_rights`.
        for sql_table, table_id in (games, games.c.table_id), (game_tables, game_tables.c.id):
            owned = sa.update(sql_table).filter_by(owner=old).where(table_id.in_(its_tables))
            connection.execute(owned.values(owner=owner))
        connection.execute(sa.insert(shared_rights), {"device": old, "owner": owner})
        for sql_table in shared_rights, listings, hidden, devices:
            columns = [sa.literal(new) if each.name == "device" else each for each in sql_table.c]
            copied = sa.select(*columns).where(sql_table.c.device == old)
            connection.execute(
                database.insert_if_new(sql_table).from_select(list(sql_table.c), copied)
            )
        shown = listings.c.table_id.in_(its_tables.filter_by(hidden=False))
        connection.execute(
            sa.update(listings).filter_by(device=new).where(shown).values(hidden=False)
        )
