"""What a phone has entered follows its table through a join, new links and a lost cookie."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_backup import rematch_and_play, save_all
from tests.support.backups import FINISHED, ROUND
from tests.support.http_client import stored_game

REFUSE_ONCE = """navigator.canShare = () => true;
navigator.standalone = true;
navigator.share = async ({ files }) => {
  if (!window.refused) throw (window.refused = new DOMException("", "NotAllowedError"));
  window.shared = files[0].name;
};"""


def move(phone, path, link=""):
    phone.open(f"{path}/move")
    if link:
        phone.page.fill("#link", link)
    phone.page.locator("#move button" if link else "#fresh button").click()
    phone.ready().reset_double_tap()
    phone.page.locator("[name=sure]").click()
    phone.page.locator("#done").wait_for()
    return phone.ready().address


def totals(phone, table):
    games = phone.context.request.get(f"{phone.url}{table}/table.json").json()["games"]
    return [[player["total"] for player in game["digest"]["players"]] for game in games]


def has_table(phone):
    phone.until("Object.keys(localStorage).some((key) => key.startsWith('yaniv:table:'))")


@pytest.mark.parametrize("hears_first", [True, False], ids=["410 first", "new link first"])
def test_unsent_rounds_and_a_next_game_are_saved_under_the_new_link(phone, new_phone, hears_first):
    old, member = (
        phone.load([ROUND], rules={"ending": "rounds", "round_count": 2}).address,
        new_phone(),
    )
    has_table(member.open(old))
    member.lose_signal()
    member.play("Léa", 1, 9, 8)
    member.tap("^Rematch")
    member.play("Tom", 2, 7, 6)
    derived = member.address
    new = move(phone, f"{old}/table")
    if hears_first:
        member.find_signal()
        member.sees("Ask your group for the new one")
        member.open("/").sees("waiting for this table’s new link")
    member.open(f"{new}/table")
    has_table(member)
    member.find_signal()
    member.until(
        "!Object.entries(localStorage).some(([k, v]) => /outbox/.test(k) && /value/.test(v))"
    )
    assert totals(phone, new) == [[12, 9, 15], [0, 7, 6]]
    assert phone.context.request.get(f"{phone.url}{derived}/changes").status == 404
    expect(member.open("/").page.locator(".table-card")).to_have_count(1)
    has_table(phone.open(f"{new}/table"))
    phone.page.goto(phone.url + old)
    phone.page.wait_for_url(f"{phone.url}{new}**")
    (stranger := new_phone()).page.goto(phone.url + old)
    stranger.sees("If this phone already has the new link")


def test_back_from_the_new_link_finds_the_game_there_with_no_signal(phone, new_phone):
    old, member = phone.load([ROUND]).address, new_phone(worker=True).install()
    has_table(member.open(old))
    new = move(phone, f"{old}/table")
    member.open(old).sees("This table has new links")
    member.open(f"{new}/table").until(f"localStorage['yaniv:table:{new}']")
    member.context.set_offline(True)
    member.page.go_back()
    member.page.wait_for_url(member.url + new)
    member.totals_are(Léa=12)


def test_home_says_why_a_table_has_gone_until_its_new_link_is_opened(phone, new_phone):
    old, member = phone.load(FINISHED).address, new_phone()
    has_table(member.open(old))
    watcher = new_phone().open(phone.watch_address())
    expect(watcher.page.locator(".follow figure")).to_have_count(1)
    new = move(phone, f"{old}/table")
    watcher.sees("This table has new links")
    expect(watcher.page.locator(".follow figure")).to_have_count(0)
    member.open("/").sees("This table has new links")
    member.open("/").sees("This table has new links")
    member.open(f"{new}/table").sees("Tom won")
    for each in phone, member:
        each.open("/").sees("Tom won")
        expect(each.page.locator(".replaced")).to_have_count(0)


@pytest.mark.parametrize("act", ["new links", "deletion"])
def test_a_phone_that_only_opened_an_earlier_game_hears_what_became_of_its_table(
    phone, new_phone, act
):
    first = phone.load(FINISHED).address
    rematch_and_play(phone)
    phone.status_is("saved")
    has_table(member := new_phone().open(first))
    member.page.goto(f"{member.url}/healthz")
    if act == "new links":
        move(phone, f"{first}/table")
        member.open("/").sees("This table has new links")
    else:
        phone.open(f"{first}/table/remove").page.check("[name=sure]")
        with phone.page.expect_navigation():
            phone.page.click("[value=everyone]")
        member.open("/").until(f"!/games/.test(localStorage['yaniv:table:{first}'])")
    expect(member.page.locator(".table-card")).to_have_count(0)


def test_a_preview_outlasts_no_signal_a_lost_cookie_and_back(phone):
    phone.load(FINISHED).until("localStorage['yaniv:device']")
    phone.open(f"{phone.address}/table/move").tap("Continue with new links")
    phone.sees("Replace all the old links?")
    phone.ready().context.set_offline(True)
    phone.tap("Get new links")
    phone.sees("That needs signal")
    phone.context.set_offline(False)
    phone.context.clear_cookies()
    phone.tap("Get new links")
    phone.sees("The old links no longer work")
    phone.page.go_back()
    phone.sees("This link was replaced")


def test_open_pages_and_unsent_rounds_follow_a_join(phone, new_phone, server):
    kept = phone.load(FINISHED, started="2024-01-01").address
    other, watcher = new_phone().load(FINISHED), new_phone()
    has_table(watcher.open(other.watch_address()))
    move(other, f"{other.address}/table", phone.url + kept)
    other.sees("The two tables are now one")
    other.tap("Next game")
    other.page.locator("#new .floating").click()
    other.play("Tom", 2, 21, 6)
    watcher.totals_are(Tom=0, Sam=21)
    assert watcher.address == other.watch_address()
    assert len(totals(phone, kept)) == 3


def test_a_round_on_a_restored_game_follows_it_into_the_original(phone, new_phone, server):
    original = phone.load([ROUND]).address
    _, saved = save_all(phone)
    other = new_phone()
    other.load(**{key: saved["games"][0][key] for key in ("id", "started", "entries")})
    duplicate, tab = other.address, other.page
    tab.route("**/changes", lambda route: route.abort())
    other.play("Léa", 1, 9, 8)
    other.page = other.new_tab()
    other.page.route("**/changes", lambda route: route.abort())
    move(other, f"{duplicate}/table", original)
    other.page.close()
    tab.unroute("**/changes")
    other.page = tab
    other.wake()
    other.status_is("saved")
    assert other.address == original
    assert len(stored_game(server.port, original)["entries"]) == 2


def test_a_lost_cookie_or_lost_storage_loses_no_table_right_or_language(new_phone):
    phone = new_phone(worker=True).install("/?lang=fr")
    address = phone.load(FINISHED).address
    phone.until("localStorage['yaniv:device']")
    phone.context.clear_cookies()
    phone.page.goto(f"{phone.url}{address}/table/remove")
    expect(phone.page.locator("html[lang=fr] [name=sure]")).to_be_visible()
    phone.context.clear_cookies()
    phone.open("/import")
    with phone.page.expect_download():
        phone.page.locator("#save-all").click()
    expect(phone.page.locator("#saved b")).to_have_text("1 partie · 1 table")

    stored = {"origin": phone.url, "storageTypes": "indexeddb,local_storage"}
    phone.context.new_cdp_session(phone.page).send("Storage.clearDataForOrigin", stored)
    expect(phone.open("/").page.locator("html[lang=fr] .table-card")).to_have_count(1)
    expect(phone.open(f"{address}/table/remove").page.locator("[name=sure]")).to_be_visible()


def test_a_pasted_link_fills_an_installed_app_and_a_refused_share_is_offered_again(
    phone, new_phone
):
    phone.load(FINISHED).open("/import").tap("Show the link")
    link = phone.page.locator("#handover textarea").input_value()
    app = new_phone(first=REFUSE_ONCE).open("/")
    app.page.fill("#link", f"Here: {link}")
    app.tap("Open the link")
    app.ready().tap("Bring them here")
    app.sees("Tom won")
    app.open("/import").tap("Save all my games")
    app.tap("The file is ready")
    app.until("window.shared?.startsWith('yaniv-games')")
    expect(app.page.locator("#save-ready")).to_be_hidden()
