"""Lighthouse's mobile scores. Needs Node, and fetches Lighthouse on first use."""

import json
import os
import subprocess
from pathlib import Path

from scripts.benchmark.client import Client, Figures
from scripts.chromium import executable
from scripts.serving import Server

CATEGORIES = ["performance", "accessibility", "best-practices"]
COMMAND = [
    *("npx", "--yes", "lighthouse@12", "--quiet", "--output=json", "--no-enable-error-reporting"),
    f"--only-categories={','.join(CATEGORIES)}",
    "--chrome-flags=--headless --no-sandbox --disable-background-networking",
]


def scores(folder: Path) -> Figures:
    environment = os.environ | {"CHROME_PATH": executable() or ""}
    with Server(folder) as server:
        game, _ = Client(server.port).new_game(30)
        pages = {"home": "/", "rules": "/en/rules", "new game": "/new", "game": game}
        for name, path in pages.items():
            output = subprocess.check_output([*COMMAND, server.url + path], env=environment)
            report = json.loads(output)
            found = [f"{100 * report['categories'][each]['score']:.0f}" for each in CATEGORIES]
            shift = report["audits"]["cumulative-layout-shift"]["numericValue"]
            yield f"Lighthouse on {name}", f"{', '.join(found)}; layout shift {shift:.3f}"
