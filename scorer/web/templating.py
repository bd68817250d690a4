"""Sets up Jinja. A filter or global used in `templates/shared` has a twin in `markup.js`."""

from datetime import UTC, datetime

import msgspec
from babel.dates import format_date
from flask import Flask

from scorer.web.assets import asset
from scorer.web.drawings import CONSTANTS
from scorer.web.languages import gettext, language, ngettext
from scorer.web.services import public_url


def install(app: Flask) -> None:
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.add_extension("jinja2.ext.i18n")
    jinja.install_gettext_callables(gettext, ngettext, newstyle=True)  # type: ignore[attr-defined]
    jinja.globals.update(CONSTANTS, asset=asset, language=language, public_url=public_url)
    jinja.filters.update(json=_json, day=_day)
    jinja.policies.update({"json.dumps_function": _json, "json.dumps_kwargs": {}})


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _day(time: int) -> str:
    """In UTC: only the phone knows the reader's time zone."""
    return format_date(datetime.fromtimestamp(time, UTC), "long", language())
