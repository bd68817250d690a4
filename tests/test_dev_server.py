import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture
def get(tmp_path):
    """From the development server of a copy of the source."""

    def get(path):
        try:
            with urlopen(Request(url + path, headers={"Accept": "text/html"})) as response:
                return response.read().decode()
        except HTTPError as error:
            with error:
                return error.read().decode()

    for folder in ("scorer", "scripts", "static", "templates", "translations"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    command = [sys.executable, "-m", "scripts.reloading", "--port", "0"]
    variables = os.environ | {"YANIV_DATA_DIR": str(tmp_path / "data")}
    with subprocess.Popen(command, cwd=tmp_path, env=variables, stdout=subprocess.PIPE) as server:
        try:
            url = server.stdout.readline().split()[-1].decode()
            yield get
        finally:
            server.terminate()


def test_an_edit_shows_on_reload_on_the_phones_side_too(get, tmp_path):
    def edit(name, old, new):
        file = tmp_path / name
        file.write_text(file.read_text("utf-8").replace(old, new, 1), "utf-8")

    def folder():
        return re.search(r"/static/\w+", get("/new"))[0]

    before = folder()
    edit("translations/fr/LC_MESSAGES/messages.po", 'msgstr "Nouvelle partie"', 'msgstr "Modifié"')
    assert folder() != before

    edit("templates/shared/screens/new.html", "<main", "{{ form|shout }}<main")
    assert re.search(r"screens/new.html, line \d+: the phone cannot draw \|shout", get("/new"))

    edit("templates/shared/screens/new.html", "{{ form|shout }}<main", "<main data-edited")
    edit("scorer/web/frontend/assets.py", '"game/more"', '"game/more", "new"')
    (tmp_path / "static/css/new.css").write_text(".edited { color: red }")
    edit("static/js/pages/game.js", "", "const edited = 1;\n")
    for text in (get("/new?lang=fr"), get(f"{folder()}/js/templates/new.fr.js")):
        assert ("data-edited" in text, "Modifié" in text) == (True, True)
    assert ".edited" in get(f"{folder()}/css/game.css")
    assert "const edited" in get(f"{folder()}/js/pages/game.js")
    assert folder() in get("/service-worker.js")
