"""A round being typed, while the page or the game changes under it."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def game(phone):
    return phone.load()


@pytest.fixture
def other(game, new_phone):
    return new_phone().open(game.address)


def test_it_survives_the_browsers_back_button(game):
    game.open(game.address).type_round("Léa", 3, 12)
    game.tap("Rules")
    game.sees("At your table")
    game.page.go_back()
    game.keys("9>")
    game.totals_are(Tom=12, Sam=9)


def test_a_number_left_half_typed_by_back_goes_on_with_the_same_caller(game):
    game.call("Léa")
    game.keys("2202")
    game.page.go_back()
    game.call("Léa")
    expect(game.page.locator("main")).not_to_contain_text("Assaf")
    game.keys("1>")
    game.totals_are(Léa=0, Sam=21)


def test_it_is_spent_for_good_once_another_phone_saves_the_same_round(game, other):
    game.type_round("Léa", 3, 12, 9)
    other.play("Léa", 3, 12, 9)
    game.totals_are(Tom=12)
    other.correct(1, 1, 13)
    game.totals_are(Tom=13)
    expect(game.page.locator(".keypad")).to_be_hidden()


def test_the_counter_stays_open_and_leaving_the_keypad_catches_up(game, other):
    game.call("Léa")
    game.tap("Count")
    with game.page.expect_response(lambda answer: answer.status == 200 and "changes" in answer.url):
        other.play("Léa", 3, 12, 9)
    game.page.locator(".pack").get_by_role("button", name="2", exact=True).click()
    game.tap("Use this hand")
    game.sees("The game has changed on another phone")
    expect(game.page.locator("#hand-0")).to_have_value("2")
    game.tap("Back")
    game.play("Léa", 3, 7, 9)
    game.totals_are(Tom=19)


@pytest.mark.parametrize("third", [12, 30], ids=["like the first", "another"])
def test_a_round_follows_those_that_the_served_page_did_not_know(game, third):
    game.page.route("**/changes", lambda route: route.abort())
    for hand in (12, 7):
        game.play("Léa", 3, hand, 9)
    game.status_is("waiting")
    game.open(game.address).page.unroute("**/changes")
    game.play("Léa", 3, third, 9)
    game.status_is("saved")
    game.totals_are(Tom=19 + third)
