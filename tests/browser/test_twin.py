"""Holds `static/js/core` to `scorer/core`, and the phone's drawing to the server's."""

import html
import json
import random
from pathlib import Path

import msgspec
import pytest
from flask import get_template_attribute

from scorer.core.consequences import consequences
from scorer.core.history import replay
from scorer.core.problems import RefusedError
from scorer.core.referee import admit
from scorer.core.rules import ALLOWED, STANDARD
from scorer.core.scoreboard import score
from scorer.core.view import Form, view
from scorer.files.game_file import game_file
from scorer.web.frontend.assets import release
from scorer.web.languages import CODES
from tests.support.games import CASES, creation, random_evening
from tests.support.typing_cases import NUMBERS, SAME_NAMES

JAVASCRIPT = "text/javascript"
JS = f"/static/{release()}/js"
TWIN = (
    (Path(__file__).parents[1] / "support" / "twin.js").read_text().replace("../../static/js", JS)
)


@pytest.fixture
def twin(phone):
    """Maps a JavaScript expression of `each` over some items."""
    phone.page.route("**/twin.js", lambda route: route.fulfill(body=TWIN, content_type=JAVASCRIPT))

    def run(expression, items, code="en"):
        phone.open(f"/?lang={code}")
        script = f"""async (items) => {{
          const twin = await import("/twin.js");
          const draw = await import("{JS}/drawings/game.{code}.js");
          return JSON.stringify(JSON.parse(items).map((each) => {expression}));
        }}"""
        return json.loads(phone.page.evaluate(script, msgspec.json.encode(items).decode()))

    return run


def plain(value):
    return json.loads(msgspec.json.encode(value))


def evening(offered):
    log, refusals = [], []
    for change in offered:
        try:
            log = admit(log, change)
        except RefusedError as error:
            refusals.append([error.problems, getattr(error, "conflict", None)])
    game, effects = replay(log).game, []
    board = score(game)
    if log[-1].kind in ("correct", "amend"):
        effects = consequences(score(replay(log[:-1]).game), board)
    found = {"log": log, "refusals": refusals, "board": board, "effects": effects}
    return plain(found | {"file": game_file(game)})


def settled(refusals):
    """JavaScript leaves out what Python sets to nothing."""
    return [
        (problems, {key: value for key, value in (conflict or {}).items() if value})
        for problems, conflict in refusals
    ]


def test_the_twin_passes_the_worked_games(twin):
    results = twin("twin.evening([each]).file.result", [creation(case) for case in CASES])
    assert results == [case["result"] for case in CASES]


def test_the_twin_matches_python_on_thousands_of_random_games(twin):
    evenings = [random_evening(random.Random(seed))[0] for seed in range(2000)]
    for seed, found in enumerate(twin("twin.evening(each)", evenings)):
        expected = evening(evenings[seed])
        assert settled(found.pop("refusals")) == settled(expected.pop("refusals")), seed
        assert found == expected, seed


def test_the_twin_reads_typing_and_house_rules_alike(twin):
    assert twin("twin.readNumber(each, 0, 50)", list(NUMBERS)) == list(NUMBERS.values())
    clashes = twin("twin.nameProblems(twin.tidy(each[1]), [each[0]], '')[0].kind", SAME_NAMES)
    assert set(clashes) == {"same_name"}
    rules, standard = twin("twin[each]", ["RULES", "STANDARD"])
    assert standard == plain(STANDARD)
    for key, rule in rules.items():
        values = range(rule["least"], rule["most"] + 1) if "least" in rule else rule
        assert set(values) == set(ALLOWED[key])


@pytest.mark.parametrize("code", CODES)
def test_the_phone_draws_what_the_server_draws(app, twin, code):
    screens = []
    for seed in range(60):
        log = random_evening(random.Random(seed), 30)[1]
        screens += [(log, "/watch/x", screen, "") for screen in ("play", "sheet", "more")]
        for screen in ("play", "sheet", "more", "players", "house_rules", "entry"):
            screens.append((log, "/game/x", screen, log[-1].id))
    with app.test_request_context(f"/?lang={code}"):
        for found, (log, address, screen, entry) in zip(
            twin("twin.drawing(draw, each)", screens, code), screens, strict=True
        ):
            draw = get_template_attribute(f"shared/screens/{screen}.html", f"{screen}_screen")
            expected = draw(view(replay(log), address, Form("", "")), *[entry][: screen == "entry"])
            assert html.unescape(found).split() == html.unescape(str(expected)).split()
