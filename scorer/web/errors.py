"""Friendly pages for what goes wrong. A form that was not saved comes back, ready to resend."""

from typing import Any

import sqlalchemy as sa
from flask import Flask, current_app, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from scorer.storage.games import DeletedError, MissingError


class DiscreetFlask(Flask):
    def log_exception(self, exc_info: Any) -> None:
        """Flask would log the path, which holds the game's link."""
        self.logger.error("Exception on %s %s", request.method, request.url_rule, exc_info=exc_info)


def install(app: Flask) -> None:
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(CSRFError, lambda _: _page("expired", 400, resend=True))
    app.register_error_handler(MissingError, lambda _: _page("missing", 404))
    app.register_error_handler(DeletedError, lambda _: _page("deleted", 410))
    for trouble in (sa.exc.OperationalError, sa.exc.InterfaceError, sa.exc.TimeoutError):
        app.register_error_handler(trouble, _database_error)


def _http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    page, _ = _page(str(status), status, resend=status in (429, 500))
    return page, status, error.get_headers()


def _database_error(error: Exception) -> ResponseReturnValue:
    current_app.logger.warning("The database is unavailable: %s", getattr(error, "orig", error))
    return _page("unavailable", 503, resend=True)


def _page(cause: str, status: int, *, resend: bool = False) -> tuple[str, int]:
    typed = request.form.to_dict() if resend and request.blueprint != "backup" else {}
    typed.pop("csrf_token", None)
    return render_template("error.html", cause=cause, typed=typed), status
