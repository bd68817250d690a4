"""Saving all of a browser's games as one file, and bringing games back."""

from datetime import UTC, datetime
from functools import partial
from typing import Any

from flask import Blueprint, Response, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorer.core.log.changes import Create
from scorer.core.problems import Problem, RefusedError
from scorer.files.backup_reader import Backup, SavedGame, read_file
from scorer.files.backup_writer import backup_file, split_into_files
from scorer.files.decoding import FileError
from scorer.files.importing import MAX_BYTES
from scorer.storage.backup_export import count_backup, list_backup, read_files
from scorer.storage.restoring import Restorer
from scorer.web.cookies import device
from scorer.web.frontend.offline import offline_page
from scorer.web.guards import check_rate_limit
from scorer.web.services import services

routes = Blueprint("backup", __name__)


@routes.get("/games.json")
def export_all() -> ResponseReturnValue:
    merges = services().lists.merges(device())
    parts = split_into_files(list_backup(services().database, device()), merges)
    name, part = f"yaniv-games-{datetime.now(UTC).date()}", 1
    if len(parts) > 1:
        part = request.args.get("part", 0, type=int)
        if not 0 < part <= len(parts):
            return render_template("import.html", parts=len(parts)), 300
        name += f"-{part}"
    pieces = backup_file(parts[part - 1], merges, partial(read_files, services().database))
    response = Response(pieces, mimetype="application/json")
    response.headers.set("Content-Disposition", "attachment", filename=f"{name}.json")
    return response


@routes.get("/import")
@offline_page("import")
def import_form() -> str:
    return render_template("import.html", counts=count_backup(services().database, device()))


@routes.post("/import")
def import_file() -> ResponseReturnValue:
    check_rate_limit()
    restorer = Restorer(services().database, device(), copies="copies" in request.form)
    try:
        found = _uploaded()
        if isinstance(found, Create):
            key = restorer.import_game(SavedGame.of(found))
            return redirect(url_for("game.play", address=f"/game/{key}"), 303)
        restorer.restore(found)
    except FileError as error:
        problem = error
    except RefusedError as error:
        problem = FileError(error.problems[0])
    else:
        told: dict[Any, Any] = {"restored": 0, "updated": 0, "held": 0, **restorer.outcomes}
        return redirect(
            url_for("home.home", **told, labels=int(restorer.details_left_out) or None), 303
        )
    finally:
        g.stored = restorer.outcomes["restored"] + restorer.outcomes["updated"]  # For an error.
    return render_template("import.html", error=problem), 422


def _uploaded() -> Backup | Create:
    file = request.files.get("file")
    if not file:
        raise FileError(Problem("no_file"))
    data = file.read()
    if len(data) > MAX_BYTES:
        abort(413)
    return read_file(data)
