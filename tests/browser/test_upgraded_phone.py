"""The season on each release's phone, whose story is in support/releases.py."""

import pytest
from playwright.sync_api import expect

from tests.support.forking import ForkedServer
from tests.support.http_client import fetch
from tests.support.network import Signal
from tests.support.releases import LAST_SEASONS, load_database, load_phone
from tests.support.waiting import wait_until

pytestmark = pytest.mark.parametrize("season", LAST_SEASONS.values(), ids=LAST_SEASONS)


@pytest.fixture
def signal(season, tmp_path):
    load_database(season.folder, tmp_path / "data")
    with ForkedServer(tmp_path) as server, Signal(server) as relay:
        yield relay


def has_standings(phone, **records):
    for name, (played, wins) in records.items():
        row = f"[data-player='{name}'][data-played='{played}'][data-wins='{wins}']"
        expect(phone.page.locator(row)).to_be_visible()


def has_the_whole_table(phone, links):
    phone.open(f"{links['first']}/table").sees("Thursdays")
    has_standings(phone, Benjamin=(5, 2), Léa=(5, 1), Tom=(5, 2))
    expect(phone.page.locator(f"a[href='{links['deleted']}']")).to_have_count(0)


def lists_all_but_what_was_taken_off(phone, links):
    phone.open("/")
    for text in ("Thursdays", "Office", "Noé", "Yann"):
        phone.sees(text)
    expect(phone.page.locator(f"a[href='{links['current']}']").first).to_be_visible()
    expect(phone.page.locator(f"a[href='{links['hidden']}']")).to_have_count(0)
    expect(phone.page.locator("body")).not_to_contain_text("Karl")


def test_with_no_signal_it_all_opens(new_phone, signal, season):
    phone, links = new_phone(signal.url, worker=True).install(), season.links
    load_phone(phone, season.phone)
    signal.become("lost")
    lists_all_but_what_was_taken_off(phone, links)
    has_the_whole_table(phone, links)

    phone.open(links["watched"]).totals_are(Maya=17, Omar=0)
    phone.open(f"{links['watched']}/table").sees("Office")
    has_standings(phone, Maya=(1, 1), Omar=(1, 0))

    phone.open(links["last"]).totals_are(Benjamin=16, Léa=19, Tom=0)
    phone.open(links["current"]).keys("29>")
    phone.totals_are(Léa=0, Tom=25, Benjamin=42)
    expect(phone.open("/new").page.locator("#players-1")).to_have_value("Hugo")
    note = phone.open(f"{links['set aside']}/adjust").page.locator("[name=note]")
    expect(note).to_have_value("misdeal")


@pytest.mark.parametrize("lost", [{}, {"localStorage": {}}], ids=["whole", "IndexedDB alone"])
def test_with_signal_all_that_waited_is_sent(new_phone, signal, season, lost):
    phone, links = load_phone(new_phone(signal.url), season.phone | lost), season.links
    lists_all_but_what_was_taken_off(phone, links)
    port, cookie = signal.upstream.port, {"Cookie": f"device={season.phone['cookies']['device']}"}
    wait_until(lambda: "Karl" not in fetch(port, "/games.json", headers=cookie)[1])
    wait_until(lambda: fetch(port, links["current"])[0] == 200)

    friend = new_phone(signal.url)
    has_the_whole_table(friend, links)
    expect(friend.page.locator(f"a[href='{links['current']}']").first).to_be_visible()
    friend.open(links["current"]).totals_are(Léa=0, Tom=13, Benjamin=13)
    has_the_whole_table(phone, links)


def test_discarded_versions_and_open_conflicts_survive_the_upgrade(new_phone, signal, season):
    phone, links = load_phone(new_phone(signal.url), season.phone), season.links
    phone.open(links["set aside"]).totals_are(Noé=12)
    phone.tap("More")
    phone.tap("Bring back the version")
    phone.tap("Keep both")
    phone.totals_are(Noé=40)
    phone.open(links["unsettled"]).tap("Keep both")
    phone.totals_are(Yann=40)
    phone.status_is("saved")
