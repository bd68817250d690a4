"""A phone in a player's hand: real Chromium, driven by taps."""

import json
import re
import time

from playwright.sync_api import expect

from scorer.files.backup_reader import read_file
from scorer.storage.keys import watch_key
from tests.support.games import batch, file, new_address

NAMES = ["Léa", "Tom", "Sam", "Zoé"]
# The app remembers the last tap across a page load, to ignore the second half of a double tap.
# Tests click faster than people tap, so this forgets clicks. `double_tap` uses touches instead.
FORGET_CLICKS = """addEventListener("click", ({ pointerType }) => {
  const forget = () => { try { sessionStorage.removeItem("tap") } catch {} };
  onpagehide = pointerType === "mouse" ? forget : null;
})"""
# On a busy machine, the second touch of `double_tap` can reach a page that began after the time
# that it carries, which then reads 0. No finger can do that, so its click is dropped.
DROP_STALE_TOUCHES = """{
  let stale = false;
  addEventListener("pointerup", ({ timeStamp }) => { stale = !timeStamp }, { capture: true });
  addEventListener("click", (event) => {
    if (stale && event.detail) event.preventDefault(), event.stopImmediatePropagation();
  }, { capture: true });
}"""
# No click lands until the page's scripts have started or failed, so Playwright waits for that by
# itself. A test would otherwise use the plain form or the keypad, as the machine's speed decides.
WAIT_FOR_SCRIPTS = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`@media (scripting: enabled) {
    html:has(script[type=module]):not(.started) * { pointer-events: none }
  }`);
  document.adoptedStyleSheets = [sheet];
  window.allowEarlyTaps = () => sheet.replaceSync("");
  addEventListener("error", allowEarlyTaps, { capture: true });
}"""


class Phone:
    def __init__(self, context, url):
        self.context, self.url = context, url
        self.errors = []
        context.add_init_script(f"{FORGET_CLICKS}; {DROP_STALE_TOUCHES}; {WAIT_FOR_SCRIPTS}")
        self.page = self.new_tab()

    def new_tab(self):
        page = self.context.new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", self._watch_console)
        return page

    def _watch_console(self, message):
        """The app's policy refuses every request to another host, and says so here."""
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    @property
    def address(self):
        return "/".join(self.page.url.removeprefix(self.url).split("?")[0].split("/")[:3])

    def open(self, path):
        self.page.goto(self.url + path)
        return self.ready()

    def ready(self):
        self.page.locator("html.started").wait_for(state="attached")
        return self

    def allow_early_taps(self):
        """Lets taps land on this page before its scripts have started."""
        self.page.evaluate("allowEarlyTaps()")

    def install(self, path="/"):
        self.open(path)
        self.until("navigator.serviceWorker.controller?.state === 'activated'")
        return self

    def until(self, condition):
        """Playwright's own wait_for_function needs eval, which the app's policy forbids."""
        self.page.evaluate(
            f"""async () => {{
              for (const end = Date.now() + 20000; !({condition}); ) {{
                if (Date.now() > end) throw new Error("Timed out");
                await new Promise((resolve) => setTimeout(resolve, 25));
              }}
            }}"""
        )

    def start(self, names=NAMES, table="", **rules):
        self.open("/new")
        for seat, name in enumerate(names):
            self.page.fill(f"#players-{seat}", name)
        if table:
            self.page.select_option("#table", table)
        for key, value in rules.items():
            self.choose(key, value)
        self.page.locator("#new .floating").click()
        self.page.locator("html.started #round").wait_for()
        self.reset_double_tap()
        return self

    def load(self, *game, **more):
        """Opens a game with these entries, players and rules, without tapping them in."""
        address, create = new_address(), read_file(json.dumps(file(*game, **more)).encode())
        assert self.context.request.post(f"{self.url}{address}/changes", data=batch(create)).ok
        self.open(address).page.locator(".frame").wait_for()
        return self

    def choose(self, key, value):
        self.page.locator(f"[name={key}]").first.wait_for(state="attached")
        if not (field := self.page.locator(f"[name={key}]")).first.is_visible():
            self.page.locator("#rules summary").click()
        if field.first.get_attribute("type") == "radio":
            self.page.check(f"[name={key}][value='{value}']")
        else:
            field.fill(str(value))

    def reset_double_tap(self):
        """Clicks on nothing, so that the app does not take the next tap for a double tap."""
        self.page.mouse.click(1, 1)

    def tap(self, label):
        self.reset_double_tap()
        self.page.locator(
            ":is(a, button, summary):visible", has_text=re.compile(label)
        ).first.click()

    def switch_language(self, code):
        self.reset_double_tap()
        self.page.locator(".languages summary").click()
        self.page.locator(f"a.language[lang={code}]").click()

    def double_tap(self, element, gap=80):
        """Twice on the same spot, whatever is there the second time."""
        self.reset_double_tap()
        element.tap(trial=True)  # Waits until it is in view, still, and ready for a tap.
        box = element.bounding_box()
        spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        devtools, start = self.context.new_cdp_session(self.page), time.time()
        leaving = []
        self.page.on("request", lambda asked: asked.is_navigation_request() and leaving.append(1))
        self.page.on("framenavigated", lambda _: leaving.clear())
        for tap in range(2):
            # The touches carry their own times, which a busy machine cannot stretch.
            for kind, points in (("touchStart", [spot]), ("touchEnd", [])):
                touch = {"type": kind, "touchPoints": points, "timestamp": start + tap * gap / 1000}
                devtools.send("Input.dispatchTouchEvent", touch)
            self.page.wait_for_timeout(gap)
            # A touch that is sent as one page gives way to the next is never answered.
            for _ in range(20):
                if leaving:
                    self.page.wait_for_timeout(100)
        devtools.detach()

    def stall_storage(self, tab=None):
        """Holds IndexedDB from a tab until that is closed, or sets `window.released`."""
        (tab or self.page).evaluate(
            """() => new Promise((held) => {
              window.released = false;
              indexedDB.open("yaniv-scorer").onsuccess = ({ target }) => {
                const transaction = target.result.transaction("records", "readwrite");
                const store = transaction.objectStore("records");
                const stall = () => window.released || (store.count().onsuccess = stall);
                held(stall());
              };
            })"""
        )

    def start_afresh(self):
        """Clears the phone's tabs, games and errors, and keeps the app installed."""
        tabs, self.page = self.context.pages, self.new_tab()
        for tab in tabs:
            tab.close()
        stored = {"origin": self.url, "storageTypes": "cookies,indexeddb,local_storage"}
        self.context.new_cdp_session(self.page).send("Storage.clearDataForOrigin", stored)
        self.errors.clear()

    def reopen(self):
        """Closes the tab with no warning, and comes back to the game in a new one."""
        address = self.address
        self.page.close()
        self.page = self.new_tab()
        return self.open(address)

    def call(self, name):
        self.reset_double_tap()
        self.page.locator(".callers").get_by_label(name, exact=True).click()

    def keys(self, keys):
        """Digits, `>` for the corner key and `<` for Backspace."""
        self.page.locator("input.current").wait_for()
        for key in keys:
            name = {">": "Enter", "<": "Backspace"}.get(key, key)
            self.page.locator(f"[data-key='{name}']").click(force=True)

    def type_round(self, caller, *hands):
        """Hands go round the table from the caller."""
        self.call(caller)
        self.page.locator("input.current").wait_for()
        for hand in hands:
            self.page.keyboard.type(str(hand))
            if self.page.locator("#corner.prompted").count():
                self.page.keyboard.press("Enter")

    def count(self, *cards):
        """Opens the hand counter, and taps these cards."""
        self.reset_double_tap()
        self.page.locator("[data-action=count]:visible").click()
        self.page.locator("dialog[open]").wait_for()
        for card in cards:
            self.page.locator("dialog .pack").get_by_role("button", name=card, exact=True).click()

    def play(self, caller, *hands):
        self.type_round(caller, *hands)
        self.keys(">")
        self.page.locator(".keypad").wait_for(state="detached")

    def correct(self, number, player, hand):
        self.tap("Sheet")
        self.page.get_by_label(f"Correct round {number}").click()
        self.page.locator(f".hands #hand-{player}").fill(str(hand))
        self.tap("Save the correction")

    def join(self, name):
        self.tap("More")
        self.tap("Players")
        self.page.fill("#name", name)
        self.tap("Add to the game")
        self.sees(f"{name} joins")

    def watch_address(self, address=None):
        return f"/watch/{watch_key((address or self.address).removeprefix('/game/'))}"

    def set_hidden(self, hidden):
        """Fakes the page's visibility, because a headless page is always visible."""
        self.ready().page.evaluate(
            """(value) => {
              Object.defineProperty(document, "hidden", { value, configurable: true });
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    def sees(self, text):
        expect(self.page.locator("body")).to_contain_text(text, use_inner_text=True)

    def totals_are(self, **totals):
        for name, total in totals.items():
            row = self.page.locator(f"[data-player='{name}']")
            expect(row).to_have_attribute("data-total", str(total))

    def status_is(self, state):
        expect(self.page.locator("#status [data-state]")).to_have_attribute("data-state", state)

    def lose_signal(self, requests="changes"):
        """Only for these requests, so that pages still open."""
        self.context.route(f"**/{requests}", lambda route: route.abort())

    def find_signal(self):
        self.context.unroute_all()
        self.wake()

    def wake(self):
        self.ready().page.evaluate("dispatchEvent(new Event('online'))")
