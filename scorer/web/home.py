"""This browser's games: their list, their records, and taking one away."""

from flask import Blueprint, abort, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from scorer.core.history import replay
from scorer.core.typed import read_number
from scorer.core.view import summary
from scorer.records import records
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
def records_page() -> str:
    games = [history.game for history in services().shelf.games(device()).values()]
    return render_template("records.html", records=records(games), count=len(games))


@routes.route("/game/<key:key>/remove", methods=["GET", "POST"])
def remove(key: str) -> ResponseReturnValue:
    stored, address = services().games.find(key, device()), f"/game/{key}"
    if request.method != "POST":
        game = summary(replay(stored.log), address)
        return render_template("remove.html", game=game, owned=stored.owned)
    if request.form.get("for") == "me":
        services().shelf.remove(device(), stored.id)
        flash(address, "removed")
    elif not stored.owned:
        abort(403)
    elif "sure" not in request.form:
        return redirect(f"{address}/remove", 303)
    else:
        services().games.delete(stored.id)
        flash(address, "deleted")
    return redirect("/", 303)


@routes.get("/healthz")
def health() -> ResponseReturnValue:
    services().games.head("", watching=False)
    return "ok\n", {"Content-Type": "text/plain"}
