"""The cookies that say who a browser is, which language it chose, and that its forms are its own.

A phone also stores its identity, and sends it in a header. Either copy restores the other.
"""

import re
import secrets
from datetime import UTC, datetime, timedelta

from flask import Flask, Request, Response, g, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface

from scorer.storage.devices import copy_device
from scorer.web import languages
from scorer.web.services import public_url, services

LIFETIME = timedelta(days=400)  # The longest that browsers allow.
DEVICE_HEADER = "X-Yaniv-Device"


class _Session(SecureCookieSessionInterface):
    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        # A poll needs no session, and checking the cookie's signature would be a third of its cost.
        is_poll = "If-None-Match" in request.headers and request.path.endswith("/changes")
        return None if is_poll else super().open_session(app, request)

    def get_cookie_secure(self, app: Flask) -> bool:
        return _is_secure()

    def get_expiration_time(self, app: Flask, session: object) -> datetime:
        # A form left open overnight must outlive the browser's session.
        return datetime.now(UTC) + LIFETIME


def install(app: Flask) -> None:
    app.session_interface = _Session()
    app.config.update(PERMANENT_SESSION_LIFETIME=LIFETIME, SESSION_COOKIE_SAMESITE="Lax")
    app.before_request(_restore_identity)
    app.after_request(_renew)


def device() -> str:
    """This browser's random identity, under which its list of tables and its rights are stored."""
    if "device" not in g:
        g.device = _header_device() or _cookie_device() or secrets.token_urlsafe(16)
        g.no_cookie = not is_known_browser()  # The page says so, for pages/plain.js.
    name: str = g.device
    return name


def is_known_browser() -> bool:
    """False on a first visit, and for a crawler or a link preview."""
    return bool(_header_device() or _cookie_device())


def keep_cookie(response: Response, name: str, value: str, *, httponly: bool = True) -> None:
    secure = _is_secure()  # A phone on plain HTTP would drop a Secure cookie.
    response.set_cookie(name, value, LIFETIME, secure=secure, httponly=httponly, samesite="Lax")


def _is_secure() -> bool:
    return request.is_secure or public_url("").startswith("https:")


def _header_device() -> str:
    return _valid(request.headers.get(DEVICE_HEADER, ""))


def _cookie_device() -> str:
    return _valid(request.cookies.get("device", ""))


def _valid(name: str) -> str:
    return name if re.fullmatch(r"[\w-]{22}", name, re.ASCII) else ""


def _restore_identity() -> None:
    """If a lost cookie was replaced, copies the new id's tables to the id that the phone stored."""
    if (stored := _header_device()) and (cookie := _cookie_device()) and stored != cookie:
        copy_device(services().database, cookie, stored)
        g.cookie_replaced = True


def _renew(response: Response) -> Response:
    # Only a page renews a cookie: Safari cuts its life to a week if a script's request does.
    # The answer to a form does not, since a form that another site sends comes with no cookie.
    is_translated = "language" in g  # Not a poll, nor a static file.
    is_page = is_translated and response.mimetype == "text/html" and request.method == "GET"
    from_script = DEVICE_HEADER in request.headers
    if response.status_code >= 500 and from_script:
        return response  # The two identities may not have been joined yet.
    cookie_is_wrong = (from_script or "device" in g) and device() != _cookie_device()
    if cookie_is_wrong or (is_page and not from_script):
        keep_cookie(response, "device", device())
    if from_script and (not _header_device() or "cookie_replaced" in g):
        response.headers[DEVICE_HEADER] = device()
    if is_translated and not from_script and (chosen := languages.chosen_language()):
        keep_cookie(response, languages.COOKIE, chosen, httponly=False)  # Scripts set it too.
    return response
