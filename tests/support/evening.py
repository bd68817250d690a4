"""A model of an evening: two scorers and a watcher do random things, and no round may be lost.

Each key of `SCORERS_STEPS` and `ANYONES_STEPS` is a method of `Evening`, with its weight.
Léa always calls. Tom's and Sam's hands name a round, and no two rounds have the same pair.
"""

from contextlib import suppress

from playwright.sync_api import expect

from tests.support.evening_driver import EveningDriver, SkippedStepError
from tests.support.games import batch, created, new_address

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


class Evening(EveningDriver):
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
