import pytest

from scorer.web.frontend.assets import release


@pytest.mark.parametrize("watching", [False, True])
def test_an_unchanged_poll_is_a_304_that_names_the_release_and_reads_no_log(
    app, visitor, monkeypatch, watching
):
    game = visitor.start()
    address = visitor.watch_address(game.path) if watching else game.path
    seen = {"If-None-Match": visitor.client.get(f"{address}/changes").headers["ETag"]}
    with monkeypatch.context() as patched:
        patched.setattr(app.extensions["yaniv"].games, "find", None)
        unchanged = visitor.client.get(f"{address}/changes", headers=seen)
    assert (unchanged.status_code, unchanged.headers["X-Yaniv-Release"]) == (304, release())
    assert "Set-Cookie" not in unchanged.headers
    visitor.play(game, 0, 3, 12, 9)
    assert len(visitor.client.get(f"{address}/changes", headers=seen).json["log"]) == 2
