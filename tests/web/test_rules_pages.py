import random
import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from bs4 import BeautifulSoup
from flask import get_template_attribute
from msgspec.structs import asdict

from scorer.core.scoring.game import Round
from scorer.core.scoring.rules import ALLOWED, PRESETS, STANDARD, Rules, has_limit
from scorer.core.scoring.scoreboard import score
from scorer.web.languages import CODES
from tests.support.games import game_on, new_address, random_rules
from tests.support.twin import on_phone
from tests.support.visitor import Visitor

QUERY = {"from": "the-game"}
HREFS = {code: f"/{code}/rules" for code in CODES}
ADDRESS = "/game/" + "k" * 22
RULE_SETS = [
    *PRESETS.values(),
    *(Rules(call_at=most) for most in ALLOWED["call_at"]),
    *(random_rules(random.Random(seed)) for seed in range(80)),
]


def drawn(app, code, *arguments):
    with app.test_request_context(f"/?lang={code}"):
        return str(get_template_attribute("shared/rules/page.html", "rules_page")(*arguments))


@pytest.fixture(scope="module")
def tables(app):
    return [
        (each, BeautifulSoup(drawn(app, "en", each, HREFS, QUERY, ADDRESS), "lxml"))
        for each in RULE_SETS
    ]


def words(element):
    return " ".join(element.text.split())


def numbers(text):
    return [int(each) for each in re.findall(r"\d+", text)]


def value(rules, cards):
    """From the names that the drawn cards are read out by."""
    courts = (11, 12, 13) if rules.courts == "ranked" else (10, 10, 10)
    named = {"joker": 0, "ace": 1, **dict(zip(("jack", "queen", "king"), courts, strict=True))}
    ranks = [card["aria-label"].split()[0] for card in cards]
    return sum(int(named.get(rank, rank)) for rank in ranks)


def query(link):
    return dict(parse_qsl(urlsplit(link["href"]).query))


def started(visitor, link, **typed):
    game = visitor.submit(visitor.get(link["href"]), "#new", typed)
    return visitor.export(game.path)


def test_rules_lead_to_the_readers_language(app):
    assert Visitor(app, "fr-CA,en;q=0.8").get("/rules").path == "/fr/rules"
    assert "7 points or less" in Visitor(app, "de").get("/rules?from=new&call_at=7").text("#short")


@pytest.mark.parametrize("code", CODES)
def test_a_rules_page_names_its_language_and_every_link_leads_somewhere(visitor, code):
    page = visitor.get(f"/{code}/rules")
    assert page.soup.html["lang"] == code
    assert [link["hreflang"] for link in page.select("link[hreflang]")] == [*CODES, "x-default"]
    assert all(page.select(link["href"]) for link in page.select("a[href^='#']"))
    assert not page.select("link[href*=compiled_templates]")


def test_a_link_gives_exactly_the_game_that_it_names_whatever_was_played_last(visitor):
    visitor.start(call_at=9, penalty=10, reduction="minus_50")
    links = visitor.get("/en/rules").select("#variants a")
    assert len(links) > len(PRESETS)
    for link in links:
        named = query(link)
        del named["lang"]
        rules = PRESETS[named.pop("preset")] if "preset" in named else STANDARD
        stored = started(visitor, link, **{"players-0": "Léa", "players-1": "Tom"})["rules"]
        assert {key: str(value) for key, value in stored.items()} == {
            key: str(value) for key, value in asdict(rules).items()
        } | named


def test_they_open_with_the_aim_then_give_the_rules_in_the_order_that_they_are_needed(visitor):
    page = visitor.get("/en/rules")
    assert page.select("main section")[0]["id"] == "aim"
    assert [words(each) for each in page.select("#short :is(h3, .button)")] == [
        *("Deal", "What cards are worth", "On your turn, discard", "Then draw one card"),
        *("Yaniv", "Assaf", "The end", "Start a game"),
    ]
    assert "4 + 30 = 34" in page.text("#calling")


def test_help_with_the_app_has_a_page_of_its_own(visitor):
    assert not re.search("sheet|menu|standings", visitor.get("/en/rules").text("main"))
    more = visitor.get(f"{visitor.start().path}/more")
    for page in (visitor.get("/"), more):
        [link] = page.select("a[href$='/help']")
        assert "What is a table?" in visitor.get(link["href"]).text("main")


def test_french_cards_have_french_letters_and_spoken_names(visitor):
    cards = {card["aria-label"]: card.text for card in visitor.get("/fr/rules").select(".card")}
    assert (cards["valet"], cards["dame de carreau"], cards["roi de pique"]) == tuple("VDR")


def test_opened_from_a_game_they_start_with_its_card_and_lead_back(visitor):
    game = visitor.start(call_at=7)
    page = visitor.get(f"/en/rules?game={game.path}")
    assert page.select("main section")[0]["id"] == "table"
    assert page.text("#table li:has(mark) b") == "7 points or less"
    assert page.select(".back")[0]["href"] == game.path


def test_a_game_that_cannot_be_found_is_not_given_the_usual_rules(visitor):
    page = visitor.get(f"/en/rules?game={new_address()}")
    assert (page.status, page.select("#table")) == (404, [])


def test_the_way_back_leads_nowhere_else(visitor):
    assert not visitor.get("/en/rules?game=//elsewhere.test").select(".back")


def test_from_the_form_they_are_the_variant_being_chosen_and_lead_back_with_every_field(visitor):
    fields = "preset=to_200&players-0=L%C3%A9a+%26+co&players-1=Tom&total-1=12&_anchor=x&code=y"
    page = visitor.get(f"/en/rules?from=new&{fields}&lang=en")
    assert "7 points or less" in page.text("#short")
    back = page.select(".bar [href^='/new'], #short .button")
    assert [query(link) for link in back] == [dict(parse_qsl(fields))] * 2
    assert "7 points ou moins" in visitor.get(page.select("a.language[lang=fr]")[0]["href"]).text(
        "#short"
    )


def test_a_variant_chosen_on_the_way_keeps_the_rest_of_the_form(visitor):
    page = visitor.get("/en/rules?from=new&limit_other=150&players-0=Léa&players-1=Tom&total-1=12")
    game = started(visitor, page.select("#variants [href*='call_at=7']")[0])
    assert (game["rules"]["limit"], game["rules"]["call_at"]) == (150, 7)
    assert game["result"]["totals"] == {"Léa": 0, "Tom": 12}
    game = started(visitor, page.select("#variants [href*='preset=quick']")[0])
    assert (game["rules"], game["players"]) == (asdict(PRESETS["quick"]), ["Léa", "Tom"])


def test_a_rule_that_the_form_would_refuse_is_read_as_the_usual_one(visitor):
    assert "5 points or less" in visitor.get("/en/rules?from=new&call_at=99&drawn={").text("#short")


def test_every_round_that_is_drawn_scores_as_in_a_game_and_shows_what_it_says(tables):
    for rules, page in tables:
        kinds = []
        for figure in page.select(".showdown"):
            players = figure.select("li")
            hands = [value(rules, each.select(".card")) for each in players]
            line = score(
                game_on([0] * len(hands), Round(0, dict(enumerate(hands))), **asdict(rules))
            ).lines[-1]
            assert [numbers(each.span.text)[0] for each in players] == hands
            assert [numbers(each.b.text)[-1] for each in players] == [s.points for s in line.scores]
            assert hands[0] <= rules.call_at
            assert ("Assaf" in figure.figcaption.text) == (line.outcome.kind == "assaf")
            cards = [card["aria-label"] for card in figure.select(".card")]
            assert len(set(cards)) == len(cards)
            kinds.append(line.outcome.kind)
        # With no jokers, nothing is lower than a call of 1.
        lower = [] if (rules.jokers, rules.call_at) == ("no", 1) else ["assaf"]
        assert kinds == ["yaniv", *lower, "yaniv" if rules.tie == "safe" else "assaf"]
        assert rules.jokers == "yes" or not page.select(".card[aria-label=joker]")


def test_the_turn_that_is_drawn_adds_up_and_is_not_yet_a_call(tables):
    for rules, page in tables:
        before, after = (fan.select(".card") for fan in page.select(".fan"))
        *terms, total = numbers(page.select(".sum")[0].text)
        assert terms == [value(rules, [card]) for card in after]
        assert len(before) == rules.hand_size
        assert sum(terms) == total > rules.call_at


def test_a_reduction_is_shown_only_if_the_rules_have_one_and_scores_as_in_a_game(tables):
    def total_after(rules, before, points):
        game = game_on([0, before], Round(0, {0: 0, 1: points}), **asdict(rules))
        return score(game).standings[1]

    for rules, page in tables:
        reachable = [mark for mark in (50, 100) if not has_limit(rules) or mark <= rules.limit]
        lands = any(total_after(rules, mark - 9, 9).total < mark for mark in reachable)
        assert bool(page.select("#halving")) == lands == ("total lands exactly" in page.text)
        for example in page.select("#halving"):
            before, points, mark, total = numbers(example.text)[:4]
            standing = total_after(rules, before, points)
            assert (before + points, standing.total, standing.status) == (mark, total, "in")


def test_no_sentence_says_what_this_table_does_not_do(tables):
    for rules, page in tables:
        limited, text = has_limit(rules), words(page.main)
        for phrases, holds in {
            "a tie is safe|your Yaniv still wins": rules.tie == "safe",
            "same points as you|tie is an Assaf": rules.tie == "assaf",
            "your hand plus": rules.penalty_kind == "plus_hand",
            "lowest hand gets 0|share the lowest": rules.assaf_zero == "lowest",
            "who catch you get 0": rules.assaf_zero == "all",
            "10 each": rules.courts == "ten",
            "winner starts": rules.starter == "winner",
            "last player left": rules.ending == "last_standing",
            "You are out|who are out|the limit": limited,
            "reaches": limited and rules.out_when == "reach",
            "cut in half": rules.reduction == "halve" and bool(page.select("#halving")),
            "joker": rules.jokers == "yes",
            "throw it on the pile": rules.slapdown == "yes",
            "keep the card that you draw": rules.slapdown == "no",
        }.items():
            assert bool(re.search(phrases, text.replace("no jokers", ""))) == holds, phrases
        for before, number in {
            "With|down to|more than": rules.call_at,
            r"hand plus|You get(?= \d+ penalty)": rules.penalty,
            "reaches|goes above": rules.limit,
            "total after": rules.round_count,
            "Deal": rules.hand_size,
        }.items():
            assert set(re.findall(rf"(?:{before}) (\d+)", text)) <= {str(number)}, before


def test_the_usual_numbers_are_nowhere_on_the_page_of_a_table_that_has_none_of_them(app):
    rules = Rules(limit=200, call_at=7, penalty=27, hand_size=7)
    for code in CODES:
        page = BeautifulSoup(drawn(app, code, rules, HREFS, QUERY, ADDRESS), "lxml")
        for card in page.select(".card"):
            card.decompose()
        assert not {5, 30, 50, 100} & set(numbers(page.get_text(" ")))


@pytest.mark.parametrize("code", CODES)
def test_the_phone_draws_the_same_page(app, code):
    fields = {"from": "new", "limit": "200", "players-0": "<Léa & 'Al'>/+", "a b": ""}
    cases = [(each, HREFS, QUERY, ADDRESS) for each in RULE_SETS[:40]]
    cases += [(each, HREFS, fields, "") for each in RULE_SETS[-5:]]
    found = on_phone("String(draw.rules_page(...each))", cases, code, bundle="rules")
    for case, markup in zip(cases, found, strict=True):
        assert markup.split("<") == drawn(app, code, *case).split("<")
