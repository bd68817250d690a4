"""A game's screens. Each is drawn by `templates/shared/screens/<its name>.html`.

The phone's router and the service worker learn of them from these routes.
"""

from secrets import token_urlsafe

from flask import Blueprint, get_template_attribute, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorer.core.conflicts.conflict import compare
from scorer.core.log.changes import Amend, Change, Correct, Create, Settle
from scorer.core.log.checks import MALFORMED
from scorer.core.log.history import History, replay
from scorer.core.log.referee import ConflictError, admit
from scorer.core.problems import RefusedError
from scorer.core.scoring.consequences import consequences
from scorer.core.scoring.scoreboard import score
from scorer.core.scoring.total_changes import total_changes
from scorer.core.view import Form, view
from scorer.web.cookies import device
from scorer.web.drafts import keep_round_draft, resumed_form
from scorer.web.forms import blank_form, read_changes, refused_form, submission_key
from scorer.web.guards import check_rate_limit
from scorer.web.links import GAME, link, scorers_only
from scorer.web.services import services
from scorer.web.share_origin import share_origin
from scorer.web.views.listing import list_this_table
from scorer.web.views.rules import remember_way_back, rules_address

routes = Blueprint("game", __name__, url_prefix=GAME)

BOTH = ["GET", "POST"]


@routes.route("", methods=BOTH)
def play() -> ResponseReturnValue:
    if "read" in request.form:
        keep_round_draft()
        return redirect(_page_to_read(request.form["read"]), 303)
    if "instead" in request.form and "prefilled" not in request.form:
        keep_round_draft()
    return _screen("play")


@routes.route("/sheet", methods=BOTH)
def sheet() -> ResponseReturnValue:
    return _screen("sheet")


@routes.route("/more", methods=BOTH)
def more() -> ResponseReturnValue:
    return _screen("more")


@routes.get("/help")
def app_help() -> ResponseReturnValue:
    return _screen("app_help")


@routes.get("/share")
def share() -> ResponseReturnValue:
    return _screen("share", share_origin())


@routes.route("/players", methods=BOTH)
@scorers_only
def players() -> ResponseReturnValue:
    return _screen("players")


@routes.route("/house-rules", methods=BOTH)
@scorers_only
def house_rules() -> ResponseReturnValue:
    return _screen("house_rules")


@routes.route("/adjust", methods=BOTH)
@scorers_only
def adjust() -> ResponseReturnValue:
    return _screen("adjust")


@routes.route("/totals", methods=BOTH)
@scorers_only
def totals() -> ResponseReturnValue:
    return _screen("totals")


@routes.route("/date", methods=BOTH)
@scorers_only
def date() -> ResponseReturnValue:
    return _screen("date")


@routes.route("/entry/<entry_id>", methods=BOTH)
@scorers_only
def entry(entry_id: str) -> ResponseReturnValue:
    return _screen("entry", entry_id)


def _page_to_read(asked: str) -> str:
    """The sheet, the menu, or else the rules."""
    address = link().address
    if asked in (url_for(".sheet", address=address), url_for(".more", address=address)):
        return asked
    return rules_address(link().history.game)


def _screen(name: str, *values: object) -> ResponseReturnValue:
    """Shows a screen, or takes the change that one of its forms posts."""
    games, history = services().games, link().history
    table = services().tables.table_summary(link().stored, watching=link().watching)

    def draw(form: Form, **question: object) -> str:
        return render_template(
            "game.html",
            view=view(history, link().address, form, table),
            log=history.log,
            screen=get_template_attribute(f"shared/screens/{name}.html", f"{name}_screen"),
            values=values,
            **question,
        )

    if request.method != "POST":
        list_this_table(game=name != "share")  # Share is about the table's links.
        remember_way_back(link())
        return draw(resumed_form() if name == "play" else blank_form())
    try:
        changes = read_changes(history.game)
        if request.form.get("form") == "separate":
            return _keep_separately(changes)
        for change in changes if request.form.get("form") != "confirmed" else []:
            if question := _question(history, change):
                return draw(blank_form(), change=change, **question)
        log, refusal = games.apply(link().key, device(), changes)
        if refusal:
            history = replay(log)
            raise refusal
    except ConflictError:
        conflict = compare(history, changes, token_urlsafe(9))
        if conflict.choices:
            return draw(blank_form(), conflict=conflict), 409
    except RefusedError as error:
        return draw(refused_form(error)), 422
    return redirect(url_for(".play", address=link().address), 303)


def _keep_separately(changes: list[Change]) -> ResponseReturnValue:
    """Starts another game at this table, from my side of a conflict."""
    match changes:
        case [Create() as create]:
            check_rate_limit()
            key = submission_key("separate")
            services().games.apply(key, device(), [create], table=link().key)
            return redirect(url_for(".play", address=f"/game/{key}"), 303)
    raise RefusedError(MALFORMED)


def _question(history: History, change: Change) -> dict[str, object]:
    """What to confirm first, if this change alters how the game went."""
    if not (isinstance(change, Correct | Amend) or (isinstance(change, Settle) and change.totals)):
        return {}
    before, after = score(history.game), score(replay(admit(history.log, change)).game)
    found = consequences(before, after)
    return {"consequences": found, "total_changes": total_changes(before, after)} if found else {}
