"""A game has one day, that of its table's time zone, on every page and in every file."""

import secrets
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from scorer.core.days import noon
from scorer.core.log.changes import Create, Setup
from scorer.core.scoring.game import Round, Stop
from scorer.core.scoring.rules import Rules
from tests.support.backups import backup, restore
from tests.support.games import batch, file, new_address
from tests.support.visitor import Visitor

LOS_ANGELES, AUCKLAND = "America/Los_Angeles", "Pacific/Auckland"
WON_BY_AL = [Round(0, {0: 1, 1: 9}), Stop()]


def at(time, zone):
    return int(datetime.fromisoformat(time).replace(tzinfo=ZoneInfo(zone)).timestamp())


NEW_YEARS_EVE = at("2025-12-31 19:00", LOS_ANGELES)


def send(visitor, started, table=None, entries=WON_BY_AL, **more):
    setup = Setup(Rules(), ["Al", "Bo"], started, entries, **more)
    body = batch(Create(setup, id=secrets.token_hex(6))) | {"table": table}
    address = new_address()
    assert visitor.client.post(f"{address}/changes", json=body).status_code == 200
    return address


def offer(visitor, address, zone):
    return visitor.client.post(f"{address}/zone", json={"zone": zone})


def days(visitor, address):
    games = visitor.client.get(f"{address}/table.json").json["games"]
    return [game["digest"]["day"] for game in games]


def wins(visitor, path):
    return [row["data-wins"] for row in visitor.get(path).select("[data-player=Al]")]


def evenings(visitor, address):
    return [each.find(string=True).strip() for each in visitor.get(f"{address}/table").select("h3")]


def test_every_page_and_file_gives_the_tables_day(visitor):
    game = send(visitor, NEW_YEARS_EVE, zone=LOS_ANGELES)
    for path in ("/", game, f"{game}/more", f"{visitor.watch_address(game)}/table"):
        assert "December 31, 2025" in visitor.get(path).text()
    assert (
        wins(visitor, f"{game}/table?period=2025") == wins(visitor, "/records?period=2025") == ["1"]
    )
    assert visitor.export(game)["day"] == "2025-12-31"
    download = visitor.client.get(f"{game}/export.csv")
    assert "yaniv-2025-12-31.csv" in download.headers["Content-Disposition"]


def test_records_keep_each_tables_year(visitor):
    send(visitor, NEW_YEARS_EVE, zone=LOS_ANGELES)
    send(visitor, NEW_YEARS_EVE - 60, zone=AUCKLAND)
    paris = send(visitor, at("2025-12-31 23:30", "Europe/Paris"), zone="Europe/Paris")
    send(visitor, at("2026-01-01 00:30", "Europe/Paris"), paris)
    assert wins(visitor, f"{paris}/table?period=2025") == ["2"]
    assert [wins(visitor, f"/records?period={year}") for year in (2025, 2026)] == [["3"], ["1"]]


def test_the_first_scorer_sets_an_old_tables_zone_for_good(visitor):
    game = send(visitor, NEW_YEARS_EVE)
    stamp = offer(visitor, game, "Mars/Olympus").json["stamp"]
    assert offer(visitor, visitor.watch_address(game), AUCKLAND).status_code >= 400
    assert days(visitor, game) == ["2026-01-01"]
    assert offer(visitor, game, LOS_ANGELES).json["stamp"] > stamp
    offer(visitor, game, AUCKLAND)
    send(visitor, NEW_YEARS_EVE + 60, game, zone=AUCKLAND)
    assert days(visitor, game) == ["2025-12-31"] * 2


@pytest.mark.parametrize("zone", [LOS_ANGELES, AUCKLAND])
def test_a_paper_game_joins_the_evening_of_its_date_and_a_backup_keeps_both(app, visitor, zone):
    game = send(visitor, at("2025-12-31 19:00", zone), zone=zone)
    send(visitor, at("2026-01-01 21:00", zone), game)
    paper = {"finished": "on", "played": "2026-01-01", "total-0": "3", "total-1": "40"}
    visitor.start(["Al", "Bo"], after=game, **paper)
    restore(new_phone := Visitor(app), backup(visitor))
    restored = new_phone.get("/").select(".games a")[0]["href"]
    for reader, address in ((visitor, game), (new_phone, restored)):
        assert evenings(reader, address) == ["January 1, 2026", "December 31, 2025"]
        assert wins(reader, "/records?period=2026") == ["2"]


def test_french_writes_the_first_of_the_month_as_1er(app):
    visitor = Visitor(app, "fr")
    send(visitor, noon("2026-01-11"), game := send(visitor, noon("2026-01-01")))
    assert evenings(visitor, game) == ["11 janvier 2026", "1er janvier 2026"]


def test_a_date_is_corrected_and_the_correction_undone(visitor):
    game = send(visitor, at("2025-06-01 20:00", AUCKLAND), zone=AUCKLAND)
    send(visitor, at("2025-01-01 20:00", AUCKLAND), game)
    page = visitor.submit(visitor.get(f"{game}/date"), "Save", {"played": "2024-12-31"})
    assert "The date was changed to December 31, 2024." in page.text(".notice")
    assert days(visitor, game) == ["2024-12-31", "2025-01-01"]
    visitor.press(page, "Undo")
    assert days(visitor, game) == ["2025-01-01", "2025-06-01"]


def test_the_first_round_leaves_a_corrected_date_alone(visitor):
    game = visitor.start(["Al", "Bo"]).path
    page = visitor.submit(visitor.get(f"{game}/date"), "Save", {"played": "2024-12-31"})
    written = visitor.export(visitor.play(page, 0, 1, 9).path)
    assert written["day"] == written["started"][:10] == "2024-12-31"


@pytest.mark.parametrize(
    ("typed", "message"),
    [("2999-01-01", "in the future"), ("2025-02-30", "Type the date"), ("", "Type the date")],
)
def test_a_wrong_date_is_refused_and_kept(visitor, typed, message):
    page = visitor.submit(visitor.get(f"{visitor.start().path}/date"), "Save", {"played": typed})
    assert (page.status, message in page.text(".problems")) == (422, True)
    assert page.fields("Save")["played"] == typed


@pytest.mark.parametrize(
    ("keys", "day"),
    [
        ({"started": "2024-03-01"}, "2024-03-01"),
        ({"started": "2024-03-01T02:00:00Z", "day": "2020-01-01"}, "2024-02-29"),
        ({"started": "2024-03-01T02:00:00Z", "zone": AUCKLAND}, "2024-03-01"),
        ({"started": "2024-03-01T02:00:00Z", "zone": " america/los_angeles "}, "2024-02-29"),
        ({"started": "2024-03-01T02:00:00Z", "zone": ["Mars"], "version": 3}, "2024-02-29"),
        ({"started": "2024-03-01T02:00:00Z", "day": "2024-02-28", "day_typed": True}, "2024-02-28"),
    ],
)
def test_the_day_of_a_file_imported_in_los_angeles(visitor, keys, day):
    game = visitor.upload(file(**{"version": 4} | keys)).path
    offer(visitor, game, LOS_ANGELES)
    assert days(visitor, game) == [day]


@pytest.mark.parametrize("what", ["/move", "/table/move"])
def test_a_game_keeps_its_day_at_a_table_in_another_zone(visitor, what):
    game = send(visitor, NEW_YEARS_EVE, zone=LOS_ANGELES)
    other = send(visitor, NEW_YEARS_EVE + 60, zone=AUCKLAND)
    asked = visitor.submit(visitor.get(game + what), "#move", {"link": other})
    visitor.submit(asked, "#move", {"sure": "on"})
    offer(visitor, other, AUCKLAND)
    assert days(visitor, other) == ["2025-12-31", "2026-01-01"]


def test_a_file_whose_zone_is_misspelt_is_refused_by_name(visitor):
    page = visitor.upload(file(version=4, zone="Europe/Pariss"))
    assert (page.status, "Europe/Pariss" in page.text(".problems")) == (422, True)
