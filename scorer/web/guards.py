"""What every request passes: size limits, the watch link's read-only rule, CSRF, and headers."""

import re

from flask import Flask, Response, abort, request
from flask_wtf import CSRFProtect
from limits import RateLimitItemPerMinute
from werkzeug.exceptions import TooManyRequests

from scorer.files.importing import MAX_BYTES
from scorer.web.frontend import styles
from scorer.web.frontend.assets import release
from scorer.web.links import LINK_START
from scorer.web.services import services

MAX_REQUEST = 1024 * 1024
MAX_IMPORT_REQUEST = MAX_BYTES + 16 * 1024  # The file, and the form around it.
RELEASE_HEADER = "X-Yaniv-Release"  # Also how a phone tells this app from a Wi-Fi login page.
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    # Not no-referrer: over HTTPS, Flask-WTF checks the referrer of each form.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_LINK = re.compile(LINK_START)

csrf = CSRFProtect()


def install(app: Flask) -> None:
    app.config.update(
        MAX_CONTENT_LENGTH=MAX_REQUEST, MAX_FORM_MEMORY_SIZE=MAX_REQUEST, WTF_CSRF_TIME_LIMIT=None
    )
    app.before_request(_check_write)  # Before CSRF, which reads the body.
    csrf.init_app(app)
    app.after_request(_add_headers)


def check_rate_limit() -> None:
    """Applies the rate limit on new games, by IP address. Raises a 429 once it is reached."""
    allowance = RateLimitItemPerMinute(services().settings.new_games_per_minute)
    if not services().limiter.hit(allowance, request.remote_addr or ""):
        raise TooManyRequests(retry_after=60)


def _check_write() -> None:
    if request.method in ("GET", "HEAD"):
        return
    if request.path.startswith(("/watch/", "/follow/")):
        abort(403)
    if request.blueprint == "backup":
        request.max_content_length = MAX_IMPORT_REQUEST


def _add_headers(response: Response) -> Response:
    response.headers[RELEASE_HEADER] = release()
    if response.status_code == 304:  # The browser has the rest, and polls are many.
        return response
    response.headers.extend(HEADERS)
    response.headers["Content-Security-Policy"] += styles.policy()
    response.headers.setdefault("Cache-Control", "private, no-cache")
    if any(map(_LINK.search, [request.path, *request.args.values()])):
        response.headers["X-Robots-Tag"] = "noindex"
    return response
