"""Wires the app together."""

from importlib import import_module
from pkgutil import iter_modules

from flask import Flask
from flask_compress import Compress

from scorer.settings import Settings
from scorer.storage.database import Database
from scorer.storage.games import Games
from scorer.storage.schema import prepare
from scorer.storage.shelf import Shelf
from scorer.web import cookies, errors, guards, links, templating, views
from scorer.web.folders import TEMPLATES
from scorer.web.frontend import assets, offline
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
    for part in (templating, cookies, links, guards, errors):
        part.install(app)
    areas = [
        import_module(f".{each.name}", views.__name__) for each in iter_modules(views.__path__)
    ]
    for area in (*areas, assets, offline):
        app.register_blueprint(area.routes)
    return app
