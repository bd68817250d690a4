"""One game as a file."""

import json
from datetime import UTC, datetime

from flask import Blueprint, Response

from scorer.files.game_file import game_file
from scorer.web.downloads import download
from scorer.web.links import GAME, link
from scorer.web.spreadsheet import csv_sheet, xlsx_sheet

routes = Blueprint("exports", __name__, url_prefix=GAME)

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@routes.get("/export.json")
def as_json() -> Response:
    text = json.dumps(game_file(link().history.game), ensure_ascii=False, indent=2)
    return download(text, "application/json", _name("json"))


@routes.get("/export.csv")
def as_csv() -> Response:
    return download(csv_sheet(link().history.game), "text/csv", _name("csv"))


@routes.get("/export.xlsx")
def as_xlsx() -> Response:
    return download(xlsx_sheet(link().history.game), XLSX, _name("xlsx"))


def _name(suffix: str) -> str:
    return f"yaniv-{datetime.fromtimestamp(link().history.game.started, UTC).date()}.{suffix}"
