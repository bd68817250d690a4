"""The conditions that several modules' queries share. They take the parameters key and device."""

import sqlalchemy as sa

from scorer.storage.schema import game_tables, games, hidden, listings, shared_rights

BY_SCORING_KEY = games.c.key == sa.bindparam("key")
BY_WATCH_KEY = games.c.watch_key == sa.bindparam("key")
BY_KEY = {False: BY_SCORING_KEY, True: BY_WATCH_KEY}  # Indexed by whether the reader only watches.
DEVICE = sa.bindparam("device", type_=sa.String)
ON_LIST = (listings.c.device == DEVICE) & ~listings.c.hidden
AT_KNOWN_TABLE = sa.exists().where(
    listings.c.table_id == games.c.table_id, listings.c.device == DEVICE
)
AT_LISTED_TABLE = AT_KNOWN_TABLE.where(~listings.c.hidden)
SHOWN = ~sa.exists().where(hidden.c.game_id == games.c.id, hidden.c.device == DEVICE)

_SHARED_OWNERS = sa.select(shared_rights.c.owner).where(shared_rights.c.device == DEVICE)
OWNS_GAME = (games.c.owner == DEVICE) | games.c.owner.in_(_SHARED_OWNERS)
OWNS_TABLE = (game_tables.c.owner == DEVICE) | game_tables.c.owner.in_(_SHARED_OWNERS)
