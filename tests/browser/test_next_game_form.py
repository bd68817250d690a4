"""The new-game form of a group that comes back, as the phone draws it."""

from playwright.sync_api import expect

ROUND = {"caller": "Léa", "hands": {"Léa": 1, "Tom": 9, "Sam": 9}}
SEATED = "players-0=Léa&players-1=Tom&players-2=Sam"


def counts_at(phone, table):
    expect(phone.page.locator("#table")).to_have_value(table)


def games_at(phone, address):
    table = phone.context.request.get(f"{phone.url}{address}/table.json").json()
    return [game["digest"] for game in table["games"]]


def test_the_table_follows_the_names_until_one_is_chosen(phone):
    family, work = phone.load().address, phone.load(players=["Léa", "Ana"]).address
    page = phone.open("/new").page
    for name, table in (("Léa", "new"), ("Ana", work), ("Tom", work), ("Sam", family)):
        page.get_by_role("button", name=f"+ {name}").click()
        phone.reset_double_tap()
        counts_at(phone, table)
    page.select_option("#table", work)
    page.get_by_label("Leave out Ana").click()
    page.reload()
    counts_at(phone.ready(), work)
    phone.tap("Start the game")
    phone.status_is("saved")
    assert [each["name"] for each in games_at(phone, work)[1]["players"]] == ["Léa", "Tom", "Sam"]


def test_with_no_signal_the_last_game_is_given_up_and_a_newcomer_takes_a_seat(phone):
    first = phone.load([ROUND]).address
    phone.open(f"/new?after={first}&{SEATED}").page.wait_for_load_state("networkidle")
    phone.context.set_offline(True)
    phone.page.get_by_label("Leave out Tom").click()
    phone.page.fill("#players-1", "Zoé")
    phone.page.get_by_label("End it with no winner").check()
    phone.tap("Start the game")
    phone.play("Zoé", 2, 12, 9)
    phone.context.set_offline(False)
    phone.status_is("saved")
    old, new = games_at(phone, first)
    assert (old["over"], old["result"], new["rounds"]) == (True, False, 1)


def test_a_phone_that_lost_its_storage_still_finds_its_table_and_can_end_its_game(phone):
    first = phone.load([ROUND]).address
    cookies = phone.context.cookies()
    phone.start_afresh()
    phone.context.add_cookies(cookies)
    counts_at(phone.open(f"/new?{SEATED}"), first)
    phone.page.get_by_label("End the game now").check()
    phone.tap("Start the game")
    phone.status_is("saved")
    assert [game["result"] for game in games_at(phone, first)] == [True, False]


def test_a_game_on_paper_keeps_its_day_in_the_readers_time_zone(new_phone):
    phone = new_phone(timezone_id="Pacific/Auckland")
    first = phone.load().address
    page = phone.open(f"/new?after={first}&finished=on&{SEATED}").page
    for row, total in enumerate(["112", "48", "104"]):
        page.fill(f"#total-{row}", total)
    page.fill("#played", "2999-01-01")
    phone.tap("Save the game")
    phone.sees("in the future")
    page.fill("#played", "2024-03-01")
    phone.tap("Save the game")
    phone.sees("Tom won")
    phone.status_is("saved")
    phone.open(f"{first}/table").sees("March 1, 2024")


def test_the_trip_to_the_rules_and_back_loses_nothing(phone):
    page = phone.open("/new").page
    phone.choose("preset", "to_200")
    phone.tap("Continue a game from paper")
    for field, text in (("players-0", "Léa & Co"), ("players-1", "Tom"), ("total-1", "41")):
        page.fill(f"#{field}", text)
    phone.tap("Rules")
    phone.sees("7 points or less")
    phone.ready().reset_double_tap()
    page.locator(".bar [href^='/new']").click()
    page.locator("#new").wait_for()
    phone.ready().tap("Start the game")
    phone.totals_are(**{"Léa & Co": 0, "Tom": 41})
    phone.sees("Out above 200")


def test_a_variants_link_wins_over_a_draft_but_a_reload_does_not(phone):
    page = phone.open("/new?preset=quick").page
    page.fill("#players-0", "Léa")
    phone.choose("preset", "dhumbal")
    page.reload()
    phone.ready()
    expect(page.locator(".presets :checked")).to_have_value("dhumbal")
    phone.open("/").open("/new?preset=quick")
    expect(page.locator(".presets :checked")).to_have_value("quick")
    expect(page.locator("#players-0")).to_have_value("Léa")


def test_names_outlast_a_visit_to_the_rules_and_to_home(phone):
    phone.open("/new").page.fill("#players-0", "Léa")
    phone.tap("Rules")
    phone.tap("Go back")
    phone.page.locator("html.started #players-1").fill("Tom")
    page = phone.open("/").open("/new").page
    assert [page.input_value(f"#players-{row}") for row in (0, 1)] == ["Léa", "Tom"]
