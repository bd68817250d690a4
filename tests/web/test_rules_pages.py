import re

import pytest
from msgspec.structs import replace

from scorer.core.game import Round
from scorer.core.rules import ALLOWED, STANDARD, Rules, add_points, is_out
from scorer.core.scoreboard import score
from scorer.web.languages import CODES
from tests.support.games import game_on
from tests.support.visitor import Visitor


def test_rules_lead_to_the_readers_language(app):
    assert Visitor(app, "fr-CA,en;q=0.8").get("/rules").path == "/fr/rules"
    assert Visitor(app, "de").get("/rules").path == "/en/rules"


@pytest.mark.parametrize("code", CODES)
def test_a_rules_page_names_its_language_and_every_link_leads_somewhere(visitor, code):
    page = visitor.get(f"/{code}/rules")
    assert page.soup.html["lang"] == code
    assert [link["hreflang"] for link in page.select("link[hreflang]")] == [*CODES, "x-default"]
    assert all(page.select(link["href"]) for link in page.select("a[href^='#']"))
    for link in page.select("#variants a"):
        key, value = re.match(r"/new\?(\w+)=(\w+)", link["href"]).groups()
        assert visitor.get(link["href"]).fields("#new")[key] == value


def test_french_cards_have_french_letters_and_spoken_names(visitor):
    cards = {card["aria-label"]: card.text for card in visitor.get("/fr/rules").select(".card")}
    assert (cards["valet de pique"], cards["dame de cœur"], cards["roi de trèfle"]) == tuple("VDR")


def test_the_examples_show_the_scorers_results(visitor):
    scores = [
        " ".join(each.text.split()) for each in visitor.get("/en/rules").select(".showdown b")
    ]
    assert scores[:6] == [
        "0 points",
        "9 points",
        "20 points",
        "4 + 30 = 34",
        "0 points",
        "23 points",
    ]
    assert scores[-1] == "88 + 12 → 50"


def test_opened_from_a_game_they_start_with_its_rules_and_lead_back(visitor):
    game = visitor.start(call_at=7)
    page = visitor.get(f"/en/rules?game={game.path}")
    assert page.text("#table li:has(mark)").startswith("You may call Yaniv with 7 or less.")
    assert len(page.select("mark")) == 1
    assert page.select(".back")[0]["href"] == game.path


def test_the_way_back_leads_nowhere_else(visitor):
    assert not visitor.get("/en/rules?game=//elsewhere.test").select(".back")


def true_sentences(rules):
    """Worked out from what the scorer does, not from what the rules are called."""

    def played(totals, *hands):
        return score(
            game_on(totals, *(Round(0, dict(enumerate(each))) for each in hands), **values)
        )

    values = {key: getattr(rules, key) for key in ALLOWED}
    caught, lowest, other = played([0, 0, 0], [3, 1, 2]).lines[-1].outcome.points.values()
    yield f"dealt {rules.hand_size} cards"
    yield f"with {rules.call_at} or less"
    yield f"takes {caught}, whatever" if caught == rules.penalty else f"hand plus {caught - 3}."
    yield "still score" if lowest else "only the lowest scores 0" if other else "Everyone who"
    marks = [total for total in range(1, 1101) if add_points(rules, 0, total) != total]
    if not marks:
        yield "Totals never go down"
    else:
        effect = "is halved" if add_points(rules, 0, marks[0]) * 2 == marks[0] else "drops by 50"
        if rules.reduction == "minus_50":  # On 100, the two do the same.
            effect = "drops by 50"
        top = "" if marks[-1] == 1100 else f" up to {rules.limit}"
        where = f"a multiple of {marks[0]}{top}"
        if len(marks) == 1 or rules.reduction_at == "50_and_100":
            where = " or ".join(map(str, marks))
        yield f"exactly on {where} and your total {effect}"
    if not is_out(rules, 5000):
        rounds = played([0, 0], *[[0, 1]] * 101).rounds
        yield f"Nobody goes out. The lowest total after {rounds} round"
    else:
        yield f"{'reaches' if is_out(rules, rules.limit) else 'goes above'} {rules.limit}."
        stops = played([0, 0, rules.limit + 1], [0, 1, 1]).over
        yield "stops as soon as someone is out" if stops else "The last player left wins"
    starter = score(game_on([0, 0], Round(0, {0: 0, 1: 1}), starter=rules.starter)).starter
    yield "The winner of a round starts" if starter == 0 else "moves one seat on"


@pytest.mark.parametrize("key", ALLOWED)
def test_the_tables_sentences_are_true_for_every_value_of_every_rule(app, key):
    reducing = [
        Rules(limit=230, reduction="halve", reduction_at="every_50"),
        Rules(ending="rounds", reduction="minus_50", reduction_at="every_100"),
    ]
    with app.test_request_context():
        draw = app.jinja_env.get_template("shared/house_rules.html").module.table_rules
        for value in ALLOWED[key]:
            for base in [STANDARD, Rules(reduction="halve"), *reducing]:
                rules = replace(base, **{key: value})
                text = draw(rules)
                assert [each for each in true_sentences(rules) if each not in text] == [], rules
                assert rules != STANDARD or "<mark>" not in text
            changed = draw(replace(STANDARD, **{key: value}))
            assert changed == draw(STANDARD) or changed.count("<mark>") == 1
