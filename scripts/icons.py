"""Draws the PNG icons that phones need from `static/icons/icon.svg`. Needs ImageMagick."""

import subprocess

from playwright.sync_api import sync_playwright

from scorer.web.folders import STATIC
from scripts.chromium import launch_options

ICONS = STATIC / "icons"

if __name__ == "__main__":
    options = launch_options()
    with sync_playwright() as playwright, playwright.chromium.launch(**options) as browser:
        for size in (192, 512):
            page = browser.new_page(viewport={"width": size, "height": size})
            page.goto((ICONS / "icon.svg").as_uri())
            # Few colours keep the offline cache small.
            shrink = ["convert", "-", "+dither", "-colors", "16", "-strip"]
            target = f"PNG8:{ICONS}/icon-{size}.png"
            subprocess.run([*shrink, target], input=page.screenshot(), check=True)
