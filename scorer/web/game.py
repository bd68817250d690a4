"""A game's screens, and the one handler of their forms."""

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from scorer.core.changes import Amend, Change, Correct
from scorer.core.consequences import Consequence, consequences
from scorer.core.history import History, replay
from scorer.core.problems import RefusedError
from scorer.core.referee import ConflictError, admit
from scorer.core.scoreboard import score
from scorer.core.view import Form, view
from scorer.web.cookies import device
from scorer.web.forms import blank_form, read_change, refused_form
from scorer.web.guards import GAME
from scorer.web.services import services

routes = Blueprint("game", __name__, url_prefix=GAME)

BOTH = ["GET", "POST"]
WATCHERS_SCREENS = ("play", "sheet", "more")


@routes.route("", methods=BOTH)
@routes.route("/<any(sheet, more, players, 'house-rules'):screen>", methods=BOTH)
@routes.route("/<any(entry):screen>/<entry_id>", methods=BOTH)
def page(door: str, key: str, screen: str = "play", entry_id: str = "") -> ResponseReturnValue:
    games, address = services().games, f"/{door}/{key}"
    if door == "watch" and screen not in WATCHERS_SCREENS:
        abort(403)
    stored = games.find(key, device(), watching=door == "watch")
    history = replay(stored.log)

    def draw(form: Form, **question: object) -> str:
        return render_template(
            "game.html",
            view=view(history, address, form),
            log=history.log,
            screen=screen,
            entry_id=entry_id,
            **question,
        )

    if request.method != "POST":
        if door == "game" and not stored.listed:
            games.apply(key, device(), [])
        return draw(blank_form())
    change = None
    try:
        change = read_change(history.game)
        if request.form.get("form") != "confirmed" and (found := _effects(history, change)):
            return draw(blank_form(), change=change, consequences=found)
        log, refusal = games.apply(key, device(), [change])
        if refusal:
            history = replay(log)
            raise refusal
    except ConflictError as error:
        return draw(blank_form(), conflict=error.conflict), 409
    except RefusedError as error:
        return draw(refused_form(error, change)), 422
    return redirect(address, 303)


def _effects(history: History, change: Change) -> list[Consequence]:
    if not isinstance(change, Correct | Amend):
        return []
    return consequences(score(history.game), score(replay(admit(history.log, change)).game))
