"""Turns the new-game form into a change. `static/js/ui/new-game/form.js` is its twin."""

import secrets
import time
from collections.abc import Mapping

from flask import request

from scorer.core.input.choosing import Typed, chosen_rules, starting_totals
from scorer.core.input.paper import on_paper, paper_game
from scorer.core.input.typed import player_problems, tidy
from scorer.core.log.changes import Create, Setup
from scorer.core.problems import Problem, refuse
from scorer.web.forms import BaseForm, Numbered


class NewGameForm(BaseForm):
    players = Numbered()

    def create(self, zone: str) -> Create:
        """`zone` is the one in which the date of a paper game is read."""
        typed = request.form.to_dict()
        rows = {row: tidy(name) for row, name in self.players.data.items()}
        names = {f"players-{row}": name for row, name in rows.items() if name}
        # The Rematch button, which sends no `table`, seats a stored game's names as they are.
        problems = player_problems(names, stored=bool(typed.get("after")) and "table" not in typed)
        if on_paper(typed):
            setup, wrong = paper_game(typed, rows, int(time.time()), zone)
        else:
            setup, wrong = _game_to_play(typed, rows, int(time.time()))
        refuse(problems + wrong)
        return Create(setup, id=secrets.token_urlsafe(12))


def _game_to_play(typed: Typed, rows: Mapping[int, str], now: int) -> tuple[Setup, list[Problem]]:
    rules, wrong_rules = chosen_rules(typed)
    entries, wrong_totals = starting_totals(typed, rows, rules)
    players = [name for name in rows.values() if name]
    return Setup(rules, players, now, entries), wrong_totals + wrong_rules
