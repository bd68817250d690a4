"""What any template can name, on the phone too: the core's constants, and the languages."""

from scorer.core import game, rules, table
from scorer.web.languages import LANGUAGES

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
