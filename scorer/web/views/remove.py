"""Taking a game off this browser's list, or deleting it for everyone."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorer.core.view import summary
from scorer.web.cookies import device
from scorer.web.links import GAME, link, scorers_only
from scorer.web.services import services

routes = Blueprint("remove", __name__, url_prefix=GAME)


@routes.route("/remove", methods=["GET", "POST"])
@scorers_only
def remove() -> ResponseReturnValue:
    stored, address = link().stored, link().address
    if request.method != "POST":
        game = summary(link().history, address)
        return render_template("remove.html", game=game, owned=stored.owned)
    if request.form.get("for") == "me":
        services().shelf.remove(device(), stored.id)
        flash(address, "removed")
    elif not stored.owned:
        abort(403)
    elif "sure" not in request.form:
        return redirect(url_for(".remove", address=address), 303)
    else:
        services().games.delete(stored.id)
        flash(address, "deleted")
    return redirect(url_for("home.home"), 303)
