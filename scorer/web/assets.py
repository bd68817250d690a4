"""Static files, under an address that changes with the release, so they are cached for good."""

import gzip
import hashlib
import mimetypes
from functools import cache

import brotli
from flask import Blueprint, Response, abort, current_app, request

from scorer.web.drawings import RUNTIME, drawings_module
from scorer.web.folders import PACKAGE, STATIC, TEMPLATES, TRANSLATIONS
from scorer.web.joining import joined
from scorer.web.languages import CODES

routes = Blueprint("assets", __name__)

FILES = {
    f"{folder}/{file.name}": file.read_bytes() if folder == "icons" else joined(file).encode()
    for folder, pattern in (
        ("css", "*.css"),
        ("icons", "*.png"),
        ("icons", "*.svg"),
        ("js", "*.js"),
    )
    for file in sorted((STATIC / folder).glob(pattern))
}
FILES["js/files/game-file.js"] = joined(STATIC / "js" / "files" / "game-file.js").encode()
DRAWINGS = {f"js/drawings.{code}.js": code for code in CODES}


@cache
def release() -> str:
    """Derived from everything that shapes a page."""
    sources = [*PACKAGE.rglob("*.py"), *TEMPLATES.rglob("*.html"), *TRANSLATIONS.rglob("*.po")]
    sources.append(RUNTIME)
    contents = [*FILES.values(), *(source.read_bytes() for source in sorted(sources))]
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:10]


def asset(name: str) -> str:
    return f"/static/{release()}/{name}"


@routes.get("/static/<version>/<path:name>")
def static_file(version: str, name: str) -> Response:
    # Another release's address never gets this release's file: that would mix the two.
    if version != release() or (name not in FILES and name not in DRAWINGS):
        abort(404)
    encoding = (
        None if name.endswith(".png") else request.accept_encodings.best_match(["br", "gzip"])
    )
    # Windows may know ".js" as plain text, which browsers refuse to run.
    kind = "text/javascript" if name.endswith(".js") else mimetypes.guess_type(name)[0]
    response = Response(_encoded(name, encoding), mimetype=kind)
    response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    if encoding:
        response.content_encoding = encoding
    return response


@cache
def _encoded(name: str, encoding: str | None) -> bytes:
    if encoding:
        plain = _encoded(name, None)
        return bytes(brotli.compress(plain)) if encoding == "br" else gzip.compress(plain)
    if name in DRAWINGS:
        return drawings_module(current_app.jinja_env, DRAWINGS[name]).encode()
    return FILES[name]
