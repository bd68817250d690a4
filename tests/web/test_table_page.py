import gc
import re
from datetime import UTC, datetime
from urllib.parse import urlencode

import pytest

from scorer.core.tables.table_summary import TableSummary
from tests.support.games import file
from tests.support.seasons import store_table
from tests.support.visitor import Visitor


def standings(page):
    rows = page.select("[data-player]")
    return {row["data-player"]: (int(row["data-played"]), int(row["data-wins"])) for row in rows}


def won(visitor, page):
    """By whoever is in the first seat."""
    return visitor.play(page, 0, 1, 30)


def rematch(visitor, *names):
    typed = {f"players-{seat}": name for seat, name in enumerate(names)}
    form = visitor.get(visitor.get("/").select("a.primary")[0]["href"])
    return visitor.submit(form, "#new", typed)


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
    assert "1 win for Ben, 1 win for Benjamin" in page.text(".table-card h3")

    watch = visitor.watch_address(table.removesuffix("/table"))
    watched = Visitor(app).get(f"{watch}/table")
    assert standings(watched) == expected
    assert not re.search(r"/game/[\w-]{22}", watched.response.text)
    assert not watched.select("form")


def test_a_watcher_cannot_name_or_merge(visitor, table):
    watch = visitor.watch_address(table.removesuffix("/table"))
    fields = visitor.get(table).fields("#naming") | {"table_name": "Mine"}
    assert visitor.post(f"{watch}/table", fields).status == 403


def test_a_likely_pair_is_suggested_merged_when_asked_and_taken_back(visitor, table):
    page = visitor.get(table)
    assert "Are Ben and Benjamin one person?" in page.text(".merge")
    visitor.submit(page, "Count as one")
    merged = visitor.submit(page, "Count as one")  # A second tap changes nothing.
    assert standings(merged) == {"Benjamin": (2, 2), "Léa": (2, 0)}
    assert standings(visitor.get("/records")) == standings(merged)
    assert standings(visitor.submit(merged, "Separate", {"alias": "Ben"})) == standings(page)


def test_a_browsers_own_merges_stay_out_of_the_table(visitor, table):
    records = visitor.submit(visitor.get("/records"), "Count as one")
    assert (records.path, standings(records)["Benjamin"]) == ("/records", (2, 2))
    assert standings(visitor.get(table))["Benjamin"] == (1, 1)
    assert "Ben" in standings(visitor.submit(records, "Separate", {"alias": "Ben"}))


def test_a_refused_merge_comes_back_with_its_choices(visitor, table):
    page = visitor.submit(visitor.get(table), "#merge", {"alias": "Léa", "name": "Léa"})
    assert (page.status, page.text(".problems")) == (422, "Choose two different names.")
    assert page.text("details[open] [selected]") == "Léa Léa"


def test_a_table_can_be_named_and_its_name_stays_text(visitor, table):
    page = visitor.submit(visitor.get(table), "#naming", {"table_name": " <b>Les  jeudis "})
    assert page.text("h1") == "<b>Les jeudis"
    assert "<b>Les jeudis" in visitor.get("/").text("main")
    refused = visitor.submit(page, "#naming", {"table_name": "x" * 41})
    assert (refused.status, refused.fields("#naming")["table_name"]) == (422, "x" * 41)
    assert "40 characters" in refused.text(".problems")
    assert visitor.submit(page, "#naming", {"table_name": ""}).text("h1") == "Standings"


def test_merging_two_names_that_played_together_says_so_first(visitor, table):
    asked = visitor.submit(visitor.get(table), "#merge", {"alias": "Ben", "name": "Léa"})
    assert asked.status == 422
    assert asked.text("[role=alert]").startswith("Ben and Léa played in the same game")
    assert "Ben" in standings(visitor.get(table))
    merged = visitor.submit(asked, "Count as one anyway")
    assert standings(merged) == {"Benjamin": (1, 1), "Léa": (2, 1)}


def test_a_year_can_be_chosen_and_a_past_one_names_its_champion(visitor):
    then, later = datetime(2023, 3, 4, 20, tzinfo=UTC), datetime(2024, 5, 6, 20, tzinfo=UTC)
    first, *_ = store_table(
        visitor, (then, "Zoé", "Élise"), (then, "Élise", "Zoé"), (later, "Tom", "Zoé")
    )
    page = visitor.get(f"{first}/table")
    assert page.text(".periods") == "All time 2023 2024"
    assert not page.select(".champion")
    assert page.text("#last") == "Last played on May 6, 2024 Tom won"
    assert page.text(".primary") == "Next game"

    year = visitor.get(page.select(".periods a")[1]["href"])
    rows = [(row["data-rank"], row["data-player"]) for row in year.select("[data-player]")]
    assert rows == [("1", "Élise"), ("1", "Zoé")]
    assert year.select("textarea")[0].text.strip().splitlines() == [
        "Yaniv · Standings",
        "Élise and Zoé are the 2023 champions · 2 games",
        "1. Élise · 1 win in 2 games · 50%",
        "1. Zoé · 1 win in 2 games · 50%",
    ]
    assert year.text(".champion") == "Élise and Zoé are the 2023 champions"
    assert "No game was finished in 2020" in visitor.get(f"{first}/table?period=2020").text()


@pytest.mark.parametrize(
    ("accepted", "day"),
    [("en-US", "March 4, 2023"), ("en-GB,en", "4 March 2023"), ("fr-CA", "4 mars 2023")],
)
def test_dates_are_written_as_the_readers_region_writes_them(app, visitor, accepted, day):
    [game] = store_table(visitor, (datetime(2023, 3, 4, 20, tzinfo=UTC), "Léa", "Tom"))
    assert day in Visitor(app, accepted).get(f"{game}/table").text("#last")


def test_no_figure_is_shown_before_it_tells_something(visitor):
    game = visitor.start(["Léa", "Tom"], limit=20)
    assert not visitor.get(f"{game.path}/table").select(".order, #last, .periods, .share-box")
    won(visitor, game)
    page = visitor.get(f"{game.path}/table")
    assert not page.select(".periods, .order, .rate, .highlights")


def test_one_tap_sorts_by_win_rate_on_the_page_and_in_what_is_shared(visitor):
    games = [("Tom", "Léa")] * 3 + [("Sam", "Tom")] * 2 + [("Zoé", "Tom")]
    first, *_ = store_table(visitor, *[(None, *players) for players in games])
    page = visitor.get(visitor.get(f"{first}/table").select(".order")[1]["href"])
    rows = [(row["data-rank"], row["data-player"]) for row in page.select("[data-player]")]
    assert rows == [("1", "Sam"), ("2", "Tom"), ("3", "Léa"), ("", "Zoé")]
    assert "You need 2 games" in page.text(".season")
    assert page.select("textarea")[0].text.strip().splitlines()[1:] == [
        "All time · 6 games · By win rate",
        "1. Sam · 100% · 2 wins in 2 games",
        "2. Tom · 50% · 3 wins in 6 games",
        "3. Léa · 0% · 0 wins in 3 games",
        "– Zoé · 100% · 1 win in 1 game",
    ]


def test_the_list_has_each_games_totals_and_no_rematch_that_nobody_played(visitor, table):
    rematch(visitor)
    rows = [" ".join(row.text.split()) for row in visitor.get(table).select("#evenings li")]
    assert rows == ["Benjamin won 1 round Benjamin 0 Léa 30", "Ben won 1 round Ben 0 Léa 30"]


def test_an_unnamed_tables_title_does_not_turn_with_the_seats(visitor):
    game = won(visitor, visitor.start(["Tom", "Élise"], limit=20))
    for _ in range(2):
        assert "Élise and Tom" in visitor.get("/").text("main")
        game = won(visitor, visitor.submit(game, "Rematch"))


def test_a_tables_merges_stay_within_it_in_the_records(visitor, table):
    visitor.submit(visitor.get(table), "Count as one")
    store_table(visitor, (None, "Ben", "Sam"))
    found = standings(visitor.get("/records"))
    assert (found["Ben"], found["Benjamin"]) == ((1, 1), (2, 2))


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


def test_an_old_evenings_game_leads_to_the_current_one_and_not_to_its_own_rematch(visitor):
    old = visitor.upload(file([{"stop": True}], started="2024-03-01T20:00:00Z"))
    assert old.select(".rematch:not([hidden])")
    current = visitor.submit(old, "Rematch")
    page = visitor.get(old.path)
    assert page.select(".other-game a")[0]["href"] == current.path
    assert not page.select(".rematch:not([hidden])")


def test_a_game_reopened_after_its_rematch_still_leads_to_the_latest(visitor):
    old = won(visitor, visitor.start(["Léa", "Tom"], limit=20))
    current = visitor.submit(old, "Rematch")
    page = visitor.get(old.path)
    assert not page.select(".rematch:not([hidden])")
    reopened = visitor.press(page, "Undo")
    assert reopened.select("#round .other-game a")[0]["href"] == current.path


def test_a_rematch_with_changes_opens_the_form_filled_in_and_stays_at_the_table(visitor, table):
    last = visitor.get(table).select("#last a")[0]["href"]
    form = visitor.get(f"/new?{urlencode(visitor.get(last).fields('Rematch with changes'))}")
    game = visitor.submit(form, "#new", {"players-2": "Sam"})
    assert list(game.totals) == ["Léa", "Benjamin", "Sam"]
    result = visitor.play(game, 0, 1, 30, 30)
    assert "Tonight: 1 win for Ben, 1 win for Benjamin, 1 win for Léa" in result.text("textarea")
    assert standings(visitor.get(table))["Sam"] == (1, 0)


def test_summaries_of_a_tables_earlier_states_do_not_stay_in_memory(visitor, table):
    names = ["First name", "Second name", "Third name"]
    for name in names:
        visitor.submit(visitor.get(table), "#naming", {"table_name": name})
        visitor.get(table.removesuffix("/table"))
    gc.collect()
    kept = {each.name for each in gc.get_objects() if type(each) is TableSummary}
    assert kept & {*names} == {names[-1]}


def test_the_standings_say_when_average_place_broke_a_tie(visitor):
    def says_so(*games):
        address = store_table(visitor, *[(None, *players) for players in games])[0]
        return "better average place" in visitor.get(f"{address}/table").text()

    assert says_so(("Al", "Bo", "Cy"), ("Bo", "Cy", "Al"))
    assert not says_so(("Al", "Bo", "Cy"), ("Bo", "Al", "Cy"))
    assert not says_so(("Al", "Bo", "Cy"))
