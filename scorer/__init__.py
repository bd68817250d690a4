"""Yaniv Scorer."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask

    from scorer.settings import Settings


def create_app(settings: "Settings | None" = None) -> "Flask":
    """The WSGI application. Without settings, it reads them from the `YANIV_*` variables."""
    # Imported here, so that `scorer.core` loads without Flask or SQL.
    from scorer.settings import Settings
    from scorer.web.app import build_app

    return build_app(settings or Settings.from_environment())
