"""The score sheet as CSV."""

import csv
import io
import unicodedata

from babel.numbers import get_decimal_symbol
from flask import get_template_attribute

from scorer.core.game import Game, Join
from scorer.core.scoreboard import Line, score
from scorer.web.languages import gettext, language


def spreadsheet(game: Game) -> str:
    header = [gettext("Round"), gettext("What happened")]
    columns = [gettext("%(name)s: hand"), gettext("%(name)s: points"), gettext("%(name)s: total")]
    header += [column % {"name": game.names[each]} for each in game.seats for column in columns]
    text = io.StringIO()
    # Excel splits on semicolons where the comma is the decimal mark, and needs the BOM for accents.
    text.write("\ufeff")
    writer = csv.writer(text, delimiter=";" if get_decimal_symbol(language()) == "," else ",")
    writer.writerow(map(_as_text, header))
    writer.writerows(_row(game, line) for line in score(game).lines)
    return text.getvalue()


def _row(game: Game, line: Line) -> list[object]:
    story = get_template_attribute("shared/story.html", "story")(game, line).unescape()
    row: list[object] = [line.number if line.outcome else "", _as_text(" ".join(story.split()))]
    for each in line.scores:
        row += (
            [each.hand, each.points, each.total] if each.state == "scored" else [each.hand, "", ""]
        )
    if not line.scores:
        join = line.entry if isinstance(line.entry, Join) and line.counted else None
        for player in game.seats:
            row += ["", "", join.total if join and join.player == player else ""]
    return row


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if unicodedata.normalize("NFKC", cell).startswith(tuple("=+-@")) else cell
