"""What a phone downloads, and how soon it draws a saved round."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from scorer.web.languages import CODES
from scripts.benchmark.client import Client, Figures
from scripts.chromium import PHONE, launch_options
from scripts.serving import Server

LOADED = """Object.values(Object.fromEntries(performance.getEntries()
  .filter((each) => each.encodedBodySize)
  .map((each) => [each.name.split("#")[0], each.encodedBodySize])))"""

# From the finger lifting to the next round being in the page, and to the end of its first frame.
TIME_NEXT_SAVE = """() => {
  const heading = document.querySelector("h1").textContent;
  window.drawn = new Promise((resolve) => addEventListener("touchend", ({ timeStamp }) => {
    new MutationObserver((_, observer) => {
      if (document.querySelector("h1").textContent === heading) return;
      observer.disconnect();
      const drawn = performance.now() - timeStamp;
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve([drawn, performance.now() - timeStamp]);
      requestAnimationFrame(() => port2.postMessage(0));
    }).observe(document.body, { childList: true, subtree: true });
  }, { once: true, capture: true }));
}"""
SAVE_KEY = (305, 630)
NETWORKS: dict[str, dict[str, int]] = {
    "fast": {},
    "slow": {"latency": 2000, "downloadThroughput": 6000, "uploadThroughput": 6000},
    "absent": {"offline": True},
}


def weight(folder: Path) -> Figures:
    with _rig(folder) as (server, browser):
        client = Client(server.port)
        pages = {"Home": "/", "A game of 6 players and 30 rounds": client.new_game(30)[0]}
        for name, path in pages.items():
            for code in CODES:
                page = browser.new_page(**PHONE, locale=code, service_workers="block")
                page.goto(server.url + path, wait_until="networkidle")
                yield f"{name}, empty cache ({code})", f"{sum(page.evaluate(LOADED)) / 1000:.1f} KB"
        client.ask("/service-worker.js", Accept_Encoding="identity")
        [settings] = re.findall(r"const APP = (.*);", client.body.decode())
        total = 0
        for file in ["/service-worker.js", *json.loads(settings)["files"]]:
            client.cookies.clear()
            client.ask(file)
            total += len(client.body)
        yield "Everything cached for offline use", f"{total / 1000:.1f} KB"


def saving(folder: Path) -> Figures:
    good = {"offline": False, "latency": 0, "downloadThroughput": -1, "uploadThroughput": -1}
    with _rig(folder) as (server, browser):
        for network, conditions in NETWORKS.items():
            page = browser.new_page(**PHONE)
            page.goto(server.url + Client(server.port).new_game(5)[0], wait_until="networkidle")
            devtools = page.context.new_cdp_session(page)
            devtools.send("Network.enable")
            devtools.send("Network.emulateNetworkConditions", good | conditions)
            devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
            times = []
            for _ in range(25):
                page.locator("[name=caller]").first.tap()
                page.keyboard.type("167896")
                page.evaluate(TIME_NEXT_SAVE)
                page.wait_for_timeout(300)
                # A bare touch, then a wait: Playwright's own checks would run on the slowed page.
                page.touchscreen.tap(*SAVE_KEY)
                page.wait_for_timeout(450)
                times.append(page.evaluate("window.drawn"))
            page.close()
            drawn, painted = map(median, zip(*times, strict=True))
            figure = f"{drawn:.0f} ms in the page, {painted:.0f} ms painted"
            yield f"Save to new totals, CPU slowed 4×, network {network}", figure


@contextmanager
def _rig(folder: Path) -> Iterator[tuple[Server, Browser]]:
    options = launch_options()
    with Server(folder) as server, sync_playwright() as playwright:
        yield server, playwright.chromium.launch(**options)
