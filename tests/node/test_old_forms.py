"""Older releases had no rule for jokers, and stored a paper game's date as noon in UTC."""

import random

import pytest
from msgspec.structs import replace

from scorer.core.days import noon
from scorer.core.log.changes import Setup
from scorer.core.scoring.rules import PRESETS, completed, unusual
from scorer.core.tables.rematch import rematch_key
from scorer.files.upgrade import read_change
from tests.support.games import file, new_address, random_rules
from tests.support.twin import on_phone, plain

DHUMBAL = PRESETS["dhumbal"]
OLD = {key: value for key, value in plain(DHUMBAL).items() if key not in ("jokers", "slapdown")}
NEAR = [replace(DHUMBAL, jokers="yes"), replace(DHUMBAL, slapdown="yes"), DHUMBAL]
TOTALS = [{"kind": "adjust", "player": 1, "points": 40}, {"kind": "stop"}]
ROUND = {"kind": "round", "caller": 0, "hands": {"0": 1, "1": 9}}
NOON = noon("2025-12-31")


def create(rules, started=0, entries=(), change_id="the-game"):
    setup = {"rules": rules, "players": ["Léa", "Tom"], "started": started, "entries": [*entries]}
    return {"kind": "create", "id": change_id, "value": setup}


def on_both_sides(changes):
    """As the server reads them, having checked that the phone translates them alike."""
    on_server = list(map(read_change, changes))
    assert list(map(read_change, on_phone("twin.translated(each)", changes))) == on_server
    return on_server


def test_only_the_exact_old_dhumbal_has_no_jokers():
    stored = [OLD, {"courts": "ranked", "penalty": 20}, OLD | {"limit": 200}, {}, plain(NEAR[0])]
    found = [each.value.rules.jokers for each in on_both_sides(list(map(create, stored)))]
    assert found == ["no", "no", "yes", "yes", "yes"]
    assert on_phone("twin.translated(each).value.rules.jokers", list(map(create, stored))) == found


def test_rules_are_translated_wherever_a_change_holds_them():
    sheet = {"rules": OLD, "names": {"0": "Léa"}, "seats": [0], "keep": 0, "entries": []}
    amend, settle = on_both_sides(
        [
            {"kind": "amend", "id": "unsent-1", "was": OLD, "value": OLD},
            {"kind": "settle", "id": "unsent-2", "target": "", "value": sheet},
        ]
    )
    assert amend.was == amend.value == settle.value.rules == DHUMBAL


def test_only_an_old_paper_game_at_noon_has_a_typed_date():
    stored = [
        create(OLD, NOON, TOTALS),
        create(OLD, NOON + 1, TOTALS),
        create(OLD, NOON, [ROUND, *TOTALS]),
        create(OLD, NOON),
        create(plain(DHUMBAL), NOON, TOTALS),
    ]
    found = [each.value.day or None for each in on_both_sides(stored)]
    assert found == ["2025-12-31", None, None, None, None]
    assert on_phone("twin.translated(each).value.day ?? null", stored) == found


def test_the_unusual_rules_give_back_all_of_them():
    sets = NEAR + [random_rules(random.Random(seed)) for seed in range(200)]
    assert [completed(unusual(each)) for each in sets] == sets
    found = on_phone("[twin.unusual(each), twin.completed(twin.unusual(each))]", sets)
    assert found == plain([(unusual(each), each) for each in sets])


def test_a_rematch_of_dhumbal_has_the_key_that_release_1_2_gave_it():
    setups = [Setup(rules, ["Léa", "Tom"], 0) for rules in NEAR]
    keys = [rematch_key("a" * 22, setup) for setup in setups]
    assert keys[-1] == "TQL11G1CCJyHhJnbu-KUBg"
    assert len(set(keys)) == len(keys)
    assert on_phone("twin.rematchKey('a'.repeat(22), each)", setups) == keys


def test_unsent_changes_with_old_rules_agree_with_new_ones(visitor):
    offered = [
        create(plain(DHUMBAL)),
        create(OLD, change_id="unsent-1"),
        {"kind": "amend", "id": "unsent-2", "was": OLD, "value": OLD | {"limit": 200}},
    ]
    answer = visitor.client.post(f"{new_address()}/changes", json={"changes": offered}).json
    assert (len(answer["log"]), answer["problems"]) == (3, [])


def test_a_file_implies_no_jokers_only_before_version_4(visitor):
    for version, jokers in ((3, "no"), (4, "yes")):
        game = visitor.upload(file(rules=OLD, version=version))
        assert visitor.export(game.path)["rules"]["jokers"] == jokers


@pytest.mark.parametrize("sent_as", ["file", "changes"])
def test_an_old_paper_game_keeps_its_date_in_any_time_zone(visitor, sent_as):
    if sent_as == "file":
        entries = [{"adjust": "Tom", "points": 40}, {"stop": True}]
        game = visitor.upload(file(entries, version=3, started="2025-12-31T12:00:00Z")).path
    else:
        game = new_address()
        visitor.client.post(f"{game}/changes", json={"changes": [create(OLD, NOON, TOTALS)]})
    visitor.client.post(f"{game}/zone", json={"zone": "Pacific/Auckland"})
    saved = visitor.export(game)
    assert (saved["day"], saved["zone"]) == ("2025-12-31", "Pacific/Auckland")
