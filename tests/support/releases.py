"""What a release stored of one season, in `tests/data/releases/*/season`. Each tells this story.

| Table | Games, by their names in links.json |
|---|---|
| Thursdays, where Ben is Benjamin | first, second, deleted, hidden, last, rematch, current |
| Inès and Karl's | holiday, holiday again. The phone took it off its list (in 1.1, unsent) |
| Office, which the phone watches | office, office again (watched) |
| Ana and Noé's | set aside: the saved sheet was kept, and the phone's two rounds set aside |
| Eva and Yann's | unsettled: the same conflict, with no choice made yet |
| Paul and Rita's, not the phone's | early, which names a game that is still awaited |

The signal went before the last round of `last`, so only the phone has that round, `rematch` and
`current`. A round of `current`, an adjustment of `set aside` and a new game are half typed.
"""

import json
import shutil
from contextlib import closing
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from scorer.settings import Settings
from scorer.storage.database import Database
from scorer.storage.migrator import MIGRATIONS

FOLDER = Path(__file__).parents[1] / "data" / "releases"


class Season:
    def __init__(self, folder):
        self.folder, self.release = folder, folder.parent.name
        self.links, self.phone = self.read("links.json"), self.read("phone.json")

    def read(self, name):
        return json.loads((self.folder / name).read_bytes())


# A release with two database revisions has a season for each.
SEASONS = [Season(folder) for folder in sorted(FOLDER.glob("*/season*"))]
LAST_SEASONS = {season.release: season for season in SEASONS}
# Beside or before a season: one game, as a database, a file and a phone held it.
ONE_GAME = sorted(file.parent for file in FOLDER.glob("*/game.json"))


def matches_release(found, released):
    """Whether they are equal, apart from keys added since and a file's version."""
    if isinstance(released, dict):
        return all(
            matches_release(found[key], value)
            for key, value in released.items()
            if key != "version"
        )
    if isinstance(released, list):
        return len(found) == len(released) and all(map(matches_release, found, released))
    return found == released


def load_database(folder, data_dir, database_url=""):
    """Gives a server the database in that folder, as its release left it, on either engine."""
    data_dir.mkdir(exist_ok=True)
    file = shutil.copy(folder / "yaniv.sqlite3", data_dir)
    if not database_url:
        return
    released, schema = sa.create_engine(f"sqlite:///{file}", poolclass=sa.NullPool), sa.MetaData()
    schema.reflect(released)
    schema.remove(version := schema.tables["alembic_version"])
    database = Database(Settings(database_url=database_url))
    with closing(database), released.connect() as source, database.writing() as target:
        config = Config(attributes={"connection": target})
        config.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(config, source.scalar(version.select()))
        for table in schema.sorted_tables:
            for row in source.execute(table.select()).mappings():
                target.execute(table.insert(), dict(row))
        target.exec_driver_sql("SELECT setval('games_id_seq', max(id)) FROM games")


def load_phone(phone, stored):
    """Replaces the phone's cookies and storage with a release's. The app stays installed."""
    phone.page.goto(f"{phone.url}/healthz")
    phone.start_afresh()
    phone.context.add_cookies(
        [
            {"name": name, "value": text, "url": phone.url}
            for name, text in stored["cookies"].items()
        ]
    )
    phone.page.goto(f"{phone.url}/healthz")
    phone.page.evaluate(
        """async (stored) => {
          Object.assign(localStorage, stored.localStorage);
          for (const { name, version, stores } of stored.indexedDB) {
            const opening = indexedDB.open(name, version);
            opening.onupgradeneeded = () => {
              for (const { name, keyPath, records } of stores) {
                const store = opening.result.createObjectStore(name, { keyPath });
                for (const record of records) store.put(record);
              }
            };
            await new Promise((done) => (opening.onsuccess = () => done(opening.result.close())));
          }
        }""",
        stored,
    )
    return phone
