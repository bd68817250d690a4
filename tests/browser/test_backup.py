import json
from datetime import UTC, datetime

from tests.support.backups import FINISHED
from tests.support.games import file


def save_all(phone):
    phone.open("/import")
    with phone.page.expect_download() as download:
        phone.tap("Save all my games")
    return download.value.suggested_filename, json.loads(download.value.path().read_bytes())


def upload(phone, saved):
    choose(phone.open("/import"), saved)


def choose(phone, saved):
    chosen = {
        "name": "a.json",
        "mimeType": "application/json",
        "buffer": json.dumps(saved).encode(),
    }
    phone.page.set_input_files("#file", chosen)
    phone.tap("Import the file")


def rematch_and_play(phone):
    phone.tap("^Rematch")
    phone.page.locator("#round").wait_for()
    phone.play("Léa", 3, 12, 9)


def test_saving_all_includes_what_the_server_has_not_taken(new_phone):
    phone = new_phone(timezone_id="Pacific/Kiritimati")
    phone.context.clock.set_fixed_time(datetime(2031, 7, 14, 20, tzinfo=UTC))
    upload(phone, file(format="yaniv-games", games=[file(), file()]))
    phone.sees("2 games restored")
    phone.load(FINISHED)
    phone.context.route("**/changes", lambda route: route.abort())
    rematch_and_play(phone)
    name, saved = save_all(phone)
    assert name == "yaniv-games-2031-07-15.json"
    played = [(len(game["entries"]), game.get("table")) for game in saved["games"]]
    assert (played[0], sorted(played[1:])) == ((1, 0), [(0, None), (0, None), (2, 0)])
    assert not phone.page.locator("#saved-offline").is_visible()


def test_with_no_signal_it_saves_what_the_phone_holds_and_says_so(new_phone, own_server):
    phone = new_phone(own_server.url, worker=True).install().load(FINISHED)
    own_server.stop()
    rematch_and_play(phone)
    _, saved = save_all(phone)
    phone.sees("The server could not be reached")

    upload(other := new_phone(), saved)
    other.sees("2 games restored")
    [table] = other.context.request.get(f"{other.url}/tables.json").json()["stamps"]
    [_, rematch] = other.context.request.get(f"{other.url}{table}/table.json").json()["games"]
    other.open(rematch["address"]).totals_are(Léa=0, Tom=12, Sam=9)


def test_with_no_signal_a_game_taken_off_the_list_is_saved_as_hidden(new_phone, own_server):
    phone = new_phone(own_server.url, worker=True).install().load(FINISHED)
    first = phone.address
    rematch_and_play(phone)
    phone.status_is("saved")
    phone.open(f"{first}/remove").page.click("[value=me]")
    phone.page.wait_for_url("**/?*")
    phone.until(f"localStorage['yaniv:list']?.includes('\"games\":[\"{first}')")
    own_server.stop()
    games = save_all(phone)[1]["games"]
    assert sorted((len(it["entries"]), it.get("hidden")) for it in games) == [(1, None), (2, True)]


def test_importing_says_that_it_needs_signal_before_a_file_is_chosen(new_phone, own_server):
    phone = new_phone(own_server.url, worker=True).install()
    own_server.stop()
    phone.open("/import?copies=on").sees("Importing a file needs signal")
    assert not phone.page.locator("#file").is_visible()
    own_server.start()
    phone.page.evaluate("dispatchEvent(new Event('online'))")
    phone.page.locator("#file").wait_for()
    assert phone.page.is_checked("#copies")
    choose(phone, file(FINISHED))
    phone.page.wait_for_url("**/game/*")


def test_a_round_in_dispute_is_saved_as_a_copy(new_phone):
    phone = new_phone().load()
    phone.context.route("**/changes", lambda route: route.abort())
    phone.play("Léa", 3, 12, 9)
    other = new_phone().open(phone.address)
    other.play("Léa", 3, 20, 9)
    other.status_is("saved")
    phone.context.unroute("**/changes")
    games = save_all(phone)[1]["games"]
    totals = {game.get("copy", False): game["result"]["totals"]["Tom"] for game in games}
    assert totals == {False: 20, True: 12}
