"""Translates what older releases stored. No other module on the server knows their forms.

The migrations pass the database through it once. Files and phones' outboxes pass through it as
they arrive. `static/js/offline/upgrade.js` does the same for a phone's storage.
"""

from collections.abc import Container
from typing import Any

import msgspec
from msgspec.structs import replace

from scorer.core.days import day_at, noon
from scorer.core.log.changes import Amend, Change, Create, Settle, Setup
from scorer.core.scoring.game import Round, Stop
from scorer.core.scoring.rules import PRESETS, Rules
from scorer.files.decoding import Members

# Before 1.2, a deleted table left every browser's list. It is now hidden on this device's list,
# which all browsers share, so that their backups do not bring it back.
EVERY_DEVICE = "*"


def id_from_time(started: int) -> str:
    """Before 1.2, deleting a game erased its id. Its row is known by this one instead."""
    return f"started {started}"


def read_change(written: Any) -> Change:
    """A change, from its decoded JSON. Raises `msgspec.ValidationError`."""
    change: Change = msgspec.convert(written, Change, str_keys=True)
    match change:
        case Create():
            return replace(change, value=_setup(change.value, written["value"]["rules"]))
        case Amend():
            was, value = _rules(change.was, written["was"]), _rules(change.value, written["value"])
            return replace(change, was=was, value=value)
        case Settle():
            rules = _rules(change.value.rules, written["value"]["rules"])
            return replace(change, value=replace(change.value, rules=rules))
    return change


def known_keys(file: Members, version: int) -> Members:
    """Before version 4, a game file could use these keys for anything."""
    free = ("zone", "day", "day_typed") if version < 4 else ()
    return {key: raw for key, raw in file.items() if key not in free}


def saved_setup(setup: Setup, version: int, written_rules: Container[str]) -> Setup:
    """The game in a file of this version."""
    return _setup(setup, written_rules) if version < 4 else setup


def _setup(setup: Setup, written_rules: Container[str]) -> Setup:
    """Before 1.3, the date typed for a paper game was stored as noon in UTC."""
    if "jokers" in written_rules:  # Every later release writes that rule.
        return setup
    day, kinds = day_at(setup.started, ""), {type(entry) for entry in setup.entries}
    typed = setup.started == noon(day) and Stop in kinds and Round not in kinds
    rules = _rules(setup.rules, written_rules)
    return replace(setup, rules=rules, day=setup.day or day if typed else setup.day)


def _rules(rules: Rules, written: Container[str]) -> Rules:
    """Before 1.3 there was no rule for jokers. Every game had them, except Dhumbal."""
    without = replace(rules, jokers="no")
    return without if "jokers" not in written and without == PRESETS["dhumbal"] else rules
