"""Where phones send their waiting changes, and ask for those of others."""

from typing import Any

import msgspec
from flask import Blueprint, Response, abort, request
from msgspec import Raw, Struct

from scorer.core.changes import Change, Create
from scorer.core.checks import MALFORMED
from scorer.core.problems import Problem, RefusedError
from scorer.web.cookies import device
from scorer.web.guards import count_new_game, csrf
from scorer.web.links import GAME, link
from scorer.web.services import services

routes = Blueprint("sync", __name__, url_prefix=GAME)

# A token would go stale on a phone with no signal. None is needed: the link is the secret,
# and a browser does not let another site post JSON here.
csrf.exempt(routes)

BATCH = 20  # Changes taken from one request, so that no phone holds the database for long.


class Batch(Struct):
    changes: list[Raw]


@routes.get("/changes")
def poll() -> Response:
    """Nearly all of a busy server's requests are unchanged polls, which read no log."""
    games, key, watching = services().games, link().key, link().watching
    head = games.head(key, watching=watching)
    if head and request.if_none_match.contains_weak(head):
        return Response(status=304)
    return _answer(games.find(key, "", watching=watching).log, [])


@routes.post("/changes")
def receive() -> Response:
    if not request.is_json:
        abort(415)
    changes, problems = _read_batch(request.get_data())
    games, key = services().games, link().key
    if changes and isinstance(changes[0], Create) and games.head(key, watching=False) is None:
        count_new_game()
    try:
        log, refusal = games.apply(key, device(), changes)
    except RefusedError as error:
        return _answer([], error.problems)
    return _answer(log, refusal.problems if refusal else problems)


def _read_batch(body: bytes) -> tuple[list[Change], list[Problem]]:
    """The changes before the first that cannot be read."""
    changes: list[Any] = []
    try:
        for raw in msgspec.json.decode(body, type=Batch).changes[:BATCH]:
            changes.append(msgspec.json.decode(raw, type=Change))
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return changes, [MALFORMED]
    return changes, []


def _answer(log: list[Change], problems: list[Problem]) -> Response:
    body = msgspec.json.encode({"log": log, "problems": problems})
    response = Response(body, 422 if problems else 200, mimetype="application/json")
    if log:
        response.set_etag(log[-1].id, weak=True)
    return response
