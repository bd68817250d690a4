"""Compiles the shared macros that a page's script draws into one JS module, a bundle."""

from collections.abc import Mapping
from functools import cache

from flask import current_app
from jinja2 import TemplateSyntaxError, nodes

from scorer.web.folders import TEMPLATES
from scorer.web.frontend import routes
from scorer.web.frontend.compiler import Compiler
from scorer.web.frontend.expressions import DialectError, Macro, literal
from scorer.web.languages import CODES, catalogue

# For each bundle, the macros that it exports, by their file in `templates/shared`. It also holds
# the macros that those call.
BUNDLES = {
    "home": {"home": ["home_screen", "removal_notice"]},
    "import": {"backup": ["games_and_tables"]},
    "new": {"screens/new": ["new_screen"]},
    "rules": {"rules/page": ["rules_page"]},
    "table": {
        "figures": ["record_text", "season_caption", "season_title", "win_rate", "wins_in"],
        "table": ["table_screen"],
    },
    # What a game's page needs as soon as it opens.
    "game": {
        "keypad": ["keypad_screen"],
        "parts": ["game_title"],
        "screens/play": ["play_screen"],
        "screens/sheet": ["sheet_screen"],
    },
    # What it fetches at the first tap. Every screen that is not in "game" is added.
    "extras": {
        "confirm": ["confirm_screen"],
        "conflict": ["conflict_screen"],
        "keypad": ["counter_dialog"],
        "rematch": ["tally_text"],
        "result": ["departure", "headline", "winning_total"],
        "spreadsheet": ["sheet_headings"],
        "story": ["story"],
    },
}


class Library:
    """The macros of some templates, by file and name."""

    def __init__(self, sources: Mapping[str, str]) -> None:
        self._paths = routes.paths(current_app)
        self.files: dict[str, dict[str, Macro]] = {file: {} for file in sources}
        trees = {file: _parse(file, source) for file, source in sources.items()}
        defined = [(f, n) for f, tree in trees.items() for n in tree if isinstance(n, nodes.Macro)]
        own = {}
        for number, (file, node) in enumerate(defined):
            macro = Macro(file, node, f"${number}", self.files[file])
            own[file, node.name] = self.files[file][node.name] = macro
        self.macros = list(own.values())
        for file, tree in trees.items():
            for statement in tree:
                self.files[file].update(_imported(file, statement, own))

    def compiler(self, macro: Macro, code: str) -> Compiler:
        return Compiler(macro, catalogue(code), self._paths)

    def module(self, exports: Mapping[str, Macro], code: str) -> str:
        lines = [
            'import * as $ from "../ui/page/markup.js";',
            'import {screenFinder,urlBuilder} from "../ui/page/routes.js";',
            "const h=$.html;",
            f"const plural=n=>+({catalogue(code).plural_expression});",  # Valid in C and JS.
            f"export const url_for=urlBuilder({literal(self._paths)});",
        ]
        needed = list(dict.fromkeys(exports.values()))
        imports: set[str] = set()
        for macro in needed:
            compiler = self.compiler(macro, code)
            lines.append(compiler.definition())
            imports |= compiler.imports
            needed += [each for each in dict.fromkeys(compiler.calls) if each not in needed]
        lines += [self.compiler(macro, code).export(name) for name, macro in exports.items()]
        return "\n".join([*sorted(imports), *lines])


def bundle(name: str, code: str) -> str:
    exports = _exports(name)
    if name == "extras":
        at_once = _exports("game")
        exports = exports | {key: each for key, each in _screens().items() if key not in at_once}
    finder = f"\nexport const screenAt=screenFinder({literal(routes.screens(current_app))});"
    return _library().module(exports, code) + (finder if name == "game" else "")


@cache
def check() -> None:
    """Stops the start if a shared macro leaves the dialect, whether or not a bundle holds it."""
    _screens()
    for name in BUNDLES:
        _exports(name)
    for macro in _library().macros:
        for code in CODES:
            _library().compiler(macro, code).definition()


@cache
def _library() -> Library:
    files = sorted(TEMPLATES.glob("shared/**/*.html"))
    return Library({f.relative_to(TEMPLATES).as_posix(): f.read_text("utf-8") for f in files})


def _exports(name: str) -> dict[str, Macro]:
    return {
        macro: _library().files[f"shared/{file}.html"][macro]
        for file, macros in BUNDLES[name].items()
        for macro in macros
    }


def _screens() -> dict[str, Macro]:
    found = {}
    for screen in routes.screens(current_app):
        file, name = f"shared/screens/{screen['name']}.html", f"{screen['name']}_screen"
        if name not in _library().files.get(file, {}):
            raise DialectError(file, 1, f"this screen's view needs a macro {name} here.")
        found[name] = _library().files[file][name]
    return found


def _parse(file: str, source: str) -> list[nodes.Node]:
    try:
        return current_app.jinja_env.parse(source).body
    except TemplateSyntaxError as error:
        raise DialectError(file, error.lineno, str(error.message)) from error


def _imported(
    file: str, node: nodes.Node, own: Mapping[tuple[str, str], Macro]
) -> dict[str, Macro]:
    found = {}
    match node:
        case nodes.FromImport(template=nodes.Const(value=source), with_context=False):
            for each in node.names:
                name, alias = (each, each) if isinstance(each, str) else each
                if (source, name) not in own:
                    raise DialectError(file, node.lineno, f"{source} has no shared macro {name}.")
                found[alias] = own[source, name]
        case nodes.Macro() | nodes.Output(nodes=[nodes.TemplateData()]):
            pass
        case _:
            raise DialectError(file, node.lineno, "only macros and `from` imports can stand here.")
    return found
