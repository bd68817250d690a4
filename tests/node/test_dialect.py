"""Each construct that a shared macro may use, drawn by Jinja and by the compiled JavaScript."""

import pytest
from msgspec import defstruct

from scorer.core.scoring.game import Game
from scorer.core.scoring.rules import Rules
from scorer.web.folders import TEMPLATES
from scorer.web.frontend.bundles import Library
from scorer.web.frontend.vocabulary import FILTERS, FUNCTIONS, METHODS, TWINNED
from scorer.web.languages import CODES
from tests.support.twin import on_phone

Digest, Player = defstruct("Digest", ["players"]), defstruct("Player", ["name"])
FACTS = {
    "n": 7,
    "zero": 0,
    "nothing": None,
    "name": "<Zoé & 'Al\"> 🃏",
    "list": [3, 1, 2],
    "empty": [],
    "dict": {"a": 1, "b": [1, {"c": None}]},
    "blank": {},
    "entries": {"z": 1, "0": 2},  # A Map on the phone.
    "hands": {0: 5, 2: 11},
    "rows": [{"is": {"in": True}, "n": 1}, {"is": {"in": False}, "n": 2}, {"is": None, "n": 0}],
    "game": Game("id", 1, Rules(), {}, [], {}, zone="America/Denver"),
    "digest": Digest([Player("Zoé"), Player("Al")]),
    "address": "/game/" + "k" * 22,
}
HELPERS = """
{% macro bold(text="-", tail=true) %}<b>{{ text }}</b>{{ "!" if tail }}{% endmacro %}
{% macro silent() %}{% endmacro %}
{% macro frame(title, wide=false) %}[{{ title }} {{ wide }} {{ caller(title) }}]{% endmacro %}
{% macro countdown(n) %}{{ n }}{{ countdown(n - 1) if n }}{% endmacro %}
"""
VALUES = "[f.n, f.zero, f.nothing, f.missing, '', 'a', '0', f.list, f.empty, f.dict, f.blank, true]"
EXPRESSIONS = [
    *("f.name", "f.nothing", "f.missing", "f.nothing.deeper", "true", "f.n > 9", "'null'"),
    *("f.n + 1 - 2 * 3", "f.n - -f.n", "-f.n // 2", "-f.n % 3", "f.n % -3", "f.n // 2"),
    *("(f.list + [9])|join", "bold() + f.name", "f.name + bold()", "f.name + 'a'"),
    *("f.name ~ f.n ~ f.nothing ~ f.missing", "f.name ~ bold(f.name)", "(f.name ~ 1)|length"),
    *("f.zero or f.empty or f.name", "f.n and f.zero", "silent() or 'none'", "f.blank or 4"),
    *("1 < f.n <= 7", "1 < f.n < 7", "f.n >= 8", "not f.n > 8", "not f.n == 7", "not not f.blank"),
    *("f.list == [3, 1, 2]", "f.list != [3, 1]", "f.dict == {'b': [1, {'c': none}], 'a': 1}"),
    *("bold() == '<b>-</b>!'", "f.dict == {'a': 1}", "{f.name: 1}[f.name]"),
    *("1 in f.list", "'1' in f.list", "'a' in f.dict", "2 in f.hands", "'Zo' in f.name"),
    *("'toString' not in f.dict", "[1] in [[1]]", "1 in f.missing", "f.n in (6, 7)"),
    *("f.list[0]", "f.list[-1]", "f.list[f.zero - 2]", "f.list[9]", "f.name[-1]", "f.hands[2]"),
    *("f.dict['constructor']", "f.list['length']", "f.nothing[0]", "f.dict['b'][0]"),
    *("f.list[1:]|join", "f.list[-2:]|join", "f.list[:-1]|join", "f.name[-3:]", "f.list[:]|join"),
    *("f.dict.get('a')", "f.dict.get('z')", "f.dict.get('z', 4)"),
    *("range(3)|join", "range(2, 5)|join", "range(9, 0, -4)|join"),
    *("range(3, 1)|length", "f.dict|length", "f.name|length", "f.missing|length", "bold()|length"),
    *("f.nothing|default(1)", "f.missing|default(1)", "f.missing|default", "''|default(1, true)"),
    *("[f.name, 1]|join('<')", "[f.name, bold()]|join('<')", "[f.name, 1]|join(bold())"),
    *("f.list|max", "f.empty|max", "f.list|first", "f.list|last", "f.empty|first"),
    *("f.dict|list|join", "-4|abs", "f.n|string == '7'"),
    *("bold(' a ')|string", "' <a> '|trim", "bold()|trim", "f.dict|json", "f.name|json"),
    *("' -12 '|int", "'1.9'|int", "'0x10'|int", "'a'|int", "f.nothing|int", "(-f.n / 2)|int"),
    *("(f.n / 2)|round|int", "(5 / 2)|round|int", "(-5 / 2)|round|int", "(f.n * 0.3)|round|int"),
    *("f.rows|map(attribute='n')|max", "f.rows|selectattr('is.in')|list|length"),
    *("f.rows|rejectattr('n', 'eq', 1)|list|json", "(f.rows|selectattr('n', 'in', [2])|first).n"),
    *("f.name|isolated", "'דנה<'|isolated", "bold('דנה')|isolated"),
    *("'2026-12-25'|day", "'2026-01-01'|day", "'2026-01-11'|day"),
    *("bold(tail=false)", "bold(f.missing, f.missing)", "bold(tail=0, text=1)", "countdown(3)"),
    *("language()", "asset('icons/icon.svg')", "STANDARD.limit", "LANGUAGES|first|last"),
    *("_('Round %(number)s', number=f.name)", "_('100%% `${%(a)s}` \\\\', a=bold()) ~ '<'"),
    *("(f.name ~ '!()*~/?=+')|urlencode", "read_number('x', 0, 9)", "read_number('7', 0, 9)"),
    *("applies(STANDARD, 'limit')", "marks(STANDARD, 'every_50')|join", "has_limit(STANDARD)"),
    *("preset_of(shown_rules({'preset': 'quick'}, STANDARD, STANDARD))", "is_out(STANDARD, 100)"),
    *("worth(STANDARD, [1, 13])", "showdown(STANDARD, [[4], [0]]).points[0]"),
    "day_of(f.game)",
    "completed({'limit': 50}).limit",
    *("key_of(f.address)", "short_key(f.address)"),
    *("rules_query(f.game)|json", "title_names(f.digest)|join"),
    "add_points(PRESETS.to_200, 88, 12)",
    *("f.entries.items()|list|json", "f.entries['0']", "'z' in f.entries", "not f.entries"),
    "url_for('game.entry', address=f.address, entry_id='a-b_c')",
    "url_for('rules.rules', code='fr', game=f.address, page=none, _anchor='aim')",
    "url_for('new_game.form', **{'players-0': f.name ~ '+=?@,;:/$!*()~%#'})",
]
STATEMENTS = [
    "`${text}` \\n $\n    indented",
    "{% if f.zero %}a{% elif f.empty %}b{% elif f.n %}c{% else %}d{% endif %}",
    "{% for a in VALUES %}{{ 1 if a else 0 }}{% endfor %}",
    "{% for a in VALUES %}{{ a is defined }}{{ a is none }}{% endfor %}",
    "{% for a in VALUES %}{{ a is number }}{{ a is not none }}{% endfor %}",
    "{% for a in VALUES + [1, false] %}{% for b in VALUES %}{{ a == b }}{% endfor %}{% endfor %}",
    "{% for a in f.list if a > 1 %}{{ loop.index }}{{ loop.index0 }}{% endfor %}",
    "{% for a in f.list %}{{ loop.first }}{{ loop.last }}{% else %}none{% endfor %}",
    "{% for a in f.list if a > 5 %}{{ a }}{% else %}none{% endfor %}",
    "{% for a in f.missing %}{{ a }}{% endfor %}{% for a in f.dict %}{{ a }}{% endfor %}",
    "{% for a in f.list %}{% for b in range(loop.index) %}{{ loop.index }}{% endfor %}{% endfor %}",
    "{% for player, hand in f.hands.items() %}{{ player + hand }} {% endfor %}",
    "{% with f = f.n, g = f.zero %}{{ f }}{{ g }}{% endwith %}{{ f.n }}",
    "{% set class, new = 1, 2 %}{% if f.n %}{% set new = 3 %}{% endif %}{{ class }}{{ new }}",
    "{% set a = 1 %}{% for b in f.list %}{% set a = a + b %}{{ a }}{% endfor %}{{ a }}",
    "{% if f.zero %}{% set a = 1 %}{% endif %}{{ a is defined }}{% set f = 2 %}{{ f }}",
    "{% set a %}<i>{{ f.name }}</i>{% endset %}{{ a }}{{ bold(a) }}",
    "{% call(title) frame(f.name) %}<i>{{ title }}{{ f.n }}</i>{% endcall %}",
    "{% for n in range(3) %}{{ ngettext('%(num)s call', '%(num)s calls', n) }}{% endfor %}",
    "{% for name in ['דנה'|isolated, bold('בן־דוד'), bold('Tom'), 50] %}"
    "{{ _('%(others)s and %(last)s', others=f.name, last=name) }}{% endfor %}",
]
CASES = [f"{{{{ {each} }}}}" for each in EXPRESSIONS]
CASES += [each.replace("VALUES", VALUES) for each in STATEMENTS]


@pytest.mark.parametrize("code", CODES)
def test_each_construct_means_the_same_on_the_phone(app, code):
    macros = (f"{{% macro case{n}(f) %}}{case}{{% endmacro %}}" for n, case in enumerate(CASES))
    source = HELPERS + "\n".join(macros)
    with app.test_request_context(f"/?lang={code}"):
        jinja = app.jinja_env.from_string(source).module
        expected = [str(getattr(jinja, f"case{n}")(FACTS)) for n in range(len(CASES))]
        library = Library({"cases.html": source})
        module = library.module(library.files["cases.html"], code)
    facts = '{ ...each[1], entries: new Map([["z", 1], ["0", 2]]) }'
    items = [(f"case{n}", FACTS) for n in range(len(CASES))]
    found = on_phone(f"String(draw[each[0]]({facts}))", items, code, module=module)
    assert dict(zip(CASES, found, strict=True)) == dict(zip(CASES, expected, strict=True))


def test_the_dialect_has_no_filter_that_no_template_uses():
    source = "".join(file.read_text("utf-8") for file in TEMPLATES.glob("shared/**/*.html"))
    assert [name for name in FILTERS if f"|{name}" not in source] == []


def test_no_filter_function_or_method_lacks_a_case():
    words = [f"|{name}" for name in FILTERS]
    words += [f"{name}(" for name in (*FUNCTIONS, *METHODS, *TWINNED)]
    assert [word for word in words if word not in "".join(CASES)] == []
