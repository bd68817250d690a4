"""This browser's games: their list and their records."""

from flask import Blueprint, render_template, request

from scorer.core.typed import read_number
from scorer.core.view import summary
from scorer.records import records as records_of
from scorer.web.cookies import device
from scorer.web.services import services

routes = Blueprint("home", __name__)

PAGE = 20


@routes.get("/")
def home() -> str:
    number = read_number(request.args.get("page", ""), 1, 100_000)
    page = number if isinstance(number, int) else 1
    shelf = services().shelf
    found = shelf.games(device(), count=PAGE + 1, skip=(page - 1) * PAGE, unfinished_first=True)
    games = [summary(history, f"/game/{key}") for key, history in found.items()]
    return render_template("home.html", games=games[:PAGE], page=page, more=len(games) > PAGE)


@routes.get("/records")
def records() -> str:
    games = [history.game for history in services().shelf.games(device()).values()]
    return render_template("records.html", records=records_of(games), count=len(games))
