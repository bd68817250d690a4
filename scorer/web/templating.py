"""Sets up Jinja. A filter or global used in `templates/shared` has a twin in `markup.js`."""

import re
from collections.abc import Callable, Iterator
from datetime import date
from functools import wraps
from typing import Any

import msgspec
from babel.dates import format_date
from babel.numbers import format_decimal
from flask import Flask
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream

from scorer.web.frontend.assets import asset, loads_own_templates
from scorer.web.frontend.vocabulary import CONSTANTS, TWINNED
from scorer.web.languages import LOCALES, direction, gettext, language, locale, ngettext
from scorer.web.services import public_url

_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
    "\u200f\u202b\u202e\u2067]"
)
_NEEDLESS_MAQAF = re.compile("\u05be(?=(?:<[^>]*>|\u2068)+[א-ת])")


class _Unindented(Extension):
    """Indentation is for whoever reads a template, and is not sent."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            is_text = token.type == "data"
            yield token._replace(value=re.sub(r"(\s) +", r"\1", token.value)) if is_text else token


def install(app: Flask) -> None:
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.add_extension("jinja2.ext.i18n")
    jinja.add_extension(_Unindented)
    jinja.install_gettext_callables(gettext, ngettext, newstyle=True)  # type: ignore[attr-defined]
    jinja.globals.update({name: _joined(jinja.globals[name]) for name in ("gettext", "ngettext")})
    jinja.globals.update(CONSTANTS | TWINNED, asset=asset, loads_own_templates=loads_own_templates)
    jinja.globals.update(language=language, direction=direction, public_url=public_url)
    jinja.filters.update(json=_json, day=_day, decimal=_decimal, isolated=_isolated)
    jinja.policies.update({"json.dumps_function": _json, "json.dumps_kwargs": {}})


def _joined(translate: Any) -> Callable[..., str]:
    """A Hebrew prefix takes a maqaf (a hyphen) before Tom or 50, but not before a Hebrew name."""

    @wraps(translate)
    def translate_and_join(*args: object, **values: object) -> str:
        text: str = translate(*args, **values)
        return type(text)(_NEEDLESS_MAQAF.sub("", text)) if "\u05be" in text else text

    return translate_and_join


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _day(text: str) -> str:
    written = format_date(date.fromisoformat(text), "long", locale())
    # French writes "1er" for the first of the month, and Babel does not.
    return re.sub(r"^1(?=\s)", "1er", written) if language() == "fr" else written


def _decimal(value: float) -> str:
    return format_decimal(round(value * 10) / 10, "#,##0.0", LOCALES[language()])


def _isolated(text: str) -> str:
    """Keeps a name and the sentence around it from reordering each other, like `<bdi>`."""
    is_mixed = direction() == "rtl" or _RIGHT_TO_LEFT.search(str(text))
    return "\u2068" + text + "\u2069" if text and is_mixed else text
