"""What lets a phone install the app and open it with no signal."""

import json

from flask import Blueprint, Response, render_template

from scorer.web.assets import DRAWINGS, FILES, asset, release
from scorer.web.languages import CODES, gettext, language

routes = Blueprint("installing", __name__)

WORKER = "js/service-worker.js"
PAPER = "#faf6ec"


@routes.get("/manifest.webmanifest")
def manifest() -> Response:
    icons = [
        {"src": asset(f"icons/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    body = {
        "id": "/",
        "name": "Yaniv Scorer",
        "short_name": "Yaniv",
        "description": gettext("Keeps score for Yaniv, the card game, even with no signal."),
        "lang": language(),
        "start_url": "/",
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": PAPER,
        "icons": icons,
    }
    return Response(json.dumps(body), mimetype="application/manifest+json")


@routes.get("/service-worker.js")
def service_worker() -> Response:
    pages = ["/", "/new", "/offline", "/offline/game", "/manifest.webmanifest"]
    files = [asset(name) for name in (*FILES, *DRAWINGS) if name != WORKER]
    for code in CODES:
        files += [f"{page}?lang={code}" for page in (*pages, f"/{code}/rules")]
    settings = json.dumps({"release": release(), "languages": CODES, "files": files})
    script = f"const APP = {settings};\n{FILES[WORKER].decode()}"
    return Response(script, mimetype="text/javascript")


@routes.get("/offline")
def needs_network() -> str:
    return render_template("error.html", cause="offline")


@routes.get("/offline/game")
def game_from_phone() -> str:
    """Stands in for any game's page: its script draws the game if the phone has it."""
    return render_template("error.html", cause="offline_game")
