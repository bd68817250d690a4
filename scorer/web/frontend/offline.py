"""What lets a phone install the app and open it with no signal."""

import json
from collections import defaultdict
from collections.abc import Callable

from flask import Blueprint, Response, abort, current_app, render_template, request, url_for
from flask_wtf.csrf import generate_csrf

from scorer.web.frontend.assets import PACK, WORKER, asset, content, release
from scorer.web.frontend.routes import pattern
from scorer.web.languages import CODES, direction, gettext, language
from scorer.web.links import View

routes = Blueprint("offline", __name__)

CACHED_PAGES = ("new_game.form", "rules.app_help", ".needs_network", ".manifest")
BACKGROUND = "#faf6ec"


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
        "dir": direction(),
        "start_url": url_for("home.home"),
        "display": "standalone",
        "background_color": BACKGROUND,
        "theme_color": BACKGROUND,
        "icons": icons,
    }
    return Response(json.dumps(body), mimetype="application/manifest+json")


@routes.get("/service-worker.js")
def service_worker() -> Response:
    shells = {url_for(".shell", name=name): patterns for name, patterns in _shells().items()}
    settings = {
        "release": release(),
        "languages": CODES,
        "packs": [asset(PACK), url_for(".pages")],
        "shells": shells,
        "networkFirst": current_app.config.get("NETWORK_FIRST", False),
    }
    script = f"const APP = {json.dumps(settings)};\n{content(WORKER).decode()}"
    return Response(script, mimetype="text/javascript")


@routes.get("/offline/pages.json")
def pages() -> Response:
    """The pages that the worker caches, in one response, where they compress to half the size."""
    urls = []
    for code in CODES:
        urls += [url_for(endpoint, lang=code) for endpoint in CACHED_PAGES]
        urls += [url_for("rules.rules", code=code, lang=code)]
        urls += [url_for(".shell", name=name, lang=code) for name in _shells()]
    packed = json.dumps([_packed(url) for url in urls], ensure_ascii=False)
    return Response(packed, mimetype="application/json")


def _packed(url: str) -> tuple[str, dict[str, str], str]:
    """A page's address, headers and text, fetched with no cookie so that it has nobody's games."""
    region = {"Accept-Language": request.headers.get("Accept-Language", "")}
    inner = current_app.test_request_context(url, request.root_url, headers=region)
    with current_app.app_context(), inner:  # A new app context, so that `g` starts empty.
        response = current_app.full_dispatch_request()
    if response.status_code != 200:
        abort(503)  # The worker tries again at the next visit.
    response.headers.remove("Set-Cookie")
    return url, dict(response.headers), response.get_data(as_text=True)


@routes.get("/token")
def token() -> Response:
    """A fresh CSRF token, for a form on a cached page."""
    return Response(generate_csrf(), mimetype="text/plain")


@routes.get("/offline")
def needs_network() -> str:
    return render_template("error.html", cause="offline")


@routes.get("/offline/<name>")
def shell(name: str) -> str:
    if name not in _shells():
        abort(404)
    if name in ("home", "import"):  # These have something to show before the phone draws.
        return render_template(f"{name}.html", cached=True)
    return render_template("loading.html", script=name)


def offline_page(name: str) -> Callable[[View], View]:
    """The worker answers for this view, at once, with the app shell that runs `pages/<name>.js`."""

    def mark(view: View) -> View:
        vars(view)["offline_page"] = name
        return view

    return mark


def _shells() -> dict[str, list[str]]:
    """For each app shell, the patterns of the addresses that the worker answers with it."""
    found = defaultdict(list)
    for rule in current_app.url_map.iter_rules():
        usual = "game" if rule.endpoint.startswith("game.") else None
        if name := getattr(current_app.view_functions[rule.endpoint], "offline_page", usual):
            found[name].append(pattern(rule))
    return found
