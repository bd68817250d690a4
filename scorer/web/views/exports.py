"""One game as a file."""

import json
from datetime import UTC, datetime

from flask import Blueprint, Response

from scorer.files.game_file import game_file
from scorer.web.downloads import download
from scorer.web.links import GAME, link
from scorer.web.spreadsheet import spreadsheet

routes = Blueprint("exports", __name__, url_prefix=GAME)


@routes.get("/export.json")
def as_json() -> Response:
    text = json.dumps(game_file(link().history.game), ensure_ascii=False, indent=2)
    return download(text, "application/json", _name("json"))


@routes.get("/export.csv")
def as_csv() -> Response:
    return download(spreadsheet(link().history.game), "text/csv", _name("csv"))


def _name(suffix: str) -> str:
    return f"yaniv-{datetime.fromtimestamp(link().history.game.started, UTC).date()}.{suffix}"
