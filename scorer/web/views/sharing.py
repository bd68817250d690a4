"""A link to watch, and for those who may keep score, a link to do so."""

import segno
from flask import Blueprint, render_template, url_for
from markupsafe import Markup

from scorer.storage.games import watch_key
from scorer.web.links import GAME, link
from scorer.web.services import public_url

routes = Blueprint("sharing", __name__, url_prefix=GAME)


@routes.get("/share")
def share() -> str:
    key, watching = link().key, link().watching
    link().stored  # noqa: B018
    return render_template(
        "share.html",
        address=link().address,
        watch_link=_full(f"/watch/{key if watching else watch_key(key)}"),
        scoring_link=None if watching else _full(link().address),
        qr_code=_qr_code,
    )


def _full(address: str) -> str:
    return public_url(url_for("game.play", address=address))


def _qr_code(text: str) -> Markup:
    return Markup(segno.make_qr(text).svg_inline(omitsize=True, light="#fff"))
