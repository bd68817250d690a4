"""A phone that has missed part of the evening loses no game, and is told nothing false."""

from playwright.sync_api import expect

from tests.browser.test_new_links import has_table, totals
from tests.support.backups import ROUND
from tests.support.games import batch, created, new_address
from tests.support.network import Signal


def test_two_rematches_under_one_key_are_both_kept_with_no_question(phone, new_phone):
    first = phone.load([ROUND], rules={"ending": "rounds", "round_count": 1}).address
    has_table(other := new_phone().open(first))
    phone.lose_signal()
    for each, hands in (other, (2, 7, 6)), (phone, (3, 20, 30)):
        each.tap("^Rematch")
        each.play("Tom", *hands)
    other.status_is("saved")
    assert phone.address == other.address
    phone.find_signal()
    phone.status_is("saved")
    assert totals(phone, first)[1:] == [[0, 7, 6], [0, 20, 30]]
    row = phone.open(f"{first}/table").page.locator("[data-wins][data-player=Tom]")
    expect(row).to_have_attribute("data-wins", "3")


def test_a_round_entered_in_the_previous_game_can_go_to_the_current_one(phone, new_phone, server):
    first = phone.load([ROUND], rules={"ending": "rounds", "round_count": 2}).address
    with Signal(server) as signal:
        late = new_phone(signal.url, worker=True).install(first)
        has_table(late)
        signal.become("asks late")
        phone.play("Léa", 1, 9, 8)
        phone.tap("^Rematch")
        phone.status_is("saved")
        late.page.goto(late.url + first.replace("game", "table"))
        late.status_is("lagging")
        late.play("Tom", 2, 7, 6)
        signal.become("good")
        late.tap("Add mine to the game being played")
        phone.totals_are(Tom=0, Sam=7, Léa=6)
    assert totals(phone, first)[0] == [12, 9, 15]


def test_a_game_deleted_while_it_is_on_its_way_stays_deleted(new_phone, server):
    with Signal(server) as signal:
        phone = new_phone(signal.url, worker=True).install("/new")
        signal.become("asks late")
        address = phone.start().address
        phone.tap("More")
        phone.tap("Remove the game")
        phone.tap("Delete the game")
        phone.sees("Start a game")
        with phone.page.expect_response(lambda answer: answer.status == 410):
            signal.become("good")
        assert phone.context.request.get(f"{server.url}{address}/changes").status == 410
        phone.open("/").sees("Start a game")


def test_game_not_found_opens_the_game_once_it_arrives(phone):
    address = new_address()
    phone.open(address).sees("Game not found")
    phone.context.request.post(f"{phone.url}{address}/changes", data=batch(created()))
    phone.sees("Round 1")


def test_a_qr_code_that_failed_is_drawn_once_the_signal_is_back(phone, new_phone):
    television = new_phone(viewport={"width": 1920, "height": 1080})
    television.context.route("**/qr.svg", lambda route: route.abort())
    television.open(phone.load([ROUND]).watch_address())
    television.until("document.querySelector('img[src$=\"qr.svg\"]')?.complete")
    television.context.unroute("**/qr.svg")
    television.wake()
    television.until("document.querySelector('img[src$=\"qr.svg\"]').naturalWidth")
