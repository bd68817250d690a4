import json

import pytest

from scorer.core.changes import Add, Amend, Undo
from scorer.core.formats import as_format_1, game_format, log_format
from scorer.core.game import Adjust, Join, Round
from scorer.core.history import replay
from scorer.core.rules import Rules
from scorer.files.decoding import decode
from scorer.files.game_file import game_file
from tests.support.games import DATA, created, creation

START = created()


@pytest.mark.parametrize(
    "change",
    [
        Amend(Rules(), Rules(courts="ranked"), id="new-thing"),
        Amend(Rules(), Rules(tie="safe"), id="new-thing"),
        Amend(Rules(), Rules(ending="open"), id="new-thing"),
        Add("", Round(0, {0: 1, 1: 71}), id="new-thing"),
        Add("", Join(1), id="new-thing"),
        Add("", Adjust(1, 5), id="new-thing"),
    ],
)
def test_something_new_changes_the_file_while_it_stands_and_the_log_for_good(change):
    undone = [START, change, Undo(change.id, id="undoing")]
    assert game_file(replay(undone[:2]).game)["version"] == 2
    assert (game_format(replay(undone).game), log_format(undone)) == (1, 2)


def test_a_game_that_uses_nothing_new_is_written_as_release_1_0_wrote_it():
    written = json.loads((DATA / "releases/1.0/game.json").read_text(encoding="utf-8"))
    create = creation(written)
    assert game_file(replay([create]).game) == written
    log = [create, Amend(create.value.rules, Rules(), id="amending")]
    first, second = as_format_1(log)
    assert log_format(log) == 1
    assert first["value"]["rules"] == second["was"] == written["rules"]
    assert second["value"].keys() == written["rules"].keys()


def test_one_stray_byte_costs_one_character():
    assert decode('["Léa", "Zoé", "?"]'.encode().replace(b"?", b"\xe9")) == ["Léa", "Zoé", "\ufffd"]
