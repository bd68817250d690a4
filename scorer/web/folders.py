"""A wheel holds these folders inside the package, a checkout beside it."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]
_ROOT = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

STATIC = _ROOT / "static"
TEMPLATES = _ROOT / "templates"
TRANSLATIONS = _ROOT / "translations"
