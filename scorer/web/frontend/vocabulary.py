"""The filters, functions and constants that a shared template may use, on both sides."""

from collections.abc import Callable

from scorer.core import days, keys
from scorer.core.input import choosing, typed
from scorer.core.scoring import examples, game, rules
from scorer.core.tables import table
from scorer.web.languages import LANGUAGES

# Each of these has a twin in markup.js. The number is how many arguments it may take.
FILTERS = {
    **dict.fromkeys(("abs", "day", "first", "isolated", "json", "last", "length", "list"), 0),
    **dict.fromkeys(("int", "max", "round", "string", "trim", "urlencode"), 0),
    "default": 2,
    "join": 1,
}
FUNCTIONS = {"asset": 1, "language": 0, "range": 3}
METHODS = {"get": 2, "items": 0}

CONSTANTS: dict[str, object] = {
    **{
        name: value
        for module in (game, rules, table)
        for name, value in vars(module).items()
        if name.isupper() and not name.startswith("_") and name != "ALLOWED"  # It holds ranges.
    },
    "LANGUAGES": LANGUAGES,
    "RULE_KEYS": list(rules.ALLOWED),
}

# On the phone, each is its twin: the same name in camel case, in the same file of static/js/core.
TWINNED: dict[str, Callable[..., object]] = {
    function.__name__: function
    for function in (
        choosing.applies,
        choosing.marks,
        choosing.preset_of,
        choosing.rules_query,
        choosing.shown_rules,
        days.day_of,
        examples.showdown,
        examples.worth,
        keys.key_of,
        keys.short_key,
        rules.add_points,
        rules.completed,
        rules.has_limit,
        rules.is_out,
        table.title_names,
        typed.read_number,
    )
}
