import re

import pytest
import segno

from scorer.storage.keys import watch_key
from tests.support.games import added, batch, created
from tests.support.visitor import Page, Visitor

READABLE = ["", "/sheet", "/more", "/share", "/changes", "/export.json", "/export.csv", "/qr.svg"]
SCORERS_ONLY = ["/players", "/house-rules", "/adjust", "/entry/0", "/remove", "/scoring-qr.svg"]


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
        response = watcher.client.get(path, follow_redirects=True)
        assert response.status_code == 200
        assert game.path[6:14] not in response.text + str(response.headers)
    assert watcher.get(watch.replace("watch", "game")).status == 404


@pytest.mark.parametrize("page", SCORERS_ONLY)
def test_a_watcher_is_not_shown_the_scorers_forms(visitor, watch, page):
    assert visitor.get(watch + page).status == 403


@pytest.mark.parametrize("page", READABLE + SCORERS_ONLY)
def test_every_write_through_the_watch_link_is_refused(visitor, game, watch, page):
    fields = game.fields("#round") | {"caller": 0, "hand-0": 1, "hand-1": 9, "hand-2": 9}
    start = created()
    for body in ({"data": fields}, {"json": batch(start, added(start, 0, 1, 9))}):
        assert visitor.client.post(watch + page, **body).status_code == 403
    assert visitor.get(game.path).totals == game.totals


@pytest.mark.parametrize(
    ("opened_at", "lan", "networks", "origin"),
    [
        ("https://yaniv.example", False, [], "https://yaniv.example"),
        ("http://127.0.0.1:8123", True, ["192.168.1.4", "172.17.0.1"], "http://192.168.1.4:8123"),
        ("http://10.0.0.2:8123", True, ["192.168.1.4"], "http://10.0.0.2:8123"),
    ],
)
def test_the_links_and_qr_codes_lead_where_a_phone_can_go(
    make_app, monkeypatch, opened_at, lan, networks, origin
):
    monkeypatch.setattr("scorer.web.share_origin.lan_addresses", lambda: networks)
    visitor = Visitor(make_app(lan=lan))
    address = visitor.start(limit=20).path
    links = [f"{origin}/follow/{watch_key(address[6:])}", f"{origin}/table/{address[6:]}"]
    rematch = visitor.submit(visitor.play(visitor.get(address), 0, 1, 30, 25), "Rematch").path
    page = Page(visitor.client.get(f"{rematch}/share", base_url=opened_at))
    assert [each.text for each in page.select("textarea")] == links
    for image, link in zip(page.select(".qr"), links, strict=True):
        assert qr(link) in visitor.client.get(image["src"], base_url=opened_at).text
    assert visitor.client.get("/share-origin.json", base_url=opened_at).json["origin"] == origin


def qr(link):
    return re.findall(r' d="([^"]+)"', segno.make_qr(link).svg_inline(light="#fff"))[-1]


@pytest.mark.parametrize("opened_at", ["http://localhost", "http://127.0.0.1:8000", "http://[::1]"])
def test_on_this_computer_alone_share_says_how_to_let_phones_in(visitor, game, opened_at):
    page = Page(visitor.client.get(f"{game.path}/share", base_url=opened_at))
    assert ("--lan" in page.text("#unreachable"), page.select(".qr")) == (True, [])
    assert "--lan" in visitor.client.get(f"{game.path}/qr.svg", base_url=opened_at).text


def test_game_pages_stay_out_of_search_engines_and_referrers(visitor, game, watch):
    for path in (game.path, watch, f"{watch}/export.csv", f"/en/rules?game={watch}"):
        headers = visitor.client.get(path).headers
        assert (headers["X-Robots-Tag"], headers["Referrer-Policy"]) == ("noindex", "same-origin")
    assert "X-Robots-Tag" not in visitor.client.get("/en/rules").headers


def test_the_result_is_a_few_lines_of_text(visitor):
    over = visitor.play(visitor.start(limit=20), 0, 1, 30, 25)
    lines = over.select("textarea")[0].text.strip().splitlines()
    assert lines == [
        "Yaniv · Léa won",
        "1. Léa · 0",
        "2. Sam · 25 · Out in round 1",
        "3. Tom · 30 · Out in round 1",
    ]


def test_the_links_of_a_deleted_game_lead_to_its_tables_latest(visitor):
    games = [visitor.start(limit=20)]
    for _ in range(2):
        games.append(visitor.submit(visitor.play(games[-1], 0, 1, 30, 25), "Rematch"))
    first, latest = ([game.path, visitor.watch_address(game.path)] for game in games[::2])
    visitor.submit(visitor.get(f"{first[0]}/remove"), "Delete", {"for": "everyone", "sure": "on"})
    assert [visitor.get(link).select("a.primary")[0]["href"] for link in first] == latest


def refreshed(visitor, page):
    """Where a browser with no scripts goes next."""
    return visitor.get(page.select("meta[http-equiv=refresh]")[0]["content"].partition("url=")[2])


def test_a_plain_television_keeps_the_result_up_then_follows_to_the_next_game(app, visitor):
    first, television = visitor.start(limit=20), Visitor(app)
    shown = television.get(visitor.watch_address(first.path))
    over = visitor.play(first, 0, 1, 30, 25)
    shown = refreshed(television, shown)
    assert shown.text("h1") == "Result"
    standings = refreshed(television, television.get(f"{shown.path}/table?by=rate"))
    assert standings.response.request.args["by"] == "rate"
    second = visitor.watch_address(visitor.submit(over, "Rematch").path)
    assert [refreshed(television, page).path for page in (shown, standings)] == [second, second]


def test_a_past_game_stays_where_it_is_and_a_scorers_page_is_never_refreshed(visitor):
    over = visitor.play(visitor.start(limit=20), 0, 1, 30, 25)
    assert not visitor.submit(over, "Rematch").select("meta[http-equiv]")
    past = visitor.get(visitor.watch_address(over.path))
    assert refreshed(visitor, past).path == past.path


def test_a_repeated_deletion_ends_where_the_first_did(visitor, game):
    form = visitor.get(f"{game.path}/remove")
    pages = [visitor.submit(form, "Delete", {"for": "everyone", "sure": "on"}) for _ in range(2)]
    assert [page.text("#notices") for page in pages] == ["The game is deleted for everyone."] * 2
