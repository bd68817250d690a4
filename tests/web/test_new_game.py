import pytest

from scorer.core.rules import ALLOWED
from tests.support.games import NAMES
from tests.support.visitor import Visitor


def test_names_and_start_are_enough_and_blank_rows_are_ignored(visitor):
    game = visitor.start([" Léa ", "", "  ", "Tom"])
    assert game.totals == {"Léa": 0, "Tom": 0}
    assert game.text(".strip span:first-child").startswith("Out at 100 · call at 5")


@pytest.mark.parametrize("end", [0, -1])
def test_every_house_rule_is_stored(visitor, end):
    rules = {key: values[end] for key, values in ALLOWED.items()}
    assert visitor.export(visitor.start(**rules).path)["rules"] == rules


def test_a_script_may_send_only_the_token_and_the_names(visitor):
    token = visitor.get("/new").fields("#new")["csrf_token"]
    game = visitor.post("/new", {"csrf_token": token, "players-0": "A", "players-1": "B"})
    game = visitor.post(game.path, {"csrf_token": token, "caller": 0, "hand-0": 1, "hand-1": 9})
    assert game.totals == {"A": 0, "B": 9}


def test_a_custom_number_wins_over_the_usual_choice(visitor):
    assert visitor.export(visitor.start(limit_other=" 150").path)["rules"]["limit"] == 150


def test_the_form_has_a_choice_for_every_value_of_every_rule(visitor):
    form = visitor.get("/new")
    for key, values in ALLOWED.items():
        fields = form.select(f"[name={key}]")
        assert fields
        if not isinstance(values, range):
            assert {field["value"] for field in fields} == set(map(str, values))


def test_names_in_any_script_or_holding_markup_stay_text(visitor):
    game = visitor.start(NAMES)
    assert [name.text for name in game.select(".name")] == list(game.totals) == NAMES


@pytest.mark.parametrize(
    ("names", "rules", "message"),
    [
        (["Léa"], {}, "at least two players"),
        (["Léa", "LE\u0301A"], {}, "Two players are called LÉA"),
        (["Léa", "x" * 31], {}, "30 characters at most"),
        (["Léa", "Tom"], {"limit_other": "19"}, "“Out at” takes a whole number from 20 to 1000"),
        (["Léa", "Tom"], {"penalty": "2.5"}, "“Assaf penalty” takes a whole number"),
    ],
)
def test_a_refused_form_names_the_cause_and_keeps_what_was_typed(visitor, names, rules, message):
    page = visitor.start(names, reduction="halve", **rules)
    assert page.status == 422
    assert message in page.text(".problems")
    typed = {f"players-{seat}": name for seat, name in enumerate(names)} | rules
    assert page.fields("#new").items() >= (typed | {"reduction": "halve"}).items()
    assert not visitor.get("/").select(".games")


def test_eleven_players_are_refused(visitor):
    assert "10 players at most" in visitor.start("abcdefghijk").text(".problems")


def test_a_double_tap_starts_one_game(visitor):
    form, names = visitor.get("/new"), {"players-0": "Léa", "players-1": "Tom"}
    assert visitor.submit(form, "#new", names).path == visitor.submit(form, "#new", names).path


def test_the_same_table_gets_a_new_link_each_time(visitor):
    assert visitor.start().path != visitor.start().path


def test_the_form_offers_recent_names_and_the_last_rules(visitor):
    visitor.start(["Léa", "Tom"], limit=200)
    form = visitor.get("/new")
    assert [button["data-name"] for button in form.select("[data-name]")] == ["Léa", "Tom"]
    assert form.fields("#new")["limit"] == "200"


def test_new_games_are_limited_per_address_and_an_import_counts(make_app):
    app = make_app(new_games_per_minute=2)
    visitor, neighbour = Visitor(app, "fr"), Visitor(app)
    visitor.upload(visitor.export(visitor.start().path))
    refused = visitor.start(["Ana", "Noé"])
    assert (refused.status, refused.text("h1")) == (429, "Trop de nouvelles parties")
    assert refused.fields("Renvoyer")["players-0"] == "Ana"
    neighbour.client.environ_base["REMOTE_ADDR"] = "127.0.0.2"
    assert neighbour.start().status == 200
