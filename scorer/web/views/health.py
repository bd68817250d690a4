"""For whatever watches over the server."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from scorer.web.services import services

routes = Blueprint("health", __name__)


@routes.get("/healthz")
def health() -> ResponseReturnValue:
    services().games.head("", watching=False)
    return "ok\n", {"Content-Type": "text/plain"}
