"""Serves a script or a stylesheet as one file with all that it imports, comments and all.

Many small files compress badly and cost a request each. Joined scripts share one scope, so a
top-level name may be used only once among them, and an import may not be renamed.
"""

import re
from pathlib import Path

_IMPORT = re.compile(r'^@?import (?:\{[^}]*\} from )?"([^"]+)";\n', re.MULTILINE)


def joined(entry: Path) -> str:
    seen: set[Path] = set()

    def text(file: Path) -> str:
        if file in seen:
            return ""
        seen.add(file)
        source = file.read_text(encoding="utf-8")
        return _IMPORT.sub(lambda found: text((file.parent / found[1]).resolve()), source)

    return text(entry.resolve())
