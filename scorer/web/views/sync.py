"""Where phones send their waiting changes, and ask for those of others."""

from typing import Any

import msgspec
from flask import Blueprint, Response, after_this_request, request
from msgspec import Struct

from scorer.core.log.changes import Change, Create
from scorer.core.log.checks import MALFORMED
from scorer.core.problems import Problem, RefusedError
from scorer.files.upgrade import read_change
from scorer.storage.games import DeletedError, MissingError, Poll
from scorer.storage.zones import learn_zone
from scorer.web.bodies import json_answer, posted_json
from scorer.web.cookies import device
from scorer.web.guards import check_rate_limit, csrf
from scorer.web.links import GAME, link, read_link, scorers_only
from scorer.web.services import services

routes = Blueprint("sync", __name__, url_prefix=GAME)

# A token would go stale on a phone with no signal. None is needed: the link is the secret.
csrf.exempt(routes)

BATCH = 20  # Changes taken from one request, so that no phone holds the database for long.


class Batch(Struct):
    changes: list[Any]
    table: str | None = None  # For a new game, the scoring address of any game of its table.
    head: str = ""  # The last change that the phone knows the server to have had.
    discard: list[str] = []  # Asks to delete the game, unless its log has ids other than these.


@routes.get("/changes")
def poll() -> Response:
    """Nearly all of a busy server's requests are unchanged polls, which read no log."""
    games, key, watching = services().games, link().key, link().watching
    found = games.poll(key, watching=watching)
    if found and found.head and request.if_none_match.contains_weak(found.head):
        return Response(status=304, headers=_table_headers(found))
    after_this_request(_add_table_headers)
    return _answer(games.find(key, "", watching=watching).log, [])


@routes.post("/changes")
def receive() -> Response:
    after_this_request(_add_table_headers)
    batch, changes, problems = _read_batch(posted_json())
    games, key = services().games, link().key
    table = named.key if (named := read_link(batch.table or "")) else ""
    if changes and isinstance(changes[0], Create) and not games.poll(key):
        check_rate_limit()
    try:
        log, refusal = games.apply(key, device(), changes, table=table, head=batch.head)
    except RefusedError as error:
        return _answer([], error.problems)
    except MissingError:
        if changes or not problems:
            raise
        return _answer([], problems)  # What could not be read may have been its `create`.
    # A game that another phone has added to is not this phone's to discard.
    if {change.id for change in log} <= {*batch.discard} and link().stored.owned:
        games.delete(link().stored.id)
        raise DeletedError
    return _answer(log, refusal.problems if refusal else problems)


@routes.get("/table.json")
def table() -> Response:
    return json_answer(services().tables.read(link().key, watching=link().watching))


@routes.post("/zone")
@scorers_only
def zone() -> Response:
    """A scorer's phone offers its time zone. The answer is the table, with the zone it has."""
    body = posted_json()
    if isinstance(body, dict) and isinstance(offered := body.get("zone"), str):
        learn_zone(services().database, link().key, offered)
    return table()


def _read_batch(body: object) -> tuple[Batch, list[Change], list[Problem]]:
    """The batch, its changes up to the first that cannot be read, and the problem with that one."""
    batch = Batch([])
    changes: list[Change] = []
    try:
        batch = msgspec.convert(body, Batch)
        if batch.table and (not (named := read_link(batch.table)) or named.watching):
            return Batch([]), [], [MALFORMED]
        for each in batch.changes[:BATCH]:
            changes.append(read_change(each))
    except msgspec.ValidationError:
        return batch, changes, [MALFORMED]
    return batch, changes, []


def _answer(log: list[Change], problems: list[Problem]) -> Response:
    response = json_answer({"log": log, "problems": problems}, 422 if problems else 200)
    if log:
        response.set_etag(log[-1].id, weak=True)
    return response


def _add_table_headers(response: Response) -> Response:
    if response.status_code < 500 and (
        found := services().games.poll(link().key, watching=link().watching)
    ):
        response.headers.update(_table_headers(found))
    return response


def _table_headers(found: Poll) -> dict[str, str]:
    return {"X-Yaniv-Table": str(found.stamp), "X-Yaniv-Table-Address": found.table}
