"""A table's page and the records, on a phone."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.support.layout_checks import AXE, LANGUAGES_AND_THEMES, axe_violations, layout_problems
from tests.support.network import Signal
from tests.support.tables import HOUR, send_table

EVENING = [(0, ["Ben", "Léa"]), (1, ["Benjamin", "Léa"])]
SIX = ["Guillaume", "Marie-Charlotte", "Maximilienne", "Élise", "Tom", "Zoé"]
YEAR = 366 * 24


def has_record(phone, name, played, wins):
    row = f"[data-player='{name}'][data-played='{played}'][data-wins='{wins}']"
    expect(phone.page.locator(row)).to_be_visible()


def open_drawn(phone, path):
    """Once the phone has drawn the page itself, its forms have no token."""
    phone.open(path).page.locator("[name=csrf_token][value='']").first.wait_for(state="attached")
    return phone


def test_with_no_signal_a_game_counts_and_an_edit_waits_as_typed(new_phone, server):
    with Signal(server) as signal:
        phone = new_phone(signal.url, worker=True).install()
        first, second = send_table(phone, *EVENING)
        open_drawn(phone, f"{first}/table")
        phone.open(second).sees("Tonight: 1 win for Ben, 1 win for Benjamin")
        signal.become("lost")

        phone.tap("^Rematch$")
        phone.page.locator("html.started #round").wait_for()
        phone.reset_double_tap()
        phone.play("Léa", 1, 50)
        phone.play("Léa", 1, 50)
        has_record(phone.open(f"{first}/table"), "Léa", 3, 1)
        expect(phone.page.get_by_text("what this phone knows so far")).to_be_visible()

        phone.tap("Manage this table")
        phone.tap("Name this table")
        phone.page.fill("#table_name", "Thursdays")
        phone.tap("Save the name")
        phone.sees("needs signal")
        expect(phone.page.locator("#table_name")).to_have_value("Thursdays")

        signal.become("good")
        phone.tap("Save the name")
        expect(phone.page.locator("h1")).to_have_text("Thursdays")
        phone.ready().tap("Count as one")
        has_record(phone, "Benjamin", 3, 2)
        phone.ready().tap("Manage this table")
        phone.tap("One person, two names")
        phone.tap("Separate")
        has_record(phone, "Benjamin", 2, 1)


def test_the_drawn_page_declines_a_merge_and_saves_a_spreadsheet(phone):
    first, _ = send_table(phone, *EVENING)
    open_drawn(phone, f"{first}/table").tap("two people")
    expect(phone.page.locator(".merge")).to_have_count(0)
    open_drawn(phone, f"{first}/table").tap("^Share$")
    has_record(phone, "Ben", 1, 1)
    expect(phone.page.locator(".merge")).to_have_count(0)
    with phone.page.expect_download() as download:
        phone.tap("CSV")
    assert download.value.suggested_filename == "yaniv-games.csv"
    assert len(download.value.path().read_text().splitlines()) == 5


def test_a_double_tap_merges_one_pair_only(phone):
    first, _ = send_table(phone, (0, ["Ben", "Chloe"]), (1, ["Benjamin", "Chloé"]))
    open_drawn(phone, f"{first}/table")
    phone.double_tap(phone.page.locator(".merge button").first, gap=200)
    has_record(phone, "Chloé", 2, 0)
    has_record(phone.open("/records"), "Ben", 1, 1)


def test_days_and_years_are_the_readers(new_phone):
    phone = new_phone(timezone_id="Pacific/Auckland", locale="en-NZ")
    start = datetime(2023, 12, 31, 20, tzinfo=UTC).timestamp() - 48 * HOUR
    first, _ = send_table(phone, (0, ["Tom", "Léa"]), (48, ["Léa", "Tom"]), start=start)
    open_drawn(phone, f"{first}/table").sees("Last played on 1 January 2024")
    phone.tap("^2024$")
    phone.sees("Léa is the 2024 champion")
    has_record(phone, "Léa", 1, 1)


def test_a_game_from_paper_is_added_from_the_tables_page(phone):
    first, _ = send_table(phone, *EVENING)
    phone.open(f"{first}/table").tap("Manage this table")
    phone.tap("Add a game played on paper")
    expect(phone.page.locator("#players-0")).to_have_value("Léa")
    phone.ready()
    for field, text in {"total-0": "40", "total-1": "104", "played": "2024-03-04"}.items():
        phone.page.fill(f"[name={field}]", text)
    phone.reset_double_tap()
    phone.page.locator("#new .primary").click()
    phone.sees("Léa won")
    has_record(phone.open(f"{first}/table"), "Léa", 3, 1)
    phone.sees("March 4, 2024")
    phone.sees("on paper")


def test_a_watchers_page_follows_the_table_and_holds_no_scoring_key(phone, new_phone):
    first, second = send_table(phone, *EVENING)
    watcher = new_phone().open(f"{phone.watch_address(first)}/table")
    phone.open(f"{second}/table").tap("Count as one")
    has_record(phone, "Benjamin", 2, 2)
    watcher.wake()
    has_record(watcher, "Benjamin", 2, 2)
    held = watcher.page.content() + watcher.page.evaluate("JSON.stringify(localStorage)")
    assert first[-22:] not in held
    assert second[-22:] not in held


def test_a_link_to_watch_opened_between_games_goes_on_to_the_next(phone, new_phone):
    first, second = send_table(phone, *EVENING)
    watcher = new_phone().open(phone.watch_address(first).replace("watch", "follow", 1))
    watcher.until("Object.keys(localStorage).some((key) => key.includes('table:'))")
    phone.open(second).tap("^Rematch$")
    watcher.sees("Round 1")
    watcher.page.go_back()
    watcher.ready().sees("Go to the current game")


@pytest.mark.parametrize(("code", "theme"), LANGUAGES_AND_THEMES)
def test_six_players_fit_one_screen_and_large_text_breaks_nothing(new_phone, code, theme):
    phone = new_phone(locale=code, color_scheme=theme, first=AXE)
    first, *_ = send_table(phone, *[(hour, SIX) for hour in (0, YEAR, YEAR + 50, 2 * YEAR)])
    long = ["W" * 30, "Marie-Charlotte de La Fontaine", "محمد"]
    other, *_ = send_table(phone, *EVENING, (30, long, (1, 3, 4, 20)), (31, long, None))
    open_drawn(phone, f"{first}/table").page.locator(".periods a").nth(1).click()
    assert layout_problems(phone, "#last", ".champion", "[data-player]", ".primary") == []

    for path in (f"{first}/table", f"{other}/table", f"{other}/table/player?name={long[0]}"):
        phone.open(path).page.locator("main details").evaluate_all(
            "(all) => all.forEach((each) => each.open = true)"
        )
        assert axe_violations(phone) == [], path
        for width, text in (320, 100), (320, 200), (375, 200):
            phone.page.set_viewport_size({"width": width, "height": 667})
            phone.page.evaluate(f"document.documentElement.style.fontSize = '{text}%'")
            assert layout_problems(phone, reachable="[data-player] b, select, #table_name") == [], (
                path
            )


@pytest.mark.parametrize("seats", [3, 6, 10])
def test_on_a_television_the_standings_fill_the_screen_in_large_type(phone, new_phone, seats):
    names = [*SIX, "Al", "Bo", "Cy", "Di"][:seats]
    first, *_ = send_table(phone, *[(hour, names) for hour in (0, YEAR, YEAR + 50)])
    screen = new_phone(viewport={"width": 1920, "height": 1080}, is_mobile=False)
    screen.open(f"{phone.watch_address(first)}/table")
    assert layout_problems(screen, "[data-player]", ".highlights") == []
    assert screen.page.locator("[data-player] bdi").first.bounding_box()["height"] > 36
