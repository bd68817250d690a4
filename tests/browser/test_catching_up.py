import random

import pytest
from playwright.sync_api import expect

from tests.support.wire import stored_game


@pytest.fixture
def pair(phone, new_phone):
    """Two phones on one game, the second with no signal."""
    other = new_phone().open(phone.load().address)
    other.context.set_offline(True)
    return phone, other


def toms_hands(server, phone):
    phone.status_is("saved")
    return [entry["hands"]["Tom"] for entry in stored_game(server.port, phone.address)["entries"]]


def test_the_same_round_entered_on_both_phones_merges(pair, server):
    for phone in pair:
        phone.play("Léa", 3, 12, 9)
    pair[1].play("Léa", 3, 7, 9)
    pair[0].status_is("saved")
    pair[1].context.set_offline(False)
    assert toms_hands(server, pair[1]) == [12, 7]


@pytest.mark.parametrize(
    ("choice", "hands"),
    [("Keep what is saved", [12, 7]), ("Use mine", [21, 7]), ("as the next round", [12, 21, 7])],
)
def test_different_versions_are_shown_side_by_side(pair, server, choice, hands):
    first, second = pair
    first.play("Léa", 3, 12, 9)
    first.status_is("saved")
    second.play("Léa", 3, 21, 9)
    second.play("Léa", 3, 7, 9)
    second.context.set_offline(False)
    expect(second.page.locator(".versions dd")).to_have_text(["3", "12", "9", "3", "21", "9"])
    second.sees("1 later change is waiting")
    second.tap(choice)
    assert toms_hands(server, second) == hands
    first.totals_are(Tom=sum(hands))


def test_two_latecomers_added_on_two_phones_keep_their_own_hands(pair):
    first, second = pair
    first.join("Zoé")
    first.status_is("saved")
    second.join("Ana")
    second.play("Léa", 3, 12, 9, 44)
    second.context.set_offline(False)
    second.tap("Add mine as well")
    second.sees("Zoé’s hand is missing")
    second.page.fill("#hand-3", "8")
    second.tap("Save the round")
    first.totals_are(Zoé=8, Ana=44)


def test_the_same_latecomer_added_on_two_phones_keeps_their_hands(pair):
    first, second = pair
    first.play("Léa", 3, 12, 9)
    first.join("Max")
    first.status_is("saved")
    second.play("Léa", 3, 12, 9)
    second.join("max")
    second.play("Léa", 3, 12, 9, 33)
    second.context.set_offline(False)
    second.tap("Keep what is saved")
    first.totals_are(Max=45)


def test_a_round_that_no_longer_fits_as_the_next_can_be_mended(pair):
    first, second = pair
    first.join("Zoé")
    first.status_is("saved")
    second.play("Léa", 3, 12, 9)
    second.context.set_offline(False)
    second.tap("as the next round")
    second.page.fill("#hand-3", "8")
    second.tap("Save the round")
    first.totals_are(Tom=12, Zoé=8)


def test_a_waiting_correction_follows_my_version_into_the_others_place(pair, server):
    first, second = pair
    first.play("Léa", 3, 12, 9)
    first.status_is("saved")
    second.play("Léa", 3, 21, 9)
    second.correct(1, 1, 22)
    second.totals_are(Tom=22)
    second.context.set_offline(False)
    second.tap("Use mine")
    assert toms_hands(server, second) == [22]


def test_a_refused_change_is_shown_and_kept_and_blocks_no_other_game(pair, server):
    first, second = pair
    address = first.address
    first.open(f"{address}/house-rules").choose("call_at_other", 2)
    first.tap("Save the rules")
    first.status_is("saved")
    second.play("Léa", 4, 12, 9)
    second.context.set_offline(False)
    second.sees("Léa needs 2 or less to call")
    second.start().play("Léa", 1, 30, 9, 7)
    assert toms_hands(server, second) == [30]
    second.open(address).page.check("#false_call")
    second.tap("Save the round")
    first.totals_are(Léa=34, Tom=12)


def test_a_change_whose_answer_is_lost_arrives_once(phone, server):
    phone.load()
    phone.page.route("**/changes", lambda route: (route.fetch(), route.abort()))
    for hand in (12, 7):
        phone.play("Léa", 3, hand, 9)
    phone.status_is("waiting")
    phone.page.unroute_all(behavior="wait")
    phone.wake()
    assert toms_hands(server, phone) == [12, 7]


def test_two_tabs_share_one_queue(phone, server):
    address = phone.load().address
    tabs = [phone.page, phone.new_tab()]
    phone.page = tabs[1]
    phone.open(address).context.set_offline(True)
    for total, (phone.page, hand) in zip((0, 12), zip(tabs, (12, 7), strict=True), strict=True):
        phone.totals_are(Tom=total)
        phone.play("Léa", 3, hand, 9)
    phone.context.set_offline(False)
    assert toms_hands(server, phone) == [12, 7]


@pytest.mark.parametrize("seed", [1, 2])
def test_two_phones_on_a_bad_network_end_in_agreement_with_nothing_lost(new_phone, server, seed):
    chance, late = random.Random(seed), []
    first = new_phone().load(rules={"limit": 1000})
    phones = [first, new_phone().open(first.address)]

    def network(route):
        fate = chance.choice(["delivered", "dropped", "answer lost", "repeated", "late"])
        if fate == "late":
            return late.append(route)
        answers = [route.fetch() for _ in range({"dropped": 0, "repeated": 2}.get(fate, 1))]
        arrives = fate in ("delivered", "repeated")
        return route.fulfill(response=answers[-1]) if arrives else route.abort()

    def act(phone, hand=None):
        """In one go, so that a question cannot appear between two taps. Keeps both versions."""
        return phone.page.evaluate(
            """async (hand) => {
              const round = document.querySelector("#round");
              if (round && !hand) return;
              const form = round ?? [...document.forms].pop();
              if (round) {
                form.caller.value = 0;
                [1, hand, 9].forEach((each, player) => (form[`hand-${player}`].value = each));
              }
              const announced = new Promise((resolve) => addEventListener("focusin", resolve));
              form.requestSubmit();
              await announced;
              return Boolean(round);
            }""",
            hand,
        )

    for phone in phones:
        phone.page.route("**/changes", network)
    entered = []
    for hand in range(10, 34):
        phone = chance.choice(phones)
        if act(phone, hand):
            entered.append(hand)
        phone.wake()
        if late and chance.random() < 0.4:
            late.pop(chance.randrange(len(late))).continue_()

    for phone in phones:
        phone.page.route("**/changes", lambda route: route.continue_())
    while late:
        late.pop().continue_()
    for phone in phones:
        for _ in range(200):
            phone.wake()
            phone.page.wait_for_timeout(40)
            act(phone)
            if phone.page.locator("[data-state=saved]").count():
                break
    assert sorted(toms_hands(server, first)) == entered
    for phone in phones:
        phone.totals_are(Tom=sum(entered))
