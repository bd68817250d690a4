import pytest
from playwright.sync_api import expect

from tests.support.http_client import stored_game
from tests.support.phone import NAMES


@pytest.fixture
def game(phone):
    return phone.load(players=NAMES)


def hands(phone):
    return [field.input_value() for field in phone.page.locator("input.number").all()]


def is_on(phone, player):
    expect(phone.page.locator("input.current")).to_have_id(f"hand-{player}")


def test_a_round_takes_eight_taps_with_the_system_keyboard_shut(game, server):
    game.page.evaluate("window.taps = 0; addEventListener('touchend', () => taps++)")
    game.page.locator(".callers").get_by_label("Tom").tap()
    expect(game.page.locator(":focus")).to_have_attribute("inputmode", "none")
    for key in ["4", "1", "2", "7", "2", "3", "Save"]:
        game.page.locator(".keypad").get_by_role("button", name=key, exact=True).tap()
    game.totals_are(Tom=0, Sam=12, Zoé=7, Léa=23)
    assert game.page.evaluate("taps") == 8
    game.status_is("saved")
    assert stored_game(server.port, game.address)["result"]["totals"]["Léa"] == 23


def test_a_slip_shows_and_a_tap_anywhere_on_a_row_retypes_its_hand(game):
    game.call("Léa")
    game.keys("53")
    game.sees("Tom has 3? Tap Next, or add a digit.")
    expect(game.page.locator(".growing #hand-1, #corner.prompted")).to_have_count(2)
    game.keys("1220")
    expect(game.page.locator(".check-hand")).to_contain_text("Zoé")
    game.page.locator(".name", has_text="Tom").tap()
    game.keys("3>1220>")
    game.totals_are(Léa=35, Tom=0, Sam=12, Zoé=20)


def test_a_double_tap_on_next_never_saves(game):
    game.call("Léa")
    game.keys("4123")
    game.page.locator("[data-key=Enter]").dblclick()
    is_on(game, 3)
    game.keys("9")
    game.page.locator("#hand-1").click()
    game.keys("<<")
    game.page.locator("#hand-3").click()
    game.page.locator("[data-key=Enter]").dblclick()
    is_on(game, 1)
    game.totals_are(Sam=0)


def test_a_double_tap_on_save_saves_once_and_starts_nothing(game):
    game.type_round("Léa", 4, 12, 7, 23)
    game.page.locator("[data-key=Enter]").dblclick(delay=60)
    game.sees("Round 2")
    game.totals_are(Tom=12)
    expect(game.page.locator(".keypad")).to_be_hidden()


def test_a_number_that_may_grow_gets_no_verdict_yet_no_assaf_is_saved_unseen(game):
    game.call("Tom")
    game.keys("41272")
    expect(game.page.locator("main")).not_to_contain_text("Assaf")
    game.double_tap(game.page.locator("#corner"))
    game.sees("Assaf by Léa, with 2! Tom called with 4")
    game.totals_are(Tom=0)
    game.reset_double_tap()
    game.keys(">")
    game.totals_are(Tom=34)


def test_save_refuses_a_blank_hand_by_name(game):
    game.type_round("Léa", 4, 12, 7)
    game.keys(">")
    game.sees("Zoé’s hand is missing")
    game.totals_are(Tom=0)


def test_a_two_digit_false_call_goes_in_by_tapping_the_hand(game):
    game.call("Léa")
    expect(game.page.locator(".verdict")).to_have_text("How many points did Léa call with?")
    game.page.locator("#hand-0").tap()
    game.keys("12203040>")
    game.sees("Léa needs 5 points or less to call")
    game.page.check("#false_call")
    game.keys(">")
    game.totals_are(Léa=42, Tom=20)


def test_the_rows_preview_the_outcome(phone):
    phone.load([], NAMES, {"reduction": "halve"}).play("Tom", 3, 44, 49, 43)
    phone.play("Tom", 3, 44, 9, 6)
    phone.type_round("Tom", 4, 12, 45, 1)
    expect(phone.page.locator(".note")).to_have_text(
        ["Assaf!", "Caught +34", "Exactly 100: back to 50", "Out"]
    )
    expect(phone.page.locator(".total")).to_have_text(["49 → 49", "0 → 34", "88 → 50", "58 → 103"])
    phone.sees("gets 34 points. Zoé goes out.")


def test_a_half_entered_round_survives_a_reload_a_rotation_the_rules_and_a_closed_tab(game):
    address = game.address
    game.call("Tom")
    game.keys("41")
    game.open(address)
    game.page.set_viewport_size({"width": 667, "height": 375})
    game.keys("2")
    game.tap("Rules")
    game.tap("Back to game")
    game.keys("7")
    game.page.close()
    game.page = game.new_tab()
    game.open(address).keys("23>")
    game.totals_are(Tom=0, Sam=12, Zoé=7, Léa=23)


def test_a_physical_keyboard_enters_a_round_and_a_screen_reader_hears_it(game):
    game.page.locator("[name=caller]").first.focus()
    for key in ["ArrowRight", "Enter", "4", "1", "2"]:
        game.page.keyboard.press(key)
    expect(game.page.locator(":focus")).to_have_accessible_name("Zoé’s hand")
    expect(game.page.locator(".keypad [role=status]")).to_have_text("Sam’s hand 12")
    game.page.keyboard.type("3\n23\n")
    game.totals_are(Tom=34, Sam=12, Zoé=0, Léa=23)
    expect(game.page.locator(":focus")).to_contain_text("Assaf by Zoé, with 3!")


def test_the_hand_counter_fills_a_hand(game):
    game.call("Léa")
    game.keys("4")
    game.count()
    expect(game.page.get_by_role("button", name="Use this hand")).to_be_disabled()
    game.tap("Close")
    game.count("king", "ace", "joker", "7")
    game.page.locator(".hand").get_by_role("button", name="ace").click()
    game.tap("Use this hand")
    is_on(game, 2)
    assert hands(game) == ["4", "17", "", ""]


def test_the_screen_stays_awake_again_after_each_return(new_phone):
    count = """locks = 0;
      navigator.wakeLock.request = async () => ({ id: ++locks, released: false, release() {} })"""
    phone = new_phone(first=count).start()
    for hidden in (True, False):
        phone.set_hidden(hidden)
    assert phone.page.evaluate("locks") == 2
