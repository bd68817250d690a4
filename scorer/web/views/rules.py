"""The rules (the usual ones, a game's, or those being chosen), and help with the app."""

from urllib.parse import urlencode

from flask import Blueprint, abort, g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from scorer.core.input.choosing import chosen_rules, fields_from_link, rules_query
from scorer.core.keys import short_key
from scorer.core.scoring.game import Game
from scorer.core.scoring.rules import STANDARD
from scorer.web.languages import CODES, closest_language, language
from scorer.web.links import Link, find_link, read_link

routes = Blueprint("rules", __name__)

REMEMBERED = 5  # Games that the rules can lead back to, with JavaScript off.


@routes.get("/rules")
def in_readers_language() -> ResponseReturnValue:
    return redirect(rules_url(language(), _query()))


@routes.get("/<code>/rules")
def rules(code: str) -> ResponseReturnValue:
    """A game's rules are all in the query, so that a copied address opens nothing else."""
    if code not in CODES:  # Such as pt_BR or fr-CA.
        return redirect(rules_url(closest_language([code]) or abort(404), _query()))
    g.language, query = code, _query()
    if any(map(find_link, request.args.values())):
        return redirect(rules_url(code, query))
    source = query.get("from", "")
    return render_template(
        "rules.html",
        rules=chosen_rules(fields_from_link(query))[0] if source else STANDARD,
        hrefs={to: rules_url(to, query | {"lang": to}) for to in CODES},
        query=query if source else {},
        back=dict(session.get("games", [])).get(source, ""),
    )


@routes.get("/help")
def app_help() -> str:
    return render_template("help.html")


def _query() -> dict[str, str]:
    """`game` is replaced by that game's rules."""
    if not (link := read_link(request.args.get("game", ""))):
        return request.args.to_dict()
    remember_way_back(link)
    return rules_query(link.history.game)


def rules_url(code: str, query: dict[str, str]) -> str:
    """Any link in the query is cut to the start of its key, which only its own browser knows."""
    safe = {
        name: short_key(found[2]) if (found := find_link(text)) else text
        for name, text in query.items()
    }
    # `url_for` would take some of a query's names for its own arguments.
    return f"{url_for('rules.rules', code=code)}?{urlencode(safe)}".removesuffix("?")


def rules_address(game: Game) -> str:
    return rules_url(language(), rules_query(game))


def remember_way_back(link: Link) -> None:
    """The rules' address names a game by its id. Only this browser can turn that into its link."""
    opened, known = (link.history.game.id, link.address), session.get("games", [])
    if request.method == "GET" and opened not in known[-1:]:
        session["games"] = [*(each for each in known if each != opened), opened][-REMEMBERED:]
