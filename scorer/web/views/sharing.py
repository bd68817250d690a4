"""A link to watch, and for those who may keep score, a link to do so."""

import re
from io import BytesIO
from urllib.parse import urlsplit

import segno
from flask import Blueprint, Response, render_template, request, url_for
from markupsafe import Markup

from scorer.network import lan_addresses
from scorer.storage.games import watch_key
from scorer.web.links import GAME, link
from scorer.web.services import public_url, services

routes = Blueprint("sharing", __name__, url_prefix=GAME)

_THIS_COMPUTER = re.compile(r"(.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|::1?")


@routes.get("/share")
def share() -> str:
    origin = _origin()
    return render_template(
        "share.html",
        address=link().address,
        game=link().history.game,
        watch_link=origin + _watch_path(),
        scoring_link=None if link().watching else origin + _path(link().address),
        reachable=not _is_local(origin),
        lan=services().settings.lan,
        qr_code=_qr_code,
    )


@routes.get("/qr.svg")
def qr() -> Response:
    """Always of the link to watch, since it is shown to the room."""
    origin = _origin()
    if _is_local(origin):
        return Response(render_template("no_qr.svg.html"), mimetype="image/svg+xml")
    image = BytesIO()
    segno.make_qr(origin + _watch_path()).save(image, kind="svg", omitsize=True, light="#fff")
    response = Response(image.getvalue(), mimetype="image/svg+xml")
    response.headers["Cache-Control"] = "private, max-age=600"  # A laptop changes network.
    return response


def _origin() -> str:
    """Where another phone finds this server, as far as the server knows."""
    origin = public_url("")
    if _is_local(origin) and services().settings.lan and (addresses := lan_addresses()):
        return f"http://{addresses[0]}:{request.environ['SERVER_PORT']}"
    return origin


def _is_local(origin: str) -> bool:
    return bool(_THIS_COMPUTER.fullmatch(urlsplit(origin).hostname or ""))


def _watch_path() -> str:
    return _path(link().address if link().watching else f"/watch/{watch_key(link().key)}")


def _path(address: str) -> str:
    return url_for("game.play", address=address)


def _qr_code(text: str) -> Markup:
    return Markup(segno.make_qr(text).svg_inline(omitsize=True, light="#fff"))
