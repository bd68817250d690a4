import re

import pytest

from scorer.web.folders import PACKAGE, STATIC, TEMPLATES

LAYERS = ["core", "files", "storage", "web"]


@pytest.mark.parametrize("layer", LAYERS[:-1])
def test_imports_run_one_way(layer):
    above = "|".join(f"scorer.{name}" for name in LAYERS[LAYERS.index(layer) + 1 :])
    frameworks = "flask" if layer == "storage" else "flask|sqlalchemy"
    for file in (PACKAGE / layer).rglob("*.py"):
        source = file.read_text(encoding="utf-8")
        assert not re.findall(rf"^(?:from|import) (?:{above}|{frameworks})", source, re.M), file


def test_the_twin_has_the_cores_files_and_imports_nothing_else():
    twin = list((STATIC / "js" / "core").iterdir())
    core = {file.stem for file in (PACKAGE / "core").glob("[a-z]*.py")}
    assert {file.stem for file in twin} == core
    assert not [file for file in twin if '"../' in file.read_text(encoding="utf-8")]


def test_template_lines_are_short():
    """But for the rules, where a line is a paragraph to translate."""
    long = [
        f"{file.relative_to(TEMPLATES)}:{number}"
        for file in TEMPLATES.rglob("*.html")
        for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1)
        if len(line) > 160 and not file.relative_to(TEMPLATES).parts[0].startswith("rules")
    ]
    assert long == []
