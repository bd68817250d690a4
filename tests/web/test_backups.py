import json

import pytest
import sqlalchemy as sa

from scorer.files import backup_writer
from scorer.storage.schema import games
from tests.support.backups import (
    ROUND,
    backup,
    backup_of,
    device,
    remove,
    restore,
    season,
    services,
    sizes,
    tables,
)
from tests.support.games import file
from tests.support.visitor import Visitor


@pytest.fixture
def app(make_app, database_url):
    return make_app(database_url=database_url)


@pytest.fixture
def table(visitor):
    """Of three games, the last in progress, on a phone that has one other game."""
    saved = season("Fridays", 3, playing=True, merges=[["Sam", "Tom"]])
    saved["games"].append(file(players=["Ana", "Noé"], started="2023-01-01"))
    restore(visitor, saved | {"merges": [["Ana", "Léa"]]})
    return tables(visitor)[0]


@pytest.fixture
def game(visitor, table):
    return visitor.get(table.games[-1].address)


def test_a_new_phone_gets_tables_names_and_merges_once_and_no_link(app, visitor, table):
    saved, new_phone = backup(visitor), Visitor(app)
    assert not [each for each in table.games if each.address[6:] in json.dumps(saved)]
    assert (saved["version"], saved["merges"]) == (4, [["Ana", "Léa"]])
    assert saved["games"][1] == visitor.export(table.games[1].address) | {"table": 0}
    assert [restore(new_phone, saved), restore(new_phone, saved)] == [{"restored": 4}, {"held": 4}]
    assert backup(new_phone) == saved
    fridays = tables(new_phone)[0]
    assert (fridays.name, fridays.merges, len(fridays.games)) == ("Fridays", [("Sam", "Tom")], 3)
    assert fridays.address != table.address


def test_what_was_undone_stays_undone_whoever_restores(app, visitor, table):
    guest, key = Visitor(app), table.address[6:]
    guest.get("/")
    guest.get(table.address)
    saved, guests = backup(visitor), backup(guest)
    remove(visitor, table.games[0].address, everyone=True)
    remove(visitor, table.games[1].address)
    services(visitor).tables.rename(key, "")
    services(visitor).tables.change_merges(key, lambda _: [])
    services(visitor).lists.change_merges(device(visitor), lambda _: [])
    undone = backup(visitor)

    assert restore(guest, guests) == {"held": 2, "deleted": 1, "labels": 1}
    home = visitor.upload(saved)
    assert backup(visitor) == undone
    assert [each.text.strip() for each in home.select("#left-out p")] == [
        "1 game was deleted for everyone.",
        "1 game was taken off your list.",
        "A table’s name or some merged names have changed since, and stay as they are now.",
    ]

    assert "copies" in visitor.get(home.select("#left-out a")[0]["href"]).fields("#importing")
    assert restore(visitor, saved, copies="on") == {"restored": 2, "held": 2, "labels": 1}
    assert restore(visitor, saved, copies="on") == {"held": 4, "labels": 1}
    marks = sorted([each.copy for each in table.games] for table in tables(visitor))
    assert marks == [[False], [False, False], [True]]
    assert sizes(guest) == [("", 2)]


def test_a_deleted_table_comes_back_only_as_a_copy_and_only_once_asked(visitor, table):
    saved = backup(visitor)
    for _ in range(2):
        remove(visitor, f"{tables(visitor)[0].address}/table", everyone=True)
        assert restore(visitor, saved) == {"held": 1, "deleted": 3}
        assert restore(visitor, saved, copies="on") == {"held": 1, "restored": 3}
        assert sizes(visitor) == [("", 1), ("Fridays", 3)]
    assert visitor.get(table.address).status == 410


def test_a_table_taken_off_the_list_stays_off_until_asked_for(visitor, table):
    saved = backup(visitor)
    remove(visitor, f"{table.address}/table")
    assert restore(visitor, saved) == {"held": 1, "hidden": 3}
    assert sizes(visitor) == [("", 1)]
    assert restore(visitor, saved, copies="on") == {"held": 1, "restored": 3}
    assert tables(visitor)[0] == table


def test_rounds_undone_by_mistake_come_back_in_a_copy(app, visitor, game):
    played = visitor.play(game, 0, 1, 9, 20)
    saved = backup(visitor)
    undone = visitor.press(played, "Undo")
    assert "1 game has changed since the backup" in visitor.upload(saved).text("#left-out")
    assert restore(visitor, saved, copies="on") == {"held": 3, "restored": 1}
    [copy] = [each for table in tables(visitor) for each in table.games if each.copy]
    assert visitor.get(copy.address).totals == played.totals
    assert visitor.get(game.path).totals == undone.totals != played.totals
    assert restore(Visitor(app), backup(visitor)) == {"restored": 5}


def test_a_backup_that_is_ahead_brings_the_stored_game_up_to_date(visitor, game):
    saved = backup(visitor)
    saved["games"][0]["players"] = ["Zoé", "Léa", "Tom", "Sam"]
    saved["games"][0]["entries"] += [
        {"join": "Zoé", "total": 12},
        {"caller": "Léa", "hands": {"Léa": 1, "Tom": 5, "Sam": 2, "Zoé": 30}},
    ]
    assert restore(visitor, saved) == {"updated": 1, "held": 3}
    assert restore(visitor, saved) == {"held": 4}
    assert visitor.get(game.path).totals == {"Tom": 5, "Léa": 12, "Sam": 9, "Zoé": 42}


def test_a_backup_that_disagrees_makes_a_copy_outside_the_table(app, visitor, table):
    saved = backup(visitor)
    for hand in 20, 21:
        saved["games"][0]["entries"][0]["hands"]["Léa"] = hand
        assert restore(visitor, saved) == {"restored": 1, "held": 3}
        assert restore(visitor, saved) == {"held": 4}
    marks = sorted([each.copy for each in table.games] for table in tables(visitor))
    assert marks == [[False], [False] * 3, [True], [True]]
    assert restore(new_phone := Visitor(app), backup(visitor)) == {"restored": 6}
    assert sorted([each.copy for each in table.games] for table in tables(new_phone)) == marks


def test_a_backup_is_the_same_with_its_cache_thrown_away(visitor, game):
    visitor.play(game, 0, 1, 9, 20)
    saved = backup(visitor)
    assert saved["games"][0] == visitor.export(game.path) | {"table": 0}
    with services(visitor).database.writing() as connection:
        connection.execute(sa.update(games).values(digest=None))
    assert backup(visitor) == saved


def test_a_phone_with_no_games_takes_back_its_empty_file(visitor):
    assert visitor.upload(backup(visitor)).text("#restored") == "This backup holds no game."


@pytest.mark.parametrize(("limit", "most"), [("MAX_SAVED", 2), ("MAX_BYTES", 1600)])
def test_too_many_games_for_one_file_are_saved_as_several(
    app, visitor, table, monkeypatch, limit, most
):
    saved, new_phone = backup(visitor), Visitor(app)
    monkeypatch.setattr(backup_writer, limit, most)
    links = visitor.get("/games.json").select("#saving a")
    assert len(links) > 1
    for link in reversed(links):
        part = visitor.client.get(link["href"])
        assert len(part.data) <= backup_writer.MAX_BYTES
        assert len(part.json["games"]) <= backup_writer.MAX_SAVED
        assert new_phone.upload(part.data).status == 200
    monkeypatch.undo()
    assert backup(new_phone) == saved


def test_what_release_1_0_saved_but_refused_is_taken_back(make_app):
    played = [file([ROUND], id=f"game-{number:04}") for number in range(2001)]
    data = json.dumps(backup_of(*played)).encode()
    assert restore(Visitor(make_app()), data.ljust(11 << 20)) == {"restored": 2001}


def test_two_different_games_with_one_id_at_one_table_are_both_restored(visitor):
    saved = season("Fridays", 2, playing=True)
    saved["games"][0]["id"] = saved["games"][1]["id"]
    assert restore(visitor, saved) == {"restored": 2}
    assert restore(visitor, saved) == {"held": 2}
