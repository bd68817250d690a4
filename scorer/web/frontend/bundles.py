"""A page's drawings: the macros that `templates/bundles/<name>.html` imports, as a JS module.

A bundle also holds the macros that those call, and the game's holds every screen.
"""

from flask import Flask
from jinja2 import nodes

from scorer.web.folders import TEMPLATES
from scorer.web.frontend import routes
from scorer.web.frontend.compiler import CONSTANTS, Writer, literal

BUNDLES = sorted(file.stem for file in TEMPLATES.glob("bundles/*.html"))


def bundle(app: Flask, name: str, code: str) -> str:
    def parse(pattern: str) -> list[nodes.Template]:
        files = sorted(TEMPLATES.glob(pattern))
        return [app.jinja_env.parse(file.read_text(encoding="utf-8")) for file in files]

    macros = {m.name: m for tree in parse("shared/**/*.html") for m in tree.find_all(nodes.Macro)}
    [root] = parse(f"bundles/{name}.html")
    wanted = [str(each) for found in root.find_all(nodes.FromImport) for each in found.names]
    lines = [
        'import * as $ from "../ui/markup.js";',
        'import { screenFinder, urlBuilder } from "../ui/routes.js";',
        "const { html, asset, language } = $;",
        f"export const url_for = urlBuilder({literal(routes.paths(app))});",
        *(f"const {key} = {literal(value)};" for key, value in CONSTANTS.items()),
    ]
    if name == "game":
        screens = routes.screens(app)
        wanted += [f"{screen['name']}_screen" for screen in screens]
        lines.append(f"export const screenAt = screenFinder({literal(screens)});")
    wanted = list(dict.fromkeys(wanted))
    for macro in wanted:
        lines.append(Writer(code).macro(macros[macro]))
        used = {each.name for each in macros[macro].find_all(nodes.Name)}
        wanted += sorted(used & macros.keys() - set(wanted))
    return "\n".join(lines)
