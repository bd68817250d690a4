"""Wires the app together."""

from flask import Flask
from flask_compress import Compress

from scorer.settings import Settings
from scorer.storage.database import Database
from scorer.storage.games import Games
from scorer.storage.schema import prepare
from scorer.storage.shelf import Shelf
from scorer.web import (
    assets,
    cookies,
    errors,
    files,
    game,
    guards,
    home,
    installing,
    new_game,
    polls,
    rules,
    sharing,
    sync,
    templating,
)
from scorer.web.folders import TEMPLATES
from scorer.web.services import Services


def build_app(settings: Settings) -> Flask:
    database = Database(settings)
    try:
        kept_secret = prepare(database)
    except Exception:
        database.close()
        raise
    app = errors.DiscreetFlask("scorer", template_folder=TEMPLATES, static_folder=None)
    app.secret_key = settings.secret_key or kept_secret
    app.extensions["yaniv"] = Services(settings, database, Games(database), Shelf(database))

    app.config.update(COMPRESS_ALGORITHM=["br", "gzip"], COMPRESS_BR_LEVEL=5)
    Compress(app)
    for part in (templating, cookies, guards, errors, polls):
        part.install(app)
    for area in (assets, files, game, home, installing, new_game, rules, sharing, sync):
        app.register_blueprint(area.routes)
    return app
