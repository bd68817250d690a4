"""Double taps, Back, and forms that must not lose or rewrite anything unasked."""

import pytest
from playwright.sync_api import expect

from tests.support.http_client import stored_game
from tests.support.phone import NAMES

ASSAF = {"caller": "Léa", "hands": {"Léa": 4, "Tom": 2, "Sam": 9}}


def button(phone, name):
    return phone.page.get_by_role("button", name=name, exact=True)


def test_a_double_tap_on_any_rounds_number_only_opens_it(phone, server):
    address = phone.load([ASSAF] * 8, rules={"limit": 1000}).address
    for number in range(1, 9):
        phone.open(f"{address}/sheet")
        phone.double_tap(phone.page.get_by_label(f"Correct round {number}"))
        expect(phone.page.locator("h1")).to_have_text(f"Round {number}")
        expect(phone.page.locator("[name=caller]:checked")).to_have_value("0")
    assert stored_game(server.port, address)["entries"] == [ASSAF] * 8


def test_a_double_tap_on_any_caller_types_nothing(phone):
    phone.load(players=NAMES)
    for name in NAMES:
        phone.double_tap(phone.page.locator(".callers").get_by_label(name))
        expect(phone.page.locator("input.current")).to_have_accessible_name(f"{name}’s hand")
        expect(phone.page.locator("input.current")).to_have_value("")
        phone.tap("Back")


def test_a_double_tap_on_start_begins_one_game(phone):
    phone.open("/new?players-0=Léa&players-1=Tom").double_tap(button(phone, "Start the game"))
    phone.status_is("saved")
    assert len(phone.context.request.get(f"{phone.url}/tables.json").json()["changes"]) == 1
    expect(phone.page.locator(".keypad")).to_be_hidden()


def test_a_double_tap_on_use_this_hand_does_not_save(phone):
    phone.load().type_round("Léa", 3, 12)
    phone.count("7")
    phone.double_tap(button(phone, "Use this hand"))
    expect(phone.page.locator("#hand-2")).to_have_value("7")
    phone.sees("Léa called Yaniv with 3")
    phone.totals_are(Tom=0)


def test_a_double_tap_on_undo_takes_one_round_but_a_digit_repeats(phone):
    phone.load().play("Léa", 3, 12, 9)
    phone.call("Léa")
    phone.keys("3")
    phone.double_tap(button(phone, "2"))
    phone.keys("9>")
    phone.totals_are(Tom=34)
    phone.double_tap(button(phone, "Undo round"))
    phone.totals_are(Tom=12)


def test_house_rules_show_old_and_new_totals_first(phone):
    phone.open(f"{phone.load([ASSAF]).address}/house-rules").choose("penalty", 25)
    phone.tap("Save the rules")
    expect(phone.page.locator(".total-changes li")).to_have_text(["Léa 34 → 29"])
    phone.tap("Apply")
    phone.totals_are(Léa=29)


def test_an_errors_link_leaves_nothing_behind_for_back(phone):
    phone.open("/").open("/new").page.fill("#players-0", "Léa")
    phone.tap("Start the game")
    phone.tap("at least two players")
    phone.page.keyboard.type("Tom")
    phone.tap("Start the game")
    phone.play("Léa", 3, 12)
    phone.page.evaluate("history.back()")
    phone.page.wait_for_url(f"{phone.url}/")


def test_players_keeps_a_name_being_typed_through_a_move_an_error_and_back(phone):
    phone.load().tap("More")
    phone.tap("Players")
    phone.page.fill("#name", "tom")
    phone.tap("Léa")
    phone.page.select_option("[name=seat-0]", "2")
    phone.tap("Change seat")
    expect(phone.page.locator("summary").last).to_contain_text("Léa")
    expect(phone.page.locator("#name")).to_have_value("tom")
    phone.tap("Add to the game")
    phone.page.click(".problems a")
    phone.page.fill("#name", "Zoé")
    phone.tap("Add to the game")
    phone.sees("Zoé joins")
    phone.page.go_back()
    phone.page.fill("#name", "Ana")
    phone.tap("Add to the game")
    phone.totals_are(Zoé=0, Ana=0)


def test_a_form_being_filled_in_follows_another_phone_and_keeps_its_focus(phone, new_phone):
    other = new_phone().open(phone.load([ASSAF]).address)
    phone.open(f"{phone.address}/entry/0").page.fill("#hand-2", "1")
    other.correct(1, 1, 3)
    expect(phone.page.locator("#hand-1")).to_have_value("3")
    phone.page.keyboard.type("7\n")
    other.totals_are(Sam=17)


@pytest.fixture
def late_scripts(phone):
    """Opens a page whose scripts come only when the returned function is called."""

    def open_page(path):
        held = []
        phone.page.route("**/pages/{game,new}.js", lambda route: held.append(route))
        phone.page.goto(phone.url + path, wait_until="commit")
        phone.page.locator("main").wait_for()
        phone.allow_early_taps()
        return lambda: (held.pop().continue_(), phone.ready())

    return open_page


def test_a_round_begun_before_the_scripts_arrive_is_kept(phone, late_scripts):
    arrive = late_scripts(phone.load().address)
    phone.call("Tom")
    phone.page.fill("#hand-1", "3")
    phone.page.fill("#hand-2", "1")
    arrive()
    phone.keys("29>")
    phone.totals_are(Léa=9, Tom=0, Sam=12)


def test_names_and_rules_typed_before_the_scripts_arrive_are_kept(phone, late_scripts):
    arrive = late_scripts("/new")
    phone.page.fill("#players-0", "Léa")
    phone.page.check("[name=preset][value=to_200]")
    phone.page.fill("#players-1", "To")
    arrive()
    phone.page.keyboard.type("m")
    phone.tap("Start the game")
    phone.totals_are(Léa=0, Tom=0)
    phone.sees("200")


def test_a_variant_tapped_before_the_scripts_arrive_replaces_the_links(phone, late_scripts):
    arrive = late_scripts("/new?preset=dhumbal&players-0=Léa&players-1=Tom")
    phone.page.check("[name=preset][value=to_200]")
    arrive()
    phone.choose("penalty_kind", "flat")
    phone.tap("Start the game")
    phone.status_is("saved")
    rules = phone.context.request.get(f"{phone.page.url}/export.json").json()["rules"]
    assert (rules["limit"], rules["courts"], rules["penalty_kind"]) == (200, "ten", "flat")


def test_the_form_takes_no_edit_while_its_game_waits_to_start(phone):
    held = []
    phone.page.route("**/game/router.js", lambda route: held.append(route))
    phone.open("/new?players-0=Léa&players-1=Tom").tap("Start the game")
    phone.sees("Waiting for signal")
    assert phone.page.evaluate("document.querySelector('#new').closest('[inert]') !== null")
    held.pop().continue_()
    phone.play("Léa", 3, 12)
    phone.totals_are(Tom=12)


def test_the_keypad_waits_for_save_though_another_phone_saved_that_round(phone, new_phone):
    other = new_phone().open(phone.load().address)
    other.call("Léa")
    other.keys("310")
    phone.play("Léa", 3, 10, 20)
    other.totals_are(Sam=20)
    other.keys("20")
    other.keys(">")
    other.sees("Round 2")
    other.totals_are(Tom=10, Sam=20)
    assert not other.page.locator(".keypad").count()
