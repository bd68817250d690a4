"""The season in each release's database and backups, whose story is in support/releases.py."""

import pytest

from tests.support.games import batch, created
from tests.support.releases import SEASONS, load_database, matches_release
from tests.support.visitor import Visitor

pytestmark = pytest.mark.parametrize(
    "season", SEASONS, ids=lambda it: f"{it.release}/{it.folder.name}"
)


@pytest.fixture
def upgraded(season, make_app, tmp_path, database_url):
    load_database(season.folder, tmp_path / "data", database_url)
    return make_app(database_url=database_url)


def owner(app, season):
    visitor = Visitor(app)
    visitor.client.set_cookie("device", season.phone["cookies"]["device"])
    return visitor


def standings(page):
    """Games played, then won."""
    rows = page.select("[data-wins]")
    return {row["data-player"]: (int(row["data-played"]), int(row["data-wins"])) for row in rows}


def listed(visitor):
    """Each game on a browser's list: its table's name, and its totals."""
    backup = visitor.client.get("/games.json").json
    names = {place: table.get("name", "") for place, table in enumerate(backup["tables"])}
    return sorted(
        (names.get(game.get("table"), ""), sorted(game["result"]["totals"].items()))
        for game in backup["games"]
        if not game.get("hidden")
    )


def test_its_tables_open_whole(upgraded, season):
    visitor, links = owner(upgraded, season), season.links
    holiday = [("", {"Inès": 0, "Karl": 9}), ("", {"Inès": 9, "Karl": 0})]
    assert standings(Visitor(upgraded).get(f"{links['holiday']}/table"))["Karl"] == (2, 1)
    assert [(table, dict(totals)) for table, totals in listed(visitor)] == [
        ("", {"Ana": 0, "Noé": 12}),
        ("", {"Eva": 0, "Yann": 12}),
        *(holiday if season.release == "1.1" else []),
        ("Thursdays", {"Ben": 0, "Léa": 9, "Tom": 20}),
        ("Thursdays", {"Benjamin": 0, "Léa": 11, "Tom": 30}),
        ("Thursdays", {"Benjamin": 10, "Léa": 12, "Tom": 0}),
    ]
    assert "Thursdays" in visitor.get("/").text()
    for name in ("first", "hidden", "last"):
        table = Visitor(upgraded).get(f"{links[name]}/table")
        assert "Thursdays" in table.text()
        assert standings(table) == {"Benjamin": (3, 2), "Léa": (3, 1), "Tom": (3, 0)}
    assert visitor.play(visitor.get(links["last"]), 2, 6, 7, 2).totals["Léa"] == 19
    assert standings(visitor.get(f"{links['first']}/table"))["Tom"] == (4, 1)

    watched = visitor.get(links["watched"])
    assert watched.totals == {"Maya": 17, "Omar": 0}
    for name in ("office", "office again"):
        assert links[name].removeprefix("/game/") not in watched.response.text


def test_what_was_deleted_awaited_or_owned_still_is(upgraded, season):
    visitor, links = owner(upgraded, season), season.links
    deleted = visitor.get(links["deleted"])
    assert deleted.status == 410
    assert visitor.get(deleted.select(".actions .primary")[0]["href"]).totals["Léa"] == 12

    arrived = visitor.client.post(f"{links['awaited']}/changes", json=batch(created()))
    assert arrived.status_code == 200
    assert standings(visitor.get(f"{links['awaited']}/table"))["Paul"] == (1, 1)

    removal = f"{links['first']}/table/remove"
    assert visitor.get(removal).select("[name=sure]")
    assert not Visitor(upgraded).get(removal).select("[name=sure]")


@pytest.mark.parametrize("name", ["backup.json", "phone-backup.json"])
def test_its_backup_restores(visitor, season, name):
    def told(backup):
        tables = dict(enumerate(backup["tables"]))
        games = [
            {key: game[key] for key in ("result", "players", "rules", "entries")}
            | {"table": tables.get(game.get("table"), {})}
            for game in backup["games"]
        ]
        return sorted(games, key=lambda game: sorted(game["result"]["totals"].items()))

    assert visitor.upload((season.folder / name).read_bytes()).status == 200
    assert matches_release(told(visitor.client.get("/games.json").json), told(season.read(name)))


def test_its_game_file_imports(visitor, season):
    assert visitor.upload(season.read("game.json")).totals == {"Benjamin": 10, "Léa": 12, "Tom": 0}
