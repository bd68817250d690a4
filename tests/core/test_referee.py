from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from scorer.core.changes import MAX_CHANGES, Add, Amend, Correct, Rename, Undo
from scorer.core.game import MAX_ENTRIES, Join, Round
from scorer.core.history import replay
from scorer.core.problems import RefusedError
from scorer.core.referee import ConflictError, admit
from scorer.core.rules import Rules
from tests.support.games import added, created, creation, random_evening

logs = st.randoms(use_true_random=True).map(lambda random: random_evening(random)[1])
START = created()
FIRST = added(START, 0, 3, 12)


def game_after(*changes):
    return replay(reduce(admit, changes, [])).game


def refusal(*changes):
    with pytest.raises(RefusedError) as caught:
        game_after(*changes)
    return caught.value


@given(logs)
def test_a_known_change_changes_nothing(log):
    assert reduce(admit, log, log) == log


@given(logs)
def test_a_log_sent_to_a_server_that_lost_it_gives_the_same_game(log):
    assert game_after(*log) == replay(log).game


@given(logs)
def test_undo_walks_back_through_every_state(log):
    standing = replay(log).standing
    for count in range(len(standing) - 1, 0, -1):
        log = admit(log, Undo(standing[count].id, id=f"undo-{count}"))
        assert replay(log).game == replay(standing[:count]).game


def test_the_same_round_from_two_phones_merges_and_either_can_build_on_it():
    twin = added(START, 0, 3, 12)
    second = added(twin, 1, 9, 2)
    assert list(game_after(START, FIRST, twin, second).entries) == [FIRST.id, second.id]


def test_two_versions_of_a_round_are_a_conflict_with_two_ways_out():
    mine = added(START, 0, 3, 21)
    error = refusal(START, FIRST, mine)
    assert isinstance(error, ConflictError)
    assert error.conflict.theirs == FIRST.value
    assert game_after(START, FIRST, error.conflict.instead).entries == {FIRST.id: mine.value}
    both = game_after(START, FIRST, error.conflict.afterwards)
    assert list(both.entries.values()) == [FIRST.value, mine.value]


def test_a_rename_never_conflicts_with_a_round():
    game = game_after(START, Rename(0, "Léa", "Lou", id="renaming"), FIRST)
    assert (game.names[0], list(game.entries)) == ("Lou", [FIRST.id])


def test_two_undos_of_one_round_take_only_that_round():
    second = added(FIRST, 1, 9, 2)
    undos = Undo(second.id, id="undo-one"), Undo(second.id, id="undo-two")
    assert list(game_after(START, FIRST, second, *undos).entries) == [FIRST.id]


def test_a_stale_undo_takes_nothing_that_was_entered_since():
    error = refusal(START, FIRST, added(FIRST, 1, 9, 2), Undo(FIRST.id, id="too-late"))
    assert isinstance(error, ConflictError)


def test_a_call_that_stood_still_stands_when_its_round_is_corrected_under_stricter_rules():
    stricter = Amend(Rules(), Rules(call_at=2), id="stricter")
    fixed = Correct(FIRST.id, FIRST.value, Round(0, {0: 3, 1: 21}), id="correction")
    assert game_after(START, FIRST, stricter, fixed).entries == {FIRST.id: fixed.value}
    higher = replace(fixed, value=Round(0, {0: 4, 1: 21}))
    assert refusal(START, FIRST, stricter, higher).problems[0].kind == "high_call"


@pytest.mark.parametrize(
    ("join", "kind"),
    [
        (Join(2, 100, "Sam"), "total"),
        (Join(2, 0, "LÉA"), "same_name"),
        (Join(2, 0, ""), "blank_name"),
        (Join(1, 0), "already_in"),
    ],
)
def test_a_join_is_checked(join, kind):
    assert refusal(START, Add("", join, id="latecomer")).problems[0].kind == kind


def test_a_full_game_refuses_more():
    entries = [{"caller": "Léa", "hands": {"Léa": 0, "Tom": 1}}] * (MAX_ENTRIES - 1)
    entries.append({"caller": "Tom", "hands": {"Léa": 1, "Tom": 0}})
    full = creation({"entries": entries, "rules": {"limit": 1000}})
    assert refusal(full, replace(FIRST, target="999")).problems[0].kind == "game_full"
    with pytest.raises(RefusedError) as caught:
        admit([START] * MAX_CHANGES, FIRST)
    assert caught.value.problems[0].kind == "too_many_changes"


def test_undoing_my_copy_of_a_round_leaves_the_other_phones():
    twin = added(START, 0, 3, 12)
    assert list(game_after(START, FIRST, twin, Undo(twin.id, id="my-undo")).entries) == [FIRST.id]
