"""Joining a table to another, giving it new links, and moving one game."""

from collections.abc import Callable
from contextlib import suppress

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorer.core.input.typed import name_key
from scorer.core.keys import key_of
from scorer.core.problems import Problem, RefusedError
from scorer.core.tables.digest import digest
from scorer.core.tables.people import people
from scorer.core.tables.table import Table
from scorer.storage.joining import TableJoin
from scorer.storage.keys import derived_key
from scorer.storage.moving import NOT_OWNER, SAME_TABLE, move_game, replace_links
from scorer.web.cookies import device
from scorer.web.forms import blank_form
from scorer.web.guards import check_rate_limit
from scorer.web.links import GAME, link, linked_table, scorers_only
from scorer.web.services import services

routes = Blueprint("moving", __name__, url_prefix=GAME)

OFFERED = 5  # How many of the browser's other tables the form lists.


@routes.route("/table/move", methods=["GET", "POST"])
@scorers_only
def manage_table() -> ResponseReturnValue:
    """Joins this table to another, or gives it new links."""
    database, key = services().database, link().key
    if _is_second_tap():
        return _to_table(_next_address(), "new_links")
    table = services().tables.read(key)

    def act(other: Table | None) -> ResponseReturnValue | dict[str, object]:
        if not other:  # With no table to join, the form asks for new links.
            if not _is_sure():
                return {}
            replace_links(database, key, device(), _next_key())
            return _to_table(_next_address(), "new_links")
        join = TableJoin(database, device(), key, _key(other))
        if not _is_sure():
            strangers = _players(table).isdisjoint(_players(other))
            return {"plan": join.preview(), "strangers": strangers}
        join.run()
        return _to_table(other.address, "joined")

    with suppress(RefusedError):  # On a double tap, the first request has already joined them.
        if _is_sure() and linked_table(_pasted(), "link").id == table.id:
            return _to_table(table.address, "joined")
    return _answer(table, act, owned=services().tables.is_owner(table.id, device()))


@routes.route("/move", methods=["GET", "POST"])
@scorers_only
def move_one_game() -> ResponseReturnValue:
    if _is_second_tap():
        return _to_game()
    game, table = digest(link().history.game), services().tables.read(link().key)

    def act(other: Table | None) -> ResponseReturnValue | dict[str, object]:
        if other and other.id == table.id:
            raise RefusedError(SAME_TABLE)
        if not _is_sure():
            return {"replaces": other and any(each.digest.id == game.id for each in other.games)}
        check_rate_limit()
        move_game(
            services().database, link().key, device(), _next_key(), _key(other) if other else ""
        )
        return _to_game()

    return _answer(table, act, owned=link().stored.owned, game=game)


def _answer(
    table: Table,
    act: Callable[[Table | None], ResponseReturnValue | dict[str, object]],
    **facts: object,
) -> ResponseReturnValue:
    """`act` is given the other table, if any. It does the work, or returns facts for a preview."""

    def draw(**more: object) -> str:
        form = blank_form()
        return render_template(
            "move.html", table=table, form=form, pasted=_pasted(), **facts | more
        )

    def ask(problem: Problem | None = None) -> str:
        mine = services().lists.home(device()).tables
        others = [each for each in mine if each.address != table.address][:OFFERED]
        return draw(others=others, problem=problem)

    if not facts["owned"]:
        return draw(), 403 if request.method == "POST" else 200
    if request.method != "POST" and not _pasted():
        return ask()
    try:
        other = linked_table(_pasted(), "link") if _pasted() else None
        done = act(other)
    except RefusedError as error:
        return ask(error.problems[0]), 403 if NOT_OWNER in error.problems else 422
    return draw(preview=done, other=other) if isinstance(done, dict) else done


def _pasted() -> str:
    return (request.form if request.method == "POST" else request.args).get("link", "").strip()


def _is_sure() -> bool:
    return "sure" in request.form


def _next_key() -> str:
    """The new key. It derives from this browser's secret, so a second tap gives the same one."""
    return derived_key(str(request.endpoint), device(), link().key)


def _next_address() -> str:
    return f"/game/{_next_key()}"


def _is_second_tap() -> bool:
    return _is_sure() and services().games.poll(_next_key()) is not None


def _key(table: Table) -> str:
    return key_of(table.address)


def _players(table: Table) -> set[str]:
    """The keys of its players' names, both as typed and as merged."""
    person = people(table.merges)
    names = {player.name for game in table.games for player in game.digest.players}
    return {person(name)[0] for name in names} | {name_key(name) for name in names}


def _to_table(address: str, done: str) -> ResponseReturnValue:
    flash(done)
    return redirect(url_for("table.table", address=address), 303)


def _to_game() -> ResponseReturnValue:
    flash("moved")
    return redirect(url_for("game.play", address=_next_address()), 303)
