"""A model of an evening: two scorers and a watcher do random things, and no round may be lost.

Each key of `SCORERS_STEPS` and `ANYONES_STEPS` is a method of `Evening`, with its weight.
Léa always calls. Tom's and Sam's hands name a round, and no two rounds have the same pair.
"""

import json
import random
import re
import time
from contextlib import suppress
from itertools import count

from playwright.sync_api import Error, expect

from tests.support.games import batch, created, new_address
from tests.support.page_modules import with_modules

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
SCORERS_STEPS = {
    "round": 9, "half_round": 2, "correct": 2, "delete": 1, "undo": 2, "adjust": 1,
    "house_rules": 1, "rematch": 1.5, "delete_rematch": 1.5, "stall_storage": 1,
    "next_game": 1, "hide": 0.7, "save_backup": 0.7, "restore_backup": 1.5, "wrong_clock": 0.7,
    "join": 1, "new_links": 1, "move_game": 1,
}  # fmt: skip
ANYONES_STEPS = {
    "signal": 6, "reload": 4, "close_tab": 2, "back": 2, "forward": 1, "wander": 2, "restart": 0.3,
    "restore": 0.3, "reopen_with_signal": 2,
}  # fmt: skip


class SkippedStepError(Exception):
    """The step cannot be taken now, as when another phone's change took away its button."""


class Evening:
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

    def begin(self):
        for phone, signal in self.signals.items():
            signal.become("good")
            phone.start_afresh()
        first, second, watcher = self.phones
        address = first.install().load(rules={"ending": "open"}).address
        self.games = {first: address, second: address, watcher: first.watch_address()}
        self.first_games = dict(self.games)
        for phone in (second, watcher):
            phone.install(self.games[phone])
        self.server.back_up()

    def step(self, seed):
        """Each step has its own seed, so that the timing of one does not change the later ones."""
        self.chance.seed(seed)
        place = self.chance.choice([0, 0, 0, 1, 1, 1, 2])
        phone, steps = self.phones[place], ANYONES_STEPS | (SCORERS_STEPS if place < 2 else {})
        name = self.chance.choices(list(steps), list(steps.values()))[0]
        self.steps.append(f"{place}:{name}")
        with suppress(SkippedStepError):
            getattr(self, name)(phone)
        self.check_page(phone)
        assert [error for each in self.phones for error in each.errors] == []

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

    # What a person does.

    def round(self, phone):
        if self.to_the_game(phone) != "keypad":
            self.half_round(phone)
        for name in ("Léa", "Tom", "Sam"):
            if not self.hand(phone, name):
                self.tap(phone, f"[data-player={name}] input", twice=False)
                phone.page.keyboard.type("1" if name == "Léa" else str(next(self.hands)))
        played = tuple(int(self.hand(phone, name)) for name in ("Tom", "Sam"))
        game = phone.address
        self.tap(phone, "#corner")
        expect(phone.page.locator(".keypad")).to_have_count(0)
        self.saved[played] = game

    def half_round(self, phone):
        if self.to_the_game(phone) != "standings":
            raise SkippedStepError
        before = self.rounds_on(phone)
        self.tap(phone, ".callers label:has-text('Léa')")
        expect(phone.page.locator(".keypad, .versions, .winner")).to_be_visible()
        warned = "another phone" in "".join(phone.page.locator(".verdict").all_inner_texts())
        assert not warned or self.rounds_on(phone) != before, "A new round began in conflict"
        if not self.hand(phone, "Léa"):
            phone.page.keyboard.type("1")

    def correct(self, phone):
        self.to_a_round(phone)
        field = phone.page.get_by_label("Léa’s hand")
        self.or_skip(lambda: field.fill(str(self.chance.randint(0, 5)), timeout=2000))
        self.tap_counting_rounds(phone, "main form .primary", most=0)

    def delete(self, phone):
        self.to_a_round(phone)
        self.tap_counting_rounds(phone, "main .danger", most=1)

    def undo(self, phone):
        if self.to_the_game(phone) in ("standings", "result"):
            settled = "versions" in phone.page.inner_text("main")
            self.tap_counting_rounds(phone, "[name=instead]", most=99 if settled else 1)

    def adjust(self, phone):
        self.to_the_menu(phone)
        self.tap(phone, "[href$='/adjust']")
        self.tap(phone, "main label:has-text('Tom')", twice=False)
        self.or_skip(lambda: phone.page.fill("#points", "5", timeout=2000))
        self.tap_counting_rounds(phone, "main form .primary", most=0)

    def house_rules(self, phone):
        self.to_the_menu(phone)
        self.tap(phone, "[href$='/house-rules']")
        self.tap(phone, "label:has([name=call_at]:not(:checked))", twice=False)
        self.tap_counting_rounds(phone, "main form .primary", most=0)

    def rematch(self, phone):
        if self.to_the_game(phone) == "standings":
            self.to_the_menu(phone)
            self.tap(phone, "button:has-text('End it')")
        self.tap(phone, "button:visible:has-text('Rematch')")

    def delete_rematch(self, phone):
        """Deletes it for everyone. That needs signal, and the owner of the game or table."""
        game = self.games[phone]
        if game == self.first_games[phone]:
            raise SkippedStepError
        self.require_signal(phone).open(f"{game}/remove")
        self.tap(phone, "[name=sure]", twice=False)
        rounds = self.stored_rounds(phone, game)
        self.tap(phone, "[value=everyone]")
        self.removed |= rounds
        self.deleted |= {game, phone.watch_address(game)}
        self.steps[-1] += "(done)"
        self.wait_for_page(phone)

    def join(self, _phone):
        """The group's table joins one that its owner has just started."""
        other, start = new_address(), created(["Léa", "Tom", "Sam"])
        phone = self.owner()
        assert phone.context.request.post(f"{phone.url}{other}/changes", data=batch(start)).ok
        self.move(phone, f"{self.first_games[phone]}/table", other)

    def new_links(self, _phone):
        phone = self.owner()
        before = self.addresses(phone, self.first_games[phone])
        after = self.addresses(phone, self.move(phone, f"{self.first_games[phone]}/table"))
        self.readdress({before[game]: after[game] for game in before.keys() & after.keys()})
        self.without_new_link = set(self.phones[1:])

    def move_game(self, _phone):
        """To a table of its own, and back."""
        phone = self.owner()
        table = self.first_games[phone]
        games = [each for each in self.addresses(phone, table).values() if each != table]
        if not games:
            raise SkippedStepError
        game = self.chance.choice(games)
        alone = self.move(phone, game)
        self.readdress({game: self.move(phone, alone, table)})
        self.deleted.add(alone)  # Back can lead there, and that table is now empty.

    def open_new_link(self, phone):
        self.signals[phone].become("good")
        # A phone that already has the link, and went Back to an old one, has nothing to fetch.
        awaited = "**/table.json" if phone in self.without_new_link else "**/table"
        self.without_new_link.discard(phone)
        table = self.games[phone] = self.first_games[phone]
        with phone.page.expect_response(awaited):
            phone.open(f"{table}/table")
        self.wait_for_page(phone)

    def next_game(self, phone):
        """From Home, whether or not the last game is over."""
        self.to_the_game(phone)
        self.tap(phone, ".home-link", twice=False)
        self.wait_for_page(phone)
        self.tap(phone, "a:text-is('Next game')", twice=False)
        self.wait_for_page(phone)
        self.tap(phone, "#new .primary")
        self.wait_for_page(phone)

    def hide(self, phone):
        self.require_signal(phone).open(f"{self.games[phone]}/remove")
        self.tap(phone, "[value=me]")
        self.wait_for_page(phone)

    def save_backup(self, phone):
        self.require_signal(phone)
        self.backups[phone] = phone.context.request.get(f"{phone.url}/games.json").body()

    def restore_backup(self, phone):
        """It must restore nothing: an old backup only adds what was since undone or deleted."""
        if phone in self.without_new_link:
            raise SkippedStepError
        if phone not in self.backups:
            return self.save_backup(phone)
        file = {"name": "a.json", "mimeType": "application/json", "buffer": self.backups[phone]}
        self.require_signal(phone).open("/import").page.set_input_files("[name=file]", file)
        with phone.page.expect_request("**/?restored=*") as sent:
            self.tap(phone, "#importing button")
        assert "restored=0&updated=0" in sent.value.url
        return self.wait_for_page(phone)

    def wrong_clock(self, phone):
        days = self.chance.choice([365, 365, -365, 0])
        self.steps[-1] += f"({days})"
        self.evaluate(phone, f"localStorage.clock = '{days * 86_400_000}'")

    def stall_storage(self, phone):
        if tab := self.spare_tabs.pop(phone, None):
            return tab.close()
        self.spare_tabs[phone] = tab = phone.new_tab()
        tab.goto(f"{phone.url}/offline")
        return phone.stall_storage(tab)

    def signal(self, phone):
        states = ["good"] * 4 + ["lost"] * 3 + ["slow", "asks late", "answers late"]
        self.signals[phone].become(state := self.chance.choice(states))
        self.steps[-1] += f"({state})"
        if self.chance.random() < 0.5:
            phone.wake()

    def reload(self, phone):
        self.navigate(phone, "location.reload()")

    def close_tab(self, phone):
        phone.page.close()
        phone.page = phone.new_tab()
        phone.open(self.games[phone])

    def reopen_with_signal(self, phone):
        """The server draws the page before it has heard of what waits on the phone."""
        phone.page.close()
        self.signals[phone].become("good")
        self.close_tab(phone)

    def back(self, phone):
        self.navigate(phone, "history.back()")
        self.steps[-1] += self.evaluate(phone, "[window.restored ? '(cached)' : '']")[0]

    def forward(self, phone):
        self.navigate(phone, "history.forward()")

    def wander(self, phone):
        links = [".home-link", "[href*='/rules']", "[href$='/sheet']", "[href$='/table']"]
        self.tap(phone, self.chance.choice(links), twice=False)
        self.wait_for_page(phone)

    def restart(self, _phone):
        self.server.stop()
        self.server.start()

    def restore(self, _phone):
        """From a backup made as the evening began. The scorers' phones have all that it lacks."""
        self.server.restore()
        self.backups, self.restored = {}, True

    # Helpers for those steps.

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
        """Playwright's own waits lose track of a page that comes back from the cache."""
        for _ in range(300):
            with suppress(Error):
                if found := phone.page.evaluate(script):
                    return found
            time.sleep(0.05)
        raise AssertionError(f"A dead screen at {phone.page.url}")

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
