"""The rules, at an address per language."""

import re
from contextlib import suppress
from urllib.parse import urlencode

from flask import Blueprint, abort, g, redirect, render_template, request
from flask.typing import ResponseReturnValue

from scorer.core.history import replay
from scorer.core.rules import Rules
from scorer.storage.games import DeletedError, MissingError
from scorer.web import examples
from scorer.web.guards import KEY
from scorer.web.languages import CODES, language
from scorer.web.services import services

routes = Blueprint("rules", __name__)


@routes.get("/rules")
def in_readers_language() -> ResponseReturnValue:
    query = urlencode(request.args)
    return redirect(f"/{language()}/rules?{query}".rstrip("?"))


@routes.get("/<code>/rules")
def rules(code: str) -> str:
    if code not in CODES:
        abort(404)
    g.language = code
    address = request.args.get("game", "")
    query = {"game": address} if address else {}
    return render_template(
        "rules.html",
        examples=examples,
        address=address,
        table=_table_rules(address),
        translations={to: f"/{to}/rules?{urlencode(query | {'lang': to})}" for to in CODES},
    )


def _table_rules(address: str) -> Rules | None:
    """A game that the server does not have may still be on the phone, which then fills this in."""
    if found := re.fullmatch(rf"/(game|watch)/({KEY})", address):
        with suppress(MissingError, DeletedError):
            stored = services().games.find(found[2], "", watching=found[1] == "watch")
            return replay(stored.log).game.rules
    return None
