from urllib.parse import urlencode

import pytest

from tests.support.games import file
from tests.support.visitor import Visitor


def standings(page):
    rows = page.select("[data-player]")
    return {row["data-player"]: (int(row["data-played"]), int(row["data-wins"])) for row in rows}


def won(visitor, page):
    """By whoever is in the first seat."""
    return visitor.play(page, 0, 1, 30)


def rematch(visitor, *names):
    typed = {f"players-{seat}": name for seat, name in enumerate(names)}
    return visitor.submit(visitor.get("/"), "Rematch", typed)


@pytest.fixture
def table(visitor):
    """The page of a table where Ben has won once, and then Benjamin."""
    first = won(visitor, visitor.start(["Ben", "Léa"], limit=20))
    won(visitor, rematch(visitor, "Benjamin", "Léa"))
    return f"{first.path}/table"


def test_either_link_shows_the_finished_games_and_leads_to_the_current_one(app, visitor, table):
    current = rematch(visitor).path
    expected = {"Ben": (1, 1), "Benjamin": (1, 1), "Léa": (2, 0)}
    page = visitor.get(table)
    assert standings(page) == expected
    assert page.select(".primary")[0]["href"] == current
    assert "Ben 1, Benjamin 1" in page.text(".table-card h3")

    watch = visitor.watch_address(table.removesuffix("/table"))
    watched = Visitor(app).get(f"{watch}/table")
    assert standings(watched) == expected
    assert "/game/" not in watched.response.text
    assert not watched.select("form")


def test_a_watcher_cannot_name_or_merge(visitor, table):
    watch = visitor.watch_address(table.removesuffix("/table"))
    fields = visitor.get(table).fields("#naming") | {"table_name": "Mine"}
    assert visitor.post(f"{watch}/table", fields).status == 403
    assert visitor.client.post(f"{watch}/table/edit", json=fields).status_code == 403


def test_a_likely_pair_is_suggested_merged_when_asked_and_taken_back(visitor, table):
    page = visitor.get(table)
    assert "Are Ben and Benjamin one person?" in page.text(".merge")
    visitor.submit(page, "Count as one")
    merged = visitor.submit(page, "Count as one")  # A second tap changes nothing.
    assert standings(merged) == {"Benjamin": (2, 2), "Léa": (2, 0)}
    assert standings(visitor.get("/records")) == standings(merged)
    assert standings(visitor.submit(merged, "Separate")) == standings(page)


def test_a_browsers_own_merges_stay_out_of_the_table(visitor, table):
    records = visitor.submit(visitor.get("/records"), "Count as one")
    assert (records.path, standings(records)["Benjamin"]) == ("/records", (2, 2))
    assert standings(visitor.get(table))["Benjamin"] == (1, 1)
    assert "Ben" in standings(visitor.submit(records, "Separate"))


def test_a_refused_merge_comes_back_with_its_choices(visitor, table):
    page = visitor.submit(visitor.get(table), "#merge", {"alias": "Léa", "name": "Léa"})
    assert (page.status, page.text(".problems")) == (422, "Choose two different names.")
    assert page.text("details[open] [selected]") == "Léa Léa"


def test_a_table_can_be_named_and_its_name_stays_text(visitor, table):
    page = visitor.submit(visitor.get(table), "#naming", {"table_name": " <b>Les  jeudis "})
    assert page.text(".table-name") == "<b>Les jeudis"
    assert "<b>Les jeudis" in visitor.get("/").text(".table-card h3")
    refused = visitor.submit(page, "#naming", {"table_name": "x" * 41})
    assert (refused.status, refused.fields("#naming")["table_name"]) == (422, "x" * 41)
    assert "40 characters" in refused.text(".problems")
    assert "Léa" in visitor.submit(page, "#naming", {"table_name": ""}).text(".table-name")


def test_an_edit_without_a_token_must_be_json(visitor, table):
    fields = {"form": "name", "table_name": "Mine"}
    for path in (f"{table}/edit", "/records/edit"):
        assert visitor.client.post(path, data=fields).status_code == 415
        assert visitor.client.post(path, json=[1]).status_code == 400


def test_a_scoring_link_brings_the_whole_table_to_a_new_phone(app, visitor, table):
    other = Visitor(app)
    other.get(table)
    assert standings(other.get("/records")) == standings(visitor.get(table))


def test_records_add_up_finished_games_by_name_whatever_its_case(visitor):
    won(visitor, visitor.start(["Léa", "Tom"], limit=20))
    visitor.play(visitor.start(["tom", "LÉA"], limit=20), 0, 4, 2)
    visitor.start(["Léa", "Sam"])
    page = visitor.get("/records")
    assert {name.lower(): row for name, row in standings(page).items()} == {
        "léa": (2, 2),
        "tom": (2, 0),
    }
    assert page.text(".records li:first-child dd") == "100% 0.0 1 of 1 1"


def test_an_old_evenings_game_leads_to_the_current_one_and_not_to_its_own_rematch(visitor):
    old = visitor.upload(file([{"stop": True}], started="2024-03-01T20:00:00Z"))
    assert old.select(".rematch:not([hidden])")
    current = visitor.submit(old, "Rematch")
    page = visitor.get(old.path)
    assert page.select(".onward a")[0]["href"] == current.path
    assert not page.select(".rematch:not([hidden])")


def test_a_game_reopened_after_its_rematch_still_leads_to_the_latest(visitor):
    old = won(visitor, visitor.start(["Léa", "Tom"], limit=20))
    current = visitor.submit(old, "Rematch")
    page = visitor.get(old.path)
    assert not page.select(".rematch:not([hidden])")
    reopened = visitor.submit(page, "#undo")
    assert reopened.select("#round .onward a")[0]["href"] == current.path


def test_a_rematch_with_changes_opens_the_form_filled_in_and_stays_at_the_table(visitor, table):
    form = visitor.get(f"/new?{urlencode(visitor.get('/').fields('Rematch with changes'))}")
    game = visitor.submit(form, "#new", {"players-2": "Sam"})
    assert list(game.totals) == ["Léa", "Benjamin", "Sam"]
    result = visitor.play(game, 0, 1, 30, 30)
    assert "Tonight: Ben 1, Benjamin 1, Léa 1" in result.text("textarea")
    assert standings(visitor.get(table))["Sam"] == (1, 0)
