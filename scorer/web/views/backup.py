"""Saving all of a browser's games as one file, and bringing games back."""

import secrets
from collections import defaultdict
from datetime import UTC, datetime

import msgspec
from flask import Blueprint, Response, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from flask_wtf.file import FileField
from werkzeug.exceptions import RequestEntityTooLarge

from scorer.core.changes import Create
from scorer.core.game import Game
from scorer.core.history import begin
from scorer.core.problems import Problem
from scorer.files.decoding import FileError
from scorer.files.game_file import collection_file, written_entries
from scorer.files.importing import MAX_BYTES, read_games
from scorer.web.cookies import device
from scorer.web.downloads import download
from scorer.web.guards import count_new_game
from scorer.web.services import services

routes = Blueprint("backup", __name__)


class ImportForm(FlaskForm):  # type: ignore[misc]
    file = FileField()

    def games(self) -> list[Create]:
        if not self.file.data:
            raise FileError(Problem("no_file"))
        data = self.file.data.read()
        if len(data) > MAX_BYTES:
            raise RequestEntityTooLarge
        return read_games(data)


@routes.get("/games.json")
def export_all() -> Response:
    games = [history.game for history in services().shelf.games(device()).values()]
    text = msgspec.json.encode(collection_file(games)).decode()
    return download(text, "application/json", f"yaniv-games-{datetime.now(UTC).date()}.json")


@routes.get("/import")
def import_form(error: FileError | None = None) -> str:
    has_games = bool(services().shelf.games(device(), count=1))
    return render_template("import.html", error=error, has_games=has_games)


@routes.post("/import")
def import_file() -> ResponseReturnValue:
    count_new_game()
    try:
        creates = ImportForm().games()
    except FileError as error:
        return import_form(error), 422
    keys, new = _place(creates)
    services().games.create(device(), new)
    if len(keys) == 1:
        return redirect(url_for("game.play", address=f"/game/{keys[0]}"), 303)
    flash(str(len(new)), "restored")
    return redirect(url_for("home.home"), 303)


def _place(creates: list[Create]) -> tuple[list[str], dict[str, Create]]:
    """Each game's key, and the games that this browser does not have yet."""
    held: dict[str, dict[str, Game]] = defaultdict(dict)
    for key, history in services().shelf.games(device()).items():
        held[history.game.id][key] = history.game
    keys, new = [], {}
    for create in creates:
        game = begin(create)
        twins = (key for key, other in held[game.id].items() if _alike(game, other))
        if not (key := next(twins, "")):
            key = secrets.token_urlsafe(16)
            new[key] = create
        keys.append(key)
    return keys, new


def _alike(game: Game, other: Game) -> bool:
    return written_entries(game) == written_entries(other)
