"""A table's page and the records, on a phone."""

from datetime import UTC, datetime

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.support.flaws import AXE, LOOKS, flaws, violations
from tests.support.network import Signal
from tests.support.tables import send_table

EVENING = [(0, ["Ben", "Léa"]), (1, ["Benjamin", "Léa"])]


def has_record(phone, name, played, wins):
    row = f"[data-player='{name}'][data-played='{played}'][data-wins='{wins}']"
    expect(phone.page.locator(row)).to_be_visible()


def open_drawn(phone, path):
    """Once the phone has drawn the page itself, its forms have no token."""
    phone.open(path).page.locator("[name=csrf_token][value='']").first.wait_for(state="attached")
    return phone


@pytest.mark.parametrize("code", ["en", "fr"])
def test_the_phone_draws_what_the_server_draws(new_phone, code):
    phone = new_phone(locale=code, timezone_id="UTC")
    first, *_ = send_table(
        phone, *EVENING, (30, ["<b>&'", "محمد"], (1, 3, 4)), (31, ["Ben", "Léa"])
    )
    send_table(phone, (0, ["Ana", "Noé"], None))
    for path in ("/", f"{first}/table", f"{first}/table?period=tonight", "/records"):
        served = phone.context.request.get(phone.url + path, headers={"Accept-Language": code})
        assert words(open_drawn(phone, path).page.content()) == words(served.text()), path


def words(page):
    main = BeautifulSoup(page, "lxml").main
    return main.text.split(), [link["href"] for link in main.select("a")]


def test_with_no_signal_a_rematch_counts_and_edits_are_kept_for_later(new_phone, server):
    with Signal(server) as signal:
        phone = new_phone(signal.url, worker=True).install()
        first, second = send_table(phone, *EVENING)
        phone.open(second).sees("Tonight: Ben 1, Benjamin 1")
        open_drawn(phone, f"{first}/table")
        signal.become("lost")

        phone.tap("^Rematch$")
        phone.page.locator("html.started #round").wait_for()
        phone.play("Léa", 1, 50)
        phone.play("Léa", 1, 50)
        phone.sees("Tonight: Ben 1, Benjamin 1, Léa 1")
        has_record(phone.open("/records"), "Léa", 3, 1)
        has_record(phone.open(f"{first}/table"), "Léa", 3, 1)
        phone.sees("what this phone knows so far")

        phone.page.fill("#table_name", "Thursdays")
        phone.tap("Save the name")
        phone.sees("this needs the network")
        phone.tap("Count as one")
        expect(phone.page.locator("#people .problems")).to_contain_text("needs the network")
        expect(phone.page.locator("#table_name")).to_have_value("Thursdays")

        signal.become("good")
        phone.wake()
        phone.tap("Save the name")
        expect(phone.page.locator(".table-name")).to_have_text("Thursdays")
        phone.tap("Count as one")
        has_record(phone, "Benjamin", 3, 2)
        phone.tap("Separate")
        has_record(phone, "Benjamin", 2, 1)


def test_a_double_tap_merges_one_pair_only(phone):
    send_table(phone, (0, ["Ben", "Chloe"]), (1, ["Benjamin", "Chloé"]))
    open_drawn(phone, "/records").double_tap(phone.page.locator(".merge button").first, gap=200)
    has_record(phone, "Benjamin", 2, 2)
    has_record(phone.open("/records"), "Chloe", 1, 0)


def test_days_and_the_year_are_the_readers(new_phone):
    phone, year = new_phone(timezone_id="Pacific/Auckland"), datetime.now(UTC).year - 1
    new_years_eve = datetime(year - 1, 12, 31, 20, tzinfo=UTC).timestamp()
    phone.page.clock.set_fixed_time(datetime(year, 6, 1, tzinfo=UTC))
    first, _ = send_table(
        phone, (0, ["Tom", "Léa"]), (48, ["Léa", "Tom"]), start=new_years_eve - 48 * 3600
    )
    phone.open("/").sees(f"January 1, {year}")
    phone.open(f"{first}/table").sees(f"January 1, {year}")
    phone.tap("This year")
    has_record(phone, "Léa", 1, 1)


def test_a_watchers_page_follows_the_table_and_holds_no_scoring_key(phone, new_phone):
    first, second = send_table(phone, *EVENING)
    watcher = new_phone().open(f"{phone.watch_address(first)}/table")
    phone.open(f"{second}/table").tap("Count as one")
    has_record(phone, "Benjamin", 2, 2)
    watcher.wake()
    has_record(watcher, "Benjamin", 2, 2)
    assert "/game/" not in watcher.page.content() + watcher.page.evaluate(
        "JSON.stringify(localStorage)"
    )


@pytest.mark.parametrize(("code", "theme"), LOOKS)
def test_axe_finds_nothing_and_nothing_is_cut_off_at_320_px(new_phone, code, theme):
    small = {"width": 320, "height": 568}
    phone = new_phone(locale=code, color_scheme=theme, viewport=small, first=AXE)
    long = ["W" * 30, "Marie-Charlotte de La Fontaine", "محمد"]
    first, *_ = send_table(phone, *EVENING, (30, long, (1, 3, 4, 20)), (31, long))
    send_table(phone, (0, long, None))
    for path in ("/?restored=2", f"{first}/table", "/records"):
        phone.open(path).page.locator("summary").click()
        assert violations(phone) + flaws(phone) == [], path
