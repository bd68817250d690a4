"""A link to watch, and for those who may keep score, a link to do so."""

import segno
from flask import Blueprint, render_template
from markupsafe import Markup

from scorer.storage.games import watch_key
from scorer.web.guards import GAME
from scorer.web.services import public_url, services

routes = Blueprint("sharing", __name__, url_prefix=GAME)


@routes.get("/share")
def share(door: str, key: str) -> str:
    watching = door == "watch"
    services().games.find(key, "", watching=watching)
    return render_template(
        "share.html",
        address=f"/{door}/{key}",
        watch_link=public_url(f"/watch/{key if watching else watch_key(key)}"),
        scoring_link=None if watching else public_url(f"/game/{key}"),
        qr_code=_qr_code,
    )


def _qr_code(link: str) -> Markup:
    return Markup(segno.make_qr(link).svg_inline(omitsize=True, light="#fff"))
