"""A table's links redirect to its current game or its page. Any of its games' keys works."""

import time

from flask import Blueprint, redirect, request, url_for
from werkzeug import Response

from scorer.core.tables.current import destination, followed
from scorer.web.frontend.offline import offline_page
from scorer.web.services import services

routes = Blueprint("table_links", __name__)


@routes.get("/table/<key:key>")
@offline_page("link")
def score(key: str) -> Response:
    return _redirect(key, watching=False)


@routes.get("/follow/<key:key>")
@offline_page("link")
def follow(key: str) -> Response:
    return _redirect(key, watching=True)


def _redirect(key: str, *, watching: bool) -> Response:
    """With `?current`, leads to the latest game even if it is over, so watchers see the result."""
    table, now = services().tables.read(key, watching=watching), int(time.time())
    path = followed(table.games).address if "current" in request.args else destination(table, now)
    by = request.args.get("by") if path.endswith("/table") else None
    response = redirect(url_for("game.play", address=path, lang=request.args.get("lang"), by=by))
    response.headers["Cache-Control"] = "no-store"
    return response
