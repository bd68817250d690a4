"""Drives the phones of `evening.py`: finds the way to a screen, taps, and counts their rounds."""

import json
import random
import re
import time
from contextlib import suppress
from itertools import count

from playwright.sync_api import Error

from tests.support.page_modules import with_modules
from tests.support.waiting import wait_until

# The rounds that this phone holds, in either version, and how far each game has got. Of every game,
# since the page may follow the table to a rematch between two readings.
STORED_ROUNDS = with_modules(
    """
  const stored = { rounds: [], ever: [], reached: {} };
  const seen = new Set();
  for (const copy of localGames()) {
    const { history, blocked: { changes = [] } = {} } = withOutbox(copy);
    const { game } = history;
    stored.reached[copy.address] = [head(copy), copy.queue.length];
    // A game that got a new key may also be stored, out of date, under its old one.
    if (seen.has(game.id) && !copy.queue.length) continue;
    seen.add(game.id);
    // An Undo or a deletion that a conflict holds up may yet go through by itself.
    const doomed = changes.filter(({ value }) => !value).map(({ target }) => target);
    const entries = [...game.entries, ...myVersion(history, changes).entries]
      .flatMap(([id, entry]) => (doomed.includes(id) ? [] : [entry]));
    const seat = (name) => game.seats.find((each) => game.names[each] === name);
    const named = (all) => all.filter((each) => each?.hands)
      .map(({ hands }) => [hands[seat("Tom")], hands[seat("Sam")]]);
    stored.rounds.push(...named(entries));
    stored.ever.push(...named(history.log.map((change) => change.value)));
  }
  return stored;""",
    *(
        "offline/storing/local-games.js",
        "offline/storing/with-outbox.js",
        "core/conflicts/my_version.js",
    ),
)
SCREENS = {
    "keypad": ".keypad",
    "conflict": ".versions",
    "standings": "#round",
    "result": ".winner",
    "confirm": "[value=confirmed]",
}


class SkippedStepError(Exception):
    """The step cannot be taken now, as when another phone's change took away its button."""


class EveningDriver:
    def __init__(self, server, phones, signals):
        self.chance, self.server = random.Random(), server
        self.phones, self.signals = phones, dict(zip(phones, signals, strict=True))
        self.saved = {}  # The game that each round was saved in.
        self.removed, self.deleted, self.steps = set(), set(), []
        self.hands = count(10)
        self.games, self.spare_tabs = {}, {}
        self.backups, self.restored = {}, False
        self.renamed = {}  # From a game's old address to its new one.
        self.without_new_link = set()  # The phones that have yet to open the table's new link.

    def check_page(self, phone):
        alive = "(document.querySelector('html.started h1') || !location.host) && location.href"
        if self.evaluate(phone, alive) == "about:blank":  # Back, from a tab's first page.
            phone.open(self.games[phone])
        if re.match("/(game|watch)/", phone.address):
            self.games[phone] = phone.address
        if self.games[phone] in self.deleted:
            self.games[phone] = self.first_games[phone]

    def latest_address(self, game):
        return self.latest_address(self.renamed[game]) if game in self.renamed else game

    def open_new_link(self, phone):
        self.signals[phone].become("good")
        # A phone that already has the link, and went Back to an old one, has nothing to fetch.
        awaited = "**/table.json" if phone in self.without_new_link else "**/table"
        self.without_new_link.discard(phone)
        table = self.games[phone] = self.first_games[phone]
        with phone.page.expect_response(awaited):
            phone.open(f"{table}/table")
        self.wait_for_page(phone)

    def owner(self):
        """A restored server may have lost games, which this model could not follow to new keys."""
        if self.restored:
            raise SkippedStepError
        self.signals[self.phones[0]].become("good")
        return self.phones[0]

    def move(self, phone, path, link=""):
        phone.open(f"{path}/move").page.fill("#link", link)
        self.tap(phone, "#move button" if link else "#fresh button", twice=False)
        phone.page.locator("[name=sure]").wait_for()
        self.tap(phone.ready(), "[name=sure]", twice=False)
        phone.page.locator("#done").wait_for()
        self.steps[-1] += "(done)"
        self.server.back_up()
        return phone.ready().address

    def addresses(self, phone, table):
        games = phone.context.request.get(f"{phone.url}{table}/table.json").json()["games"]
        return {game["digest"]["id"]: game["address"] for game in games}

    def stored_rounds(self, phone, game):
        answer = phone.context.request.get(f"{phone.url}{game}/export.json")
        entries = answer.json()["entries"] if answer.ok else []
        return {(each["hands"]["Tom"], each["hands"]["Sam"]) for each in entries if "hands" in each}

    def readdress(self, games):
        watch = self.phones[0].watch_address
        self.renamed |= games | {watch(old): watch(new) for old, new in games.items()}
        self.first_games = {each: self.latest_address(at) for each, at in self.first_games.items()}

    def require_signal(self, phone):
        if self.signals[phone].state != "good":
            raise SkippedStepError
        return phone

    def to_the_game(self, phone, follow=True):
        for _ in range(8):
            # The screen of two versions is drawn a moment after the page has started.
            for _ in range(30):
                if not phone.page.locator("#shell").count():
                    break
                time.sleep(0.1)
            screen = self.screen(phone)
            if self.needs_new_link(phone, screen):
                self.open_new_link(phone)
            elif phone.page.locator("[data-recovery=resend]").count():
                self.tap(phone, "[data-recovery=resend]")
            elif phone.page.locator("[data-recovery=forget]").count():
                self.tap(phone, "[data-recovery=forget]")
                self.wait_for_page(phone)
            elif self.signals[phone].state == "lost" and self.lacks_game(phone):
                raise SkippedStepError
            elif screen == "conflict":
                self.choose(phone)
            elif follow and self.goes_to_other_game(phone):
                self.tap(phone, ".other-game a", twice=False)
                self.wait_for_page(phone)
            elif screen in ("keypad", "standings", "result"):
                return screen
            elif phone.page.locator(".bar .back").count():
                self.tap(phone, ".bar .back", twice=False)
                self.wait_for_page(phone)
            else:
                phone.open(self.games[phone])
        raise AssertionError(f"No way back from {phone.page.url}: {phone.page.inner_text('body')}")

    def needs_new_link(self, phone, screen):
        """A phone that is told of new links sometimes plays on first, if it has the game."""
        told = "Ask your group" in self.evaluate(phone, "document.body?.innerText || ' '")
        return told and (screen == "other" or self.chance.random() < 0.5)

    def lacks_game(self, phone):
        """As when the signal goes between getting new links and opening the game under one."""
        text = self.evaluate(phone, "document.body?.innerText || ' '")
        return phone.address == self.games[phone] and "not stored on this phone" in text

    def goes_to_other_game(self, phone):
        """Mostly, and only with signal, since the latest game may not be on this phone."""
        offered = phone.page.locator(".other-game").count()
        return offered and self.signals[phone].state == "good" and self.chance.random() < 0.7

    def to_the_menu(self, phone, link="more"):
        if self.to_the_game(phone) == "keypad":
            self.tap(phone, "[data-key=Escape]")
        self.tap(phone, f".bar [href$='/{link}']")
        self.or_skip(lambda: phone.page.locator(".bar .back").wait_for(timeout=3000))

    def to_a_round(self, phone):
        self.to_the_menu(phone, "sheet")
        rounds = "a[aria-label^='Correct round']"
        place = self.chance.randrange(phone.page.locator(rounds).count() or 1)
        self.tap(phone, f"{rounds} >> nth={place}")

    def choose(self, phone):
        both = phone.page.locator("[data-choice=both]").count()
        choice = (
            "both"
            if both and self.chance.random() < 0.85
            else self.chance.choice(["saved", "mine"])
        )
        self.steps.append(f"({choice})")
        with suppress(SkippedStepError):
            self.tap_counting_rounds(
                phone, f"[data-choice={choice}]", most=0 if choice == "both" else 99
            )

    def tap_counting_rounds(self, phone, button, most):
        """Only here may rounds leave a phone, and no more of them than the button says."""
        before = self.rounds_on(phone)
        self.tap(phone, button)
        if self.screen(phone) == "confirm":
            self.tap(phone, "main .primary")
        after = self.rounds_on(phone)
        had, has, knew, knows = (
            set(map(tuple, stored[key])) for key in ("rounds", "ever") for stored in (before, after)
        )
        # Another phone's round may have arrived just before the tap.
        gone = (had | (knows - knew)) - has - self.removed
        assert len(gone) <= most, f"{button} took away {gone}"
        self.removed |= gone

    def tap(self, phone, selector, twice=True):
        target = phone.page.locator(selector).first
        if not target.count():
            raise SkippedStepError
        if twice and self.chance.random() < 0.3:
            self.steps.append("(twice)")
            return self.or_skip(lambda: phone.double_tap(target))
        phone.reset_double_tap()
        return self.or_skip(lambda: target.click(timeout=3000, no_wait_after=True))

    def or_skip(self, act):
        try:
            act()
        except Error as error:
            raise SkippedStepError from error

    def navigate(self, phone, script):
        with suppress(Error):
            phone.page.evaluate(script)
        self.wait_for_page(phone)

    def wait_for_page(self, phone):
        """Gives any navigation time to finish."""
        time.sleep(0.25 if self.signals[phone].state in ("good", "lost") else 1.8)
        self.check_page(phone)

    def evaluate(self, phone, script):
        return wait_until(lambda: phone.page.evaluate(script), f"A dead screen at {phone.page.url}")

    def screen(self, phone):
        found = (
            f"Object.entries({json.dumps(SCREENS)}).find(([, it]) => document.querySelector(it))"
        )
        return self.evaluate(phone, f"{found} ?? ['other']")[0]

    def rounds_on(self, phone):
        return self.evaluate(phone, STORED_ROUNDS)

    def hand(self, phone, name):
        value = f"document.querySelector('.entering [data-player={name}] input')?.value"
        if (hand := phone.page.evaluate(value)) is None:
            raise SkippedStepError
        return hand
