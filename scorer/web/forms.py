"""Turns a posted form into a change. `static/js/ui/forms/reading.js` does the same on the phone.

A game's form says in `change` what it builds on, and in `form` which class reads its value.
A form that makes several changes has a list in each.
"""

import re
import secrets
import time
from itertools import islice
from typing import Any

import msgspec
from flask import request
from flask_wtf import FlaskForm
from flask_wtf.csrf import generate_csrf
from wtforms import BooleanField, Field, StringField

from scorer.core.input.choosing import chosen_rules, expand_preset, starting_totals
from scorer.core.input.paper import day_problems
from scorer.core.input.typed import (
    name_key,
    name_problems,
    read_number,
    read_points,
    tidy,
)
from scorer.core.log.changes import Change, Rename, Reseat, Sheet
from scorer.core.log.checks import MALFORMED
from scorer.core.log.totals import carried_totals, with_totals
from scorer.core.problems import Problem, RefusedError, refuse
from scorer.core.scoring.game import Adjust, Entry, Game, Join, Round, last_entry
from scorer.core.scoring.rules import MAX_TOTAL, Rules, highest_hand, highest_total
from scorer.core.scoring.scoreboard import score, still_in
from scorer.core.view import Form
from scorer.storage.keys import derived_key


class Numbered(Field):
    """A field per player: `hand-0`, `hand-1`, and so on."""

    data: dict[int, str]

    def process(self, formdata: Any, data: object = None, extra_filters: object = None) -> None:
        fields = {re.fullmatch(rf"{self.name}-([0-9]{{1,4}})", name) for name in formdata or ()}
        self.data = dict(sorted((int(found[1]), formdata[found[0]]) for found in fields if found))


class BaseForm(FlaskForm):  # type: ignore[misc]
    class Meta:
        csrf = False  # Checked for every form, before its view runs.


class RoundForm(BaseForm):
    caller = StringField()
    hand = Numbered()
    false_call = BooleanField(false_values=("", "0", "false", "off"))

    def value(self, game: Game, corrected: str | None) -> Round:
        old = game.entries.get(corrected or "")
        old_hands = old.hands if isinstance(old, Round) else {}
        caller = _player(self.caller.data)
        # In a correction, a hand left empty is taken out of the round.
        expected = [caller] if corrected else still_in(score(game))
        problems = [Problem("no_caller", "caller")] if caller is None else []
        hands = {}
        most = highest_hand(game.rules)
        for player, text in self.hand.data.items():
            hand = read_number(text, 0, max(most, old_hands.get(player, 0)))
            if isinstance(hand, int):
                hands[player] = hand
            elif hand != "blank" or player in expected:
                name = game.names.get(player, "")
                problems.append(Problem(f"hand_{hand}", f"hand-{player}", name, most=most))
        refuse(problems)
        # The box counts only if the call is too high, or is unchanged from an old false call.
        call = hands.get(caller or 0, 0)
        unchanged = isinstance(old, Round) and old.false_call and old_hands[old.caller] == call
        return Round(
            caller or 0, hands, self.false_call.data and (call > game.rules.call_at or unchanged)
        )


class JoinForm(BaseForm):
    name = StringField()
    total = Numbered()

    def value(self, game: Game, corrected: str | None) -> Join:
        player, text = _only(self.total)
        name, total = tidy(self.name.data or ""), read_number(text, 0, MAX_TOTAL)
        if player not in game.names:
            refuse(_newcomer_problems(game, name))
        if total == "blank" and player in game.names:
            return Join(player, None, name)
        if isinstance(total, str):
            who, most = game.names.get(player, name), highest_total(game.rules)
            raise RefusedError(Problem("total", f"total-{player}", who, most=most))
        return Join(player, total, name)


class AdjustForm(BaseForm):
    player = StringField()
    sign = StringField()  # A phone's number pad has no minus.
    points = StringField()
    note = StringField()

    def value(self, game: Game, corrected: str | None) -> Adjust:
        if (player := _player(self.player.data)) is None:
            raise RefusedError(Problem("no_player", "player"))
        text, sign = tidy(self.points.data or ""), self.sign.data
        points = read_points(text)
        if (sign == "+" and points < 0) or (sign == "-" and text.startswith("+")):
            raise RefusedError(Problem("minus_added" if points < 0 else "plus_taken", "sign"))
        signed = -abs(points) if sign == "-" else points
        return Adjust(player, signed, tidy(self.note.data or ""))


class TotalsForm(BaseForm):
    def value(self, game: Game, corrected: str | None) -> Sheet:
        players = sorted(carried_totals(game, score(game)))
        rows = {player: game.names[player] for player in players}
        by_row, problems = starting_totals(request.form.to_dict(), rows, game.rules)
        refuse(problems)
        totals: list[Entry] = [
            Adjust(players[each.player], each.points) for each in by_row if isinstance(each, Adjust)
        ]
        return with_totals(game, totals)


class RenameForm(BaseForm):
    name = Numbered()

    def value(self, game: Game, corrected: str | None) -> str:
        player, text = _only(self.name)
        others = [name for other, name in game.names.items() if other != player]
        kept = text == game.names.get(player)  # A stored name may break the rules for new ones.
        refuse(name_problems(tidy(text), others, f"name-{player}", stored=kept))
        return tidy(text)


class SeatForm(BaseForm):
    seat = Numbered()

    def value(self, game: Game, corrected: str | None) -> list[int]:
        if not self.seat.data:
            return game.seats
        player, text = _only(self.seat)
        seats = [other for other in game.seats if other != player]
        seats.insert(_player(text) or 0, player)
        return seats


class RulesForm(BaseForm):
    def value(self, game: Game, corrected: str | None) -> Rules:
        rules, problems = chosen_rules(request.form.to_dict(), game.rules)
        refuse(problems)
        return rules


class DateForm(BaseForm):
    played = StringField()

    def value(self, game: Game, corrected: str | None) -> str:
        day = tidy(self.played.data or "")
        refuse(day_problems(day, int(time.time()), game.zone))
        return day


READERS = {
    "round": RoundForm,
    "join": JoinForm,
    "adjust": AdjustForm,
    "totals": TotalsForm,
    "rename": RenameForm,
    "seat": SeatForm,
    "rules": RulesForm,
    "date": DateForm,
}


def read_changes(game: Game) -> list[Change]:
    """The changes that the posted form makes, except a rename or a reseat that alters nothing."""
    readers = request.form.get("form", "round").split()
    try:
        bases: Any = {"kind": "add", "target": last_entry(game)}
        # Undo and Redo are buttons of the round's form, and send a whole change `instead`.
        if (written := request.form.get("instead", request.form.get("change"))) is not None:
            bases = msgspec.json.decode(written, type=dict | list[dict[str, Any]])
        parts = zip(readers, bases if isinstance(bases, list) else [bases], strict=False)
        changes = [_read(game, reader, base) for reader, base in islice(parts, len(READERS))]
    except (msgspec.MsgspecError, RecursionError) as error:
        raise RefusedError(MALFORMED) from error
    refuse([] if changes else [MALFORMED])
    return [each for each in changes if not _changes_nothing(each)]


def _read(game: Game, reader: str, change: dict[str, Any]) -> Change:
    if reader in READERS and "value" not in change and change.get("kind") != "undo":
        corrected = str(change.get("target")) if change.get("kind") == "correct" else None
        change["value"] = READERS[reader]().value(game, corrected)
    if change.get("kind") in ("add", "redate"):
        change.setdefault("at", int(time.time()))
    change["id"] = change.get("id") or submission_key(reader)[:12]
    read: Change = msgspec.json.decode(msgspec.json.encode(change), type=Change)
    return read


def _changes_nothing(change: Change) -> bool:
    return isinstance(change, Rename | Reseat) and change.value == change.was


def submission_key(*salt: str) -> str:
    """The same when a form is sent twice, and different once anything in it is changed."""
    typed = [text for field in sorted(request.form.items()) for text in field]
    return derived_key(*salt, request.form.get("nonce") or secrets.token_urlsafe(), *typed)


def blank_form() -> Form:
    return Form(generate_csrf(), secrets.token_urlsafe(16))


def refused_form(error: RefusedError) -> Form:
    typed = {"form": "round"} | expand_preset(request.form.to_dict())
    return msgspec.structs.replace(blank_form(), typed=typed, problems=error.problems)


def _newcomer_problems(game: Game, name: str) -> list[Problem]:
    for each in score(game).standings:
        if each.status != "in" and name_key(each.name) == name_key(name):
            return [Problem("was_here", "name", each.name)]
    return name_problems(name, list(game.names.values()), "name")


def _player(text: str | None) -> int | None:
    number = read_number(text or "", 0, 9999)
    return number if isinstance(number, int) else None


def _only(field: Numbered) -> tuple[int, str]:
    if len(field.data) != 1:
        raise RefusedError(MALFORMED)
    return next(iter(field.data.items()))
