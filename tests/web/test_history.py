from tests.support.games import added, batch, created, file
from tests.support.visitor import Visitor


def listed(visitor, path="/"):
    return [link["href"] for link in visitor.get(path).select(".games a")]


def test_home_lists_this_browsers_games_unfinished_first(app, visitor):
    playing = visitor.play(visitor.start(["Ana", "Noé"]), 1, 9, 2)
    over = visitor.play(visitor.start(limit=20), 0, 1, 30, 30)
    assert listed(visitor) == [playing.path, over.path]
    home = visitor.get("/").text(".games")
    assert "Round 2 · Noé leads" in home
    assert "Léa wins" in home
    assert listed(Visitor(app)) == []


def test_a_long_list_comes_in_pages_and_dates_are_in_the_readers_language(app):
    visitor = Visitor(app, "fr")
    games = [file(started=f"2024-03-{day:02}T12:00:00Z") for day in range(1, 26)]
    visitor.upload({"format": "yaniv-games", "version": 1, "games": games})
    assert "25 mars 2024" in visitor.get("/").text(".games li:first-child")
    assert (len(listed(visitor)), len(listed(visitor, "/?page=2"))) == (20, 5)


def test_records_add_up_by_name_whatever_its_case(visitor):
    visitor.play(visitor.start(["Léa", "Tom"], limit=20), 0, 1, 30)
    visitor.play(visitor.start(["tom", "LÉA"], limit=20), 0, 4, 2)
    rows = [row.text.split() for row in visitor.get("/records").select("tbody tr")]
    assert rows == [["LÉA", "2", "2", "1", "of", "1", "1"], ["tom", "2", "0", "0", "of", "1", "0"]]


def test_a_game_taken_off_the_list_keeps_its_link(visitor):
    game = visitor.start()
    visitor.submit(visitor.get(f"{game.path}/remove"), "Take it off", {"for": "me"})
    assert listed(visitor) == []
    visitor.get(game.path)
    assert listed(visitor) == [game.path]


def test_only_the_browser_that_started_a_game_deletes_it_and_only_when_sure(app, visitor):
    game, other = visitor.start(), Visitor(app)
    remove, watch = f"{game.path}/remove", visitor.watch_address(game.path)
    sure = {"for": "everyone", "sure": "on"}
    assert other.submit(other.get(remove), "Take it off", sure).status == 403
    visitor.submit(visitor.get(remove), "Delete", {"for": "everyone"})
    assert other.get(game.path).status == 200
    visitor.submit(visitor.get(remove), "Delete", sure)
    assert (other.get(game.path).status, other.get(watch).status, listed(other)) == (410, 410, [])


def test_a_phone_that_was_offline_cannot_bring_a_deleted_game_back(visitor):
    game = visitor.start()
    visitor.submit(visitor.get(f"{game.path}/remove"), "Delete", {"for": "everyone", "sure": "on"})
    start = created()
    sent = visitor.client.post(f"{game.path}/changes", json=batch(start, added(start, 0, 1, 9)))
    assert (sent.status_code, visitor.get(game.path).status) == (410, 410)
