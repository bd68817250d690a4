"""With JavaScript off, the session keeps a half-typed round while the user opens another page."""

from flask import request, session
from msgspec.structs import replace

from scorer.core.scoring.game import Game, Round, last_entry
from scorer.core.view import Form
from scorer.web.forms import blank_form
from scorer.web.links import link

_TYPED = ("caller", "false_call", "hand-")


def keep_round_draft() -> None:
    game = link().history.game
    typed = [(name, text[:20]) for name, text in request.form.items() if name.startswith(_TYPED)]
    if any(text for _, text in typed):
        change = request.form.get("change", "")[:100]
        # Remember the count of rounds, so that a later join or adjustment does not make it stale.
        rounds = _rounds(game) if f'"{last_entry(game)}"' in change else -1
        draft = {"form": "round", "change": change, **dict(typed[:20])}  # A cookie is small.
        session["draft"] = link().address, rounds, draft


def resumed_form() -> Form:
    """The round form, filled from the draft. The draft waits if the round before it is undone."""
    address, rounds, typed = session.get("draft", ("", 0, {}))
    game = link().history.game
    if address != link().address or _rounds(game) < rounds:
        return blank_form()
    del session["draft"]
    return replace(blank_form(), typed=typed | {"change": ""} if _rounds(game) == rounds else typed)


def _rounds(game: Game) -> int:
    return sum(isinstance(entry, Round) for entry in game.entries.values())
