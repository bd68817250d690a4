import pytest

from tests.support.games import added, batch, created
from tests.support.visitor import Visitor

READABLE = ["", "/sheet", "/more", "/share", "/changes", "/export.json", "/export.csv"]


@pytest.fixture
def game(visitor):
    return visitor.play(visitor.start(limit=200), 0, 3, 12, 9)


@pytest.fixture
def watch(visitor, game):
    return visitor.watch_address(game.path)


def test_a_watcher_reads_the_game_and_its_rules_in_their_own_language(app, game, watch):
    watcher = Visitor(app, "fr")
    page = watcher.get(watch)
    assert (page.totals, page.text("h1"), page.select("form")) == (game.totals, "Manche 2", [])
    assert "atteint 200" in watcher.get(f"/fr/rules?game={watch}").text("#table")
    assert not watcher.get("/").select(".games")


def test_nothing_that_a_watcher_receives_reveals_the_scoring_link(app, game, watch):
    watcher = Visitor(app)
    for path in [*(watch + page for page in READABLE), f"/en/rules?game={watch}"]:
        response = watcher.client.get(path)
        assert response.status_code == 200
        assert game.path[6:14] not in response.text + str(response.headers)
    assert watcher.get(watch.replace("watch", "game")).status == 404


@pytest.mark.parametrize("page", [*READABLE, "/players", "/house-rules", "/entry/0", "/remove"])
def test_every_write_through_the_watch_link_is_refused(visitor, game, watch, page):
    fields = game.fields("#round") | {"caller": 0, "hand-0": 1, "hand-1": 9, "hand-2": 9}
    start = created()
    for body in ({"data": fields}, {"json": batch(start, added(start, 0, 1, 9))}):
        assert visitor.client.post(watch + page, **body).status_code == 403
    assert visitor.get(game.path).totals == game.totals


def test_the_two_links_are_offered_apart_each_with_its_qr_code(visitor, game):
    page = visitor.get(f"{game.path}/share")
    assert page.text("details textarea") == f"http://localhost{game.path}"
    assert len(page.select(".qr svg")) == 2


def test_game_pages_stay_out_of_search_engines_and_referrers(visitor, game, watch):
    for path in (game.path, watch, f"{watch}/export.csv", f"/en/rules?game={watch}"):
        headers = visitor.client.get(path).headers
        assert (headers["X-Robots-Tag"], headers["Referrer-Policy"]) == ("noindex", "same-origin")
    assert "X-Robots-Tag" not in visitor.client.get("/en/rules").headers


def test_the_result_is_a_few_lines_of_text(visitor):
    over = visitor.play(visitor.start(limit=20), 0, 1, 30, 25)
    lines = over.select("textarea")[0].text.strip().splitlines()
    assert lines == ["Yaniv · Léa won", "1. Léa · 0", "2. Sam · 25", "3. Tom · 30"]
