"""A link, good for ten minutes, that brings this browser's tables and rights to a new phone."""

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorer.storage.backup_export import count_backup
from scorer.storage.devices import copy_device, handover_from, start_handover
from scorer.web.cookies import device
from scorer.web.guards import check_rate_limit
from scorer.web.services import services
from scorer.web.share_origin import qr_code, share_origin

routes = Blueprint("handover", __name__, url_prefix="/new-phone")


@routes.post("")
def start() -> ResponseReturnValue:
    check_rate_limit()
    return redirect(url_for(".bring", key=start_handover(services().database, device())), 303)


@routes.route("/<key:key>", methods=["GET", "POST"])
def bring(key: str) -> ResponseReturnValue:
    """The old phone shows this link. The new one is asked to confirm."""
    database = services().database
    if not (old := handover_from(database, key)):
        return render_template("error.html", cause="handover_expired"), 410
    if request.method == "POST":
        copy_device(database, old, device())
        return redirect(url_for("home.home", done="brought"), 303)
    games, tables = count_backup(database, old)
    facts = {"games": games, "tables": tables, "server": share_origin()}
    return render_template("handover.html", own=old == device(), key=key, **facts)


@routes.get("/<key:key>/qr.svg")
def qr(key: str) -> Response:
    return qr_code(url_for(".bring", key=key))
