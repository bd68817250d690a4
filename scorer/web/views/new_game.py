"""The form that starts a game, or a rematch."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from scorer.core.problems import RefusedError
from scorer.core.view import RECENT_GAMES, Form, habits
from scorer.web.cookies import device
from scorer.web.forms import NewGameForm, blank_form, refused_form, submission_key
from scorer.web.guards import count_new_game
from scorer.web.services import services

routes = Blueprint("new_game", __name__)


@routes.get("/new")
def form() -> str:
    return _draw(replace(blank_form(), typed=request.args.to_dict()))


@routes.post("/new")
def start() -> ResponseReturnValue:
    try:
        create = NewGameForm().create()
    except RefusedError as error:
        return _draw(refused_form(error)), 422
    count_new_game()
    key = submission_key(device())  # As secret as the device's cookie, and a double tap repeats it.
    services().games.create(device(), {key: create})
    return redirect(url_for("game.play", address=f"/game/{key}"), 303)


def _draw(form: Form) -> str:
    recent = services().shelf.games(device(), count=RECENT_GAMES).values()
    return render_template("new.html", form=form, habits=habits([each.game for each in recent]))
