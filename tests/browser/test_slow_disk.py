"""A round is drawn before the phone has stored it, so the next taps can come first."""

from contextlib import contextmanager

import pytest

HOLD = """() => new Promise((held) => {
  indexedDB.open("yaniv").onsuccess = ({ target }) => {
    const games = target.result.transaction("games", "readwrite").objectStore("games");
    const stall = () => window.released || (games.count().onsuccess = stall);
    held(stall());
  };
})"""


@pytest.fixture
def game(phone):
    return phone.load(players=["Léa", "Tom", "Sam"])


@contextmanager
def saving_slowly(game):
    game.page.evaluate(HOLD)
    game.play("Léa", 3, 12, 9)
    yield
    with game.page.expect_response(lambda response: response.request.method == "POST"):
        game.page.evaluate("window.released = true")


def test_the_next_round_is_saved(game):
    with saving_slowly(game):
        game.type_round("Léa", 2, 20, 30)
        game.keys(">>")
    game.totals_are(Tom=32, Sam=39)
    game.status_is("saved")
    game.open(game.address).sees("Round 3")


def test_undo_is_heard(game):
    with saving_slowly(game):
        game.tap("Undo")
    game.totals_are(Tom=0, Sam=0)


def test_the_round_being_typed_keeps_its_place_and_survives_a_reload(game):
    with saving_slowly(game):
        game.type_round("Léa", 2, 20)
    assert game.page.locator("#hand-2:focus").count() == 1
    game.open(game.address)
    assert game.page.input_value("#hand-1") == "20"
