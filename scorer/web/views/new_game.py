"""The form that starts a game, or records one played on paper."""

import time
from contextlib import suppress

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from scorer.core.days import day_at
from scorer.core.input.choosing import Typed, expand_preset, fields_from_link
from scorer.core.input.paper import on_paper
from scorer.core.log.changes import Add, Create
from scorer.core.log.checks import MALFORMED
from scorer.core.problems import Problem, RefusedError, refuse
from scorer.core.scoring.game import Stop, last_entry
from scorer.core.tables.new_game_defaults import (
    NewGameDefaults,
    full_address,
    game_to_end,
    is_rematch,
    new_game_defaults,
    table_option,
)
from scorer.core.view import Form
from scorer.web.cookies import device
from scorer.web.forms import blank_form, refused_form, submission_key
from scorer.web.guards import check_rate_limit
from scorer.web.languages import language
from scorer.web.links import Link, linked_table, read_link
from scorer.web.new_game_form import NewGameForm
from scorer.web.services import services
from scorer.web.views.rules import rules_url

routes = Blueprint("new_game", __name__)

TABLES_OFFERED = 50
# `after` is the game that this one follows, and `table` is the table chosen. `way_in` is the one
# that the form was opened for: if the names disagree with it, the player is asked before starting.
TABLE_FIELDS = ("after", "table", "way_in")
MISMATCH = Problem("mismatch")


@routes.get("/new")
def form() -> str:
    typed = fields_from_link(request.args.to_dict())
    typed["way_in"] = typed.get("table") or typed.get("after", "")
    return _draw(blank_form(), *_resolve(typed))


@routes.post("/new")
def start() -> ResponseReturnValue:
    sent = expand_preset(request.form.to_dict())
    if "answer" in sent:  # The player was asked which table to count the game at.
        sent |= {"table": sent["answer"], "way_in": ""}
    if "read" in sent:  # The button that opens the rules.
        return redirect(_rules_page(_resolve(sent)[0]), 303)
    try:
        # A Rematch button sends none of these fields. `finished` marks a paper game.
        key = _from_form(sent) if {"table", "way_in", "finished"} & sent.keys() else _rematch(sent)
    except RefusedError as error:
        status = 200 if MISMATCH in error.problems else 422  # A question is not an error.
        return _draw(refused_form(error), *_resolve(sent)), status
    return redirect(url_for("game.play", address=f"/game/{key}"), 303)


def _resolve(sent: Typed) -> tuple[dict[str, str], NewGameDefaults]:
    """The fields with each table under its usual address, and what the form offers for them."""
    listed = services().lists.tables(device(), with_hidden=True)
    tables = {table.id: table for table in listed[:TABLES_OFFERED]}
    typed = {**sent, **{key: full_address(sent.get(key, ""), listed) for key in TABLE_FIELDS}}
    typed["table"] = typed["table"] or typed["way_in"] or typed["after"]
    for field in "table", "way_in":
        with suppress(RefusedError):
            table = linked_table(typed[field], field)
            tables[table.id], typed[field] = table, table.address
    return typed, new_game_defaults([table_option(table) for table in tables.values()], typed)


def _rematch(sent: Typed) -> str:
    """With no choice of table, a game is a rematch of `after`, or else starts a table."""
    create, after = NewGameForm().create(""), _scoring_key(sent.get("after", ""))
    check_rate_limit()
    return services().games.rematch(device(), after, create) if after else _create(create, "")


def _from_form(sent: Typed) -> str:
    typed, defaults = _resolve(sent)
    create = NewGameForm().create(_zone(defaults))
    refuse([MISMATCH] if defaults.mismatch and "table" in sent else [])
    address = defaults.chosen.address if defaults.chosen and typed["table"] else ""
    if not address and (sent.get("table") or typed["table"]) not in ("", "auto", "new"):
        linked_table(typed["table"], "table")  # Raises the cause.
    check_rate_limit()
    key = _scoring_key(address)
    if key and (ending := game_to_end(services().tables.read(key), typed)):
        unfinished, stop = ending
        _stop(Link(unfinished), stop, create.value.started)
    if key and is_rematch(services().tables.read(key), typed["after"]) and not on_paper(typed):
        return services().games.rematch(device(), _scoring_key(typed["after"]), create)
    return _create(create, key)


def _create(create: Create, table: str) -> str:
    key = submission_key(device())  # Unguessable, but the same if the form is sent twice.
    services().games.create(device(), key, create, table=table)
    return key


def _stop(game: Link, stop: Stop, at: int) -> None:
    last = last_entry(game.history.game)
    change = Add(last, stop, at=at, id=submission_key()[:12])
    services().games.apply(game.key, device(), [change])


def _scoring_key(address: str) -> str:
    link = read_link(address)
    if address and (not link or link.watching):
        raise RefusedError(MALFORMED)
    return link.key if link else ""


def _rules_page(typed: Typed) -> str:
    """The rules' address, with the form's fields so that Back refills it. Keys are shortened."""
    private = ("csrf_token", "nonce", "read", "way_in")
    fields = {name: text for name, text in typed.items() if text and name not in private}
    return rules_url(language(), fields | {"from": "new"})


def _draw(form: Form, typed: Typed, defaults: NewGameDefaults) -> str:
    today = day_at(int(time.time()), _zone(defaults))
    return render_template(
        "new.html", form=replace(form, typed=typed), defaults=defaults, today=today
    )


def _zone(defaults: NewGameDefaults) -> str:
    return defaults.chosen.zone if defaults.chosen else ""
