"""Answers unchanged polls ahead of Flask, since they are nearly all that a busy server gets."""

import re
from collections.abc import Iterable
from contextlib import suppress
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from sqlalchemy.exc import SQLAlchemyError
from werkzeug.http import parse_etags

from scorer.web.assets import release
from scorer.web.guards import KEY, RELEASE_HEADER

_POLL = re.compile(rf"GET /(game|watch)/({KEY})/changes")


def install(app: Flask) -> None:
    flask, games = app.wsgi_app, app.extensions["yaniv"].games

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if poll := _POLL.fullmatch(f"{environ['REQUEST_METHOD']} {environ.get('PATH_INFO')}"):
            with suppress(SQLAlchemyError):  # Flask will meet it again, and has the words.
                head = games.head(poll[2], watching=poll[1] == "watch")
                if head and parse_etags(environ.get("HTTP_IF_NONE_MATCH")).contains_weak(head):
                    start_response("304 Not Modified", [(RELEASE_HEADER, release())])
                    return []
        return flask(environ, start_response)

    app.wsgi_app = answer  # type: ignore[method-assign]
