"""Ends the model-based test: with signal back, all phones must agree and have lost no round."""

import json
import time
from collections import Counter
from contextlib import suppress

import msgspec

from scorer.core.tables.current import current, followed
from scorer.core.tables.table import Table
from tests.support.evening_driver import SkippedStepError
from tests.support.http_client import fetch, stored_game
from tests.support.page_modules import with_modules
from tests.support.waiting import eventually

# This script only reads, because the test must show that a phone sends its changes by itself.
WAITING = with_modules(
    """
  const live = localGames().filter(({ gone }) => !gone || gone === "missing");
  const where = (test) => live.filter(test).map(({ address }) => address);
  return {
    all: where(() => true),
    unsent: where(({ queue }) => queue.length),
    asking: where((held) => held.gone || withOutbox(held).blocked),
  };""",
    *("offline/storing/local-games.js", "offline/storing/with-outbox.js"),
)
SHOWN = """({
  game: location.pathname,
  offered: document.querySelector(".other-game a")?.pathname,
  totals: Object.fromEntries([...document.querySelectorAll("[data-total]")]
    .map(({ dataset }) => [dataset.player, Number(dataset.total)])),
})"""


def check_outcome(evening):
    for phone, signal in evening.signals.items():
        signal.become("good")
        evening.check_page(phone)
        phone.wake()
    for phone in [*evening.without_new_link]:
        evening.open_new_link(phone)
    scorers = evening.phones[:2]
    if evening.restored:
        for phone in scorers:
            open_every_game(evening, phone)
    for phone in scorers * 2:
        catch_up(evening, phone)
    every_round_is_stored_once(evening)
    for phone in evening.phones:
        if phone.page.locator(".standings, .keypad").count():
            eventually(lambda phone=phone: is_up_to_date(evening, phone))
    everyone_follows_to_one_more_game(evening)


def table(evening):
    first = evening.first_games[evening.phones[0]]
    return msgspec.json.decode(fetch(evening.server.port, f"{first}/table.json")[1], type=Table)


def open_every_game(evening, phone):
    """A phone learns that a restored server has lost a game by asking about it."""
    for game in evening.evaluate(phone, WAITING)["all"][::-1]:
        with phone.page.expect_response(f"**{game}/changes"):
            phone.open(game)
        catch_up(evening, phone)


def catch_up(evening, phone):
    """Answers the phone's questions, such as a conflict, and waits until its outbox is empty."""
    for _ in range(300):
        time.sleep(0.1)
        waiting = evening.evaluate(phone, WAITING)
        if not waiting["asking"] and not waiting["unsent"]:
            return
        if waiting["asking"]:
            if phone.address not in waiting["asking"]:
                phone.open(waiting["asking"][-1])
            evening.check_page(phone)
            with suppress(SkippedStepError):
                evening.to_the_game(phone, follow=False)
    raise AssertionError(f"Changes wait for ever: {waiting}")


def every_round_is_stored_once(evening):
    port, games = evening.server.port, table(evening).games
    entries = [entry for game in games for entry in stored_game(port, game.address)["entries"]]
    stored = Counter(
        (each["hands"]["Tom"], each["hands"]["Sam"]) for each in entries if "hands" in each
    )
    saved = {played: evening.latest_address(game) for played, game in evening.saved.items()}
    expected = {played for played, game in saved.items() if game not in evening.deleted}
    faults = {
        "Counted twice": {each for each, times in stored.items() if times > 1},
        "Lost": expected - evening.removed - set(stored),
        "Never saved by anyone": set(stored) - set(evening.saved),
        "Dated ahead": [game.address for game in games if game.digest.started > time.time()],
    }
    logs = [json.loads(fetch(port, f"{game.address}/changes")[1]) for game in games]
    assert not any(faults.values()), (faults, logs)


def is_up_to_date(evening, phone, *, moved=False):
    """The phone shows the current game or, unless it must have `moved`, offers to go to it."""
    shown, game = evening.evaluate(phone, SHOWN), followed(games := table(evening).games).address
    if phone is evening.phones[2]:
        game = phone.watch_address(game)
    just_started = shown["game"] == games[-1].address and not games[-1].digest.rounds
    if not moved and (just_started or shown["game"] in {*evening.deleted, *evening.renamed}):
        return
    typing = phone.page.locator(".keypad").count()
    assert shown["game"] == game or (not moved and (typing or shown["offered"] == game)), shown
    assert shown["totals"] == stored_game(evening.server.port, shown["game"])["result"]["totals"]


def everyone_follows_to_one_more_game(evening):
    """All come to the current game, and one phone plays a rematch with no signal."""
    scorer, other, watcher = evening.phones
    games = table(evening).games
    # An empty game that is waiting would take the rematch's place.
    if followed(games) is not games[-1] and not games[-1].digest.over:
        scorer.open(games[-1].address).page.locator(".frame, .keypad").first.wait_for()
        scorer.page.keyboard.press("Escape")
        scorer.call("Léa")
        evening.round(scorer)
        catch_up(evening, scorer)
    game = current(table(evening).games).address
    for phone in evening.phones:
        phone.open(phone.watch_address(game) if phone is watcher else game)
        eventually(lambda phone=phone: is_up_to_date(evening, phone, moved=True))
        eventually(lambda phone=phone: has_latest_table(evening, phone))
        if phone.page.locator(".keypad").count():
            phone.page.keyboard.press("Escape")
    evening.signals[scorer].become("lost")
    evening.rematch(scorer)
    scorer.sees("Round 1")
    evening.round(scorer)
    scorer.status_is("waiting")
    time.sleep(0.5)  # Until the attempt that follows a save has failed too.
    evening.signals[scorer].become("good")
    catch_up(evening, scorer)
    for phone in (other, watcher, scorer):
        eventually(lambda phone=phone: is_up_to_date(evening, phone, moved=True))


def has_latest_table(evening, phone):
    assert f'"stamp":{table(evening).stamp},"address"' in evening.evaluate(
        phone, "Object.values(localStorage).join()"
    )
