"""Three cookies: the device, the language chosen, and the session that signs forms."""

import re
import secrets
from datetime import UTC, datetime, timedelta

from flask import Flask, Request, Response, g, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface

from scorer.web import languages
from scorer.web.services import public_url

LIFETIME = timedelta(days=400)  # The longest that browsers allow.


class _Session(SecureCookieSessionInterface):
    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        # A poll has no use for it, and checking its signature would be a third of the cost.
        is_poll = "If-None-Match" in request.headers and request.path.endswith("/changes")
        return None if is_poll else super().open_session(app, request)

    def get_cookie_secure(self, app: Flask) -> bool:
        return is_secure()

    def get_expiration_time(self, app: Flask, session: object) -> datetime:
        # A form left open overnight must outlive the browser's session.
        return datetime.now(UTC) + LIFETIME


def install(app: Flask) -> None:
    app.session_interface = _Session()
    app.config.update(PERMANENT_SESSION_LIFETIME=LIFETIME, SESSION_COOKIE_SAMESITE="Lax")
    app.after_request(_renew)


def device() -> str:
    """Names this browser's list of games. Asking for it renews the cookie."""
    if "device" not in g:
        sent = request.cookies.get("device", "")
        g.device = sent if re.fullmatch(r"[A-Za-z0-9_-]{22}", sent) else secrets.token_urlsafe(16)
    name: str = g.device
    return name


def is_secure() -> bool:
    return request.is_secure or public_url("").startswith("https:")


def _renew(response: Response) -> Response:
    def keep(name: str, value: str, *, httponly: bool) -> None:
        secure = is_secure()  # A phone on plain HTTP would drop a Secure cookie.
        response.set_cookie(name, value, LIFETIME, secure=secure, httponly=httponly, samesite="Lax")

    # Any page may be the only one that a phone sees before it starts games with no signal.
    # Not the answer to a form, which comes with no cookie if another site sent it.
    is_page = "language" in g and response.mimetype == "text/html"
    if "device" in g or (is_page and request.method == "GET"):
        keep("device", device(), httponly=True)
    if "language" in g and (chosen := languages.chosen_language()):
        keep(languages.COOKIE, chosen, httponly=False)  # With no signal, the page sets it.
    return response
