import copy
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorer.core.log.history import replay
from scorer.files.game_file import game_file
from scorer.storage.keys import watch_key as watch_key_of
from tests.support.games import batch, new_address, random_evening
from tests.support.visitor import Visitor

SCREENS = ["", "/sheet", "/players", "/house-rules", "/entry/change-1"]
evenings = st.randoms(use_true_random=True).map(random_evening)
texts = st.text() | st.sampled_from(["", "0", "3", "-1", "9" * 5000, "\x00", "round", "[]", "{}"])
values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | texts
    | st.sampled_from(["\ud800", 2]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=4,
)


def damaged(data, value):
    """The same JSON with one part, at any depth, dropped or replaced."""
    if not isinstance(value, dict | list) or not value or data.draw(st.integers(0, 5)) == 5:
        return data.draw(values)
    value = copy.copy(value)
    key = data.draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    if data.draw(st.integers(0, 7)) == 7:
        del value[key]
    else:
        value[key] = damaged(data, value[key])
    return value


def assert_still_opens(client, address):
    for page in ("", "/sheet", "/players", "/export.csv"):
        assert client.get(address + page).status_code in (200, 404)


@given(evenings, st.data())
def test_no_sync_request_gets_a_500(app, evening, data):
    client, address = app.test_client(), new_address()
    body = json.dumps(damaged(data, batch(*evening[1])))
    response = client.post(f"{address}/changes", data=body, content_type="application/json")
    assert response.status_code in (200, 400, 404, 422)
    assert_still_opens(client, address)


@given(evenings, st.sampled_from(SCREENS), st.data())
def test_no_form_gets_a_500(app, evening, screen, data):
    visitor, address = Visitor(app), new_address()
    visitor.client.post(f"{address}/changes", json=batch(*evening[1]))
    page = visitor.get(address + screen)
    forms = page.select("form[method=post]") or (page := visitor.get("/new")).select("form")
    form = data.draw(st.sampled_from(forms))
    form["id"] = "chosen"
    fields = page.fields("#chosen")
    names = st.sampled_from(
        [*sorted(fields.keys() - {"csrf_token"}), "caller", "hand-11", "seat-0"]
    )
    fields |= data.draw(st.dictionaries(names, texts, max_size=3))
    if data.draw(st.booleans()):
        change = batch(data.draw(st.sampled_from(evening[0])))["changes"][0] | {"id": "offered-1"}
        fields["change"] = json.dumps(damaged(data, change) if data.draw(st.booleans()) else change)
        fields["form"] = data.draw(st.sampled_from(["ready", "round", "join", "rename", "seat"]))
    assert visitor.client.post(form.get("action", page.path), data=fields).status_code < 500
    assert_still_opens(visitor.client, address)


@given(evenings, st.data())
def test_no_file_gets_a_500(app, evening, data):
    written = json.dumps(damaged(data, game_file(replay(evening[1]).game))).encode()
    cut = data.draw(st.none() | st.integers(0, len(written)))
    written = written if cut is None else written[:cut] + data.draw(st.binary())
    assert Visitor(app).upload(written).status in (200, 422)


def test_the_policy_allows_no_inline_script_and_no_other_host(visitor):
    policy = visitor.client.get("/").headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'self';")
    assert "unsafe" not in policy


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_cookies_last_and_are_secure_only_over_https(visitor, scheme):
    response = visitor.client.get(f"{scheme}://localhost/new?lang=fr")
    cookies = {line.split("=")[0]: line for line in response.headers.getlist("Set-Cookie")}
    assert cookies.keys() == {"device", "lang", "session"}
    for name, line in cookies.items():
        assert "SameSite=Lax" in line
        assert "Expires=" in line
        assert ("; Secure" in line, "HttpOnly" in line) == (scheme == "https", name != "lang")


def test_there_is_no_default_secret(make_app, tmp_path):
    assert make_app().secret_key == make_app().secret_key
    assert make_app().secret_key != make_app(data_dir=str(tmp_path / "other")).secret_key


def test_a_fault_gets_a_friendly_page_that_keeps_the_entry_and_logs_no_link(make_app, caplog):
    app = make_app()
    visitor = Visitor(app)
    game = visitor.start()
    app.view_functions["game.play"] = lambda **_: 1 / 0
    page = visitor.play(game, 0, 3, 12, 9)
    assert (page.status, page.fields("Send it again")["hand-1"]) == (500, "12")
    assert "ZeroDivisionError" in caplog.text
    assert game.path[6:] not in caplog.text


def test_no_address_that_holds_a_key_is_indexed_cached_or_logged(make_app, caplog):
    app = make_app()
    visitor = Visitor(app)
    game = visitor.start().path
    key, watch_key = game[6:], watch_key_of(game[6:])
    paths = [game, f"/table/{key}", f"/watch/{watch_key}", f"/follow/{watch_key}"]
    for path in [*paths, f"/table/{key}.", f"/table/{'x' * 22}", f"/new?after={game}"]:
        headers = visitor.client.get(path).headers
        assert headers["X-Robots-Tag"] == "noindex"
        assert headers["Cache-Control"] in ("no-store", "private, no-cache")
    assert "X-Robots-Tag" not in visitor.client.get("/fr/rules").headers

    app.view_functions = dict.fromkeys(app.view_functions, lambda **_: 1 / 0)
    assert [visitor.client.get(path).status_code for path in paths] == [500] * 4
    assert caplog.text.count("Exception on") == 4
    assert key not in caplog.text
    assert watch_key not in caplog.text


def test_another_releases_files_are_never_served(visitor):
    address = visitor.get("/").select("script")[0]["src"]
    assert "immutable" in visitor.client.get(address).headers["Cache-Control"]
    assert visitor.client.get("/static/0123456789/js/pages/home.js").status_code == 404
