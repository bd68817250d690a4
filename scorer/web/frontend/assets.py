"""Static files, under an address that changes with the release, so they are cached for good."""

import hashlib
import json
import posixpath
from functools import cache

import brotli
from flask import Blueprint, Response, abort, request, url_for
from rcssmin import cssmin

from scorer.web.folders import PACKAGE, STATIC, TEMPLATES, TRANSLATIONS
from scorer.web.frontend.bundles import BUNDLES, bundle
from scorer.web.frontend.linker import late_imports, linked, needed
from scorer.web.languages import CODES

routes = Blueprint("assets", __name__)

# Fixed, since Windows may know a suffix as something that browsers refuse.
TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
WORKER = "js/service-worker.js"
PACK = "pack.json"  # The files that the worker caches, together: each request is slow.

_BASE = ["base/type", "base/page", "base/controls"]
# Each stylesheet that is served, and the files of `static/css` that it is made of.
STYLESHEETS = {
    "css/page.css": [*_BASE, "base/signal", "base/plain-pages"],
    "css/home.css": [*_BASE, "base/signal", "tables/games", "tables/home"],
    "css/table.css": [*_BASE, "base/signal", "tables/games", "tables/figures", "tables/large"],
    "css/rules.css": [*_BASE, "base/cards", "rules/reading", "rules/examples", "rules/print"],
    "css/game.css": [
        *(*_BASE, "base/signal", "base/cards", "game/forms", "game/colours", "game/standings"),
        *("game/table", "game/keypad", "game/notice", "game/editing", "game/questions"),
        *("game/sheet", "game/result", "game/chart", "game/board", "game/more"),
    ],
}

_SOURCES = {
    file.relative_to(STATIC).as_posix(): file.read_bytes()
    for file in sorted(STATIC.rglob("*"))
    if file.suffix in TYPES
}
_TEMPLATES = {f"js/templates/{name}.{code}.js": (name, code) for name in BUNDLES for code in CODES}
FILES = sorted([*(n for n in _SOURCES if not n.startswith("css/")), *STYLESHEETS, *_TEMPLATES])

_LATE = late_imports({n: text.decode() for n, text in _SOURCES.items() if n.endswith(".js")})


@cache
def release() -> str:
    """A hash of all the source, templates and translations. It names this version of the app."""
    sources = [*PACKAGE.rglob("*.py"), *TEMPLATES.rglob("*.html"), *TRANSLATIONS.rglob("*.po")]
    contents = [*_SOURCES.values(), *(source.read_bytes() for source in sorted(sources))]
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:10]


def asset(name: str) -> str:
    return url_for("assets.static_file", version=release(), name=name)


def loads_own_templates(page: str) -> bool:
    """Whether `pages/NAME.js` loads the bundle of the same name, which is then worth preloading."""
    return f'loadTemplates("{page}")'.encode() in _SOURCES[f"js/pages/{page}.js"]


@routes.get("/static/<version>/<path:name>")
def static_file(version: str, name: str) -> Response:
    # A page of another release must not get this release's files.
    if version != release() or name not in (*FILES, PACK):
        abort(404)
    response = Response(content(name), mimetype=_type(name))
    if request.accept_encodings["br"] and not name.endswith(".png"):
        response.data, response.content_encoding = _compressed(name), "br"
    response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response


def _type(name: str) -> str:
    return TYPES[posixpath.splitext(name)[1]]


@cache
def _compressed(name: str) -> bytes:
    """Done only once, so it can use a slower setting than pages do, which saves a tenth more."""
    return bytes(brotli.compress(content(name), quality=10 if name == PACK else 11))


@cache
def content(name: str) -> bytes:
    if name == PACK:
        return json.dumps([_packed(each) for each in _precached()], ensure_ascii=False).encode()
    if name in STYLESHEETS:
        return bytes(cssmin(b"".join(_SOURCES[f"css/{part}.css"] for part in STYLESHEETS[name])))
    if not name.endswith(".js"):
        return _SOURCES[name]
    # A module that is imported late leaves out what all of its importers have already loaded.
    loaded = [set(needed(importer, _read)) for importer in _late_importers(name)]
    return linked(name, _read, set.intersection(*loaded or [set()])).encode()


def _packed(name: str) -> tuple[str, dict[str, str], str]:
    return asset(name), {"Content-Type": f"{_type(name)}; charset=utf-8"}, content(name).decode()


@cache
def _read(module: str) -> str:
    return bundle(*_TEMPLATES[module]) if module in _TEMPLATES else _SOURCES[module].decode()


def _late_importers(name: str) -> list[str]:
    if name not in _TEMPLATES:
        return [importer for importer, late in _LATE if late == name]
    call = f'loadTemplates("{_TEMPLATES[name][0]}")'.encode()
    return [importer for importer, source in _SOURCES.items() if call in source]


def _precached() -> list[str]:
    """The files that the worker caches. Every other module is linked into one of these."""
    asked = [name for name in FILES if name.startswith("js/pages/") or name.endswith(".svg")]
    return sorted({*asked, *(late for _, late in _LATE), *STYLESHEETS, *_TEMPLATES})
