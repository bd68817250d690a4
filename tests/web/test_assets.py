import base64
import gzip
import hashlib
import json
import mimetypes
import re
import subprocess
from pathlib import Path

import brotli
import pytest
from rjsmin import jsmin

from scorer.settings import StartError
from scorer.web.folders import STATIC
from scorer.web.frontend.assets import STYLESHEETS, release
from scorer.web.frontend.linker import late_imports
from tests.support.programs import need
from tests.support.visitor import Visitor

ROOT = Path(__file__).parents[2]
FOLDER = f"/static/{release()}/"


def worker_settings(visitor):
    first_line = visitor.client.get("/service-worker.js").text.partition("\n")[0]
    return json.loads(first_line.removeprefix("const APP = ").removesuffix(";"))


def test_minifying_changes_no_token_of_any_script():
    """rjsmin takes the spaces out of nested template literals, and of some regular expressions."""
    need("eslint", ROOT / "node_modules" / ".bin")
    names = [file.relative_to(STATIC).as_posix() for file in STATIC.rglob("*.js")]
    sources = {name: (STATIC / name).read_text("utf-8") for name in names}
    pairs = {name: [source, jsmin(source)] for name, source in sources.items()}
    command = [need("node"), ROOT / "tests" / "support" / "tokens.js"]
    assert subprocess.check_output(command, input=json.dumps(pairs), text=True) == ""


def test_each_module_exports_the_same_when_it_is_linked(visitor, tmp_path):
    """Each runs once, too, though many files bring it."""
    modules = [file for file in STATIC.glob("js/*/**/*.js") if file.parent.name != "pages"]
    late = ("sync.js", "router.js", "extras.js", "home-list.js", "table-rules.js")
    modules.sort(key=lambda file: late.index(file.name) if file.name in late else -1)
    pairs = {file.as_uri(): (tmp_path / f"{n}.mjs").as_uri() for n, file in enumerate(modules)}
    for n, file in enumerate(modules):
        served = visitor.client.get(FOLDER + file.relative_to(STATIC).as_posix()).text
        assert "@param" not in served
        (tmp_path / f"{n}.mjs").write_text(served, "utf-8")
    script = f"""const names = async (url) => `${{Object.keys(await import(url))}}`;
      for (const [source, linked] of Object.entries({json.dumps(pairs)}))
        if ((await names(source)) !== (await names(linked))) console.log(source);
      const storage = MODULES["js/offline/storing/storage.js"];
      MODULES["js/offline/storing/local-games.js"].setNotes("/game/a", {{ used: 1 }});
      console.log(storage.keys("game:").join())"""
    command = [need("node"), "--input-type=module"]
    assert subprocess.check_output(command, input=script, text=True) == "game:/game/a\n"


@pytest.mark.parametrize(("path", "name"), [("/new", "new"), ("", "game")])
def test_a_page_asks_at_once_for_its_script_and_its_templates_and_no_more(app, path, name):
    visitor = Visitor(app, "fr")
    page = visitor.get(path) if path else visitor.start()
    asked = [each.get("src") or each["href"] for each in page.select("script, [rel=modulepreload]")]
    assert asked == [f"{FOLDER}js/pages/{name}.js", f"{FOLDER}js/templates/{name}.fr.js"]


def test_a_page_has_one_stylesheet_made_of_the_files_listed(visitor):
    [link] = visitor.start().select("link[rel=stylesheet]")
    served = visitor.client.get(link["href"]).text
    parts = STYLESHEETS["css/game.css"]
    sources = [(STATIC / "css" / f"{part}.css").read_text("utf-8") for part in parts]
    assert served.count("{") == re.sub(r"(?s)/\*.*?\*/", "", "".join(sources)).count("{")


def test_only_a_browsers_first_page_holds_its_styles_and_the_policy_names_them(app):
    key = Visitor(app).start().path.removeprefix("/game/")
    browser = Visitor(app).client
    browser.environ_base["HTTP_ACCEPT"] = "text/html,*/*;q=0.8"
    first = browser.get(f"/table/{key}", follow_redirects=True)  # As from a scanned code.
    [styles] = re.findall(rb"<style>(.*)</style>", first.data, re.S)
    assert styles == browser.get(f"{FOLDER}css/game.css").data
    digest = base64.b64encode(hashlib.sha256(styles).digest()).decode()
    assert first.headers["Content-Security-Policy"].endswith(f"style-src 'self' 'sha256-{digest}'")
    assert 'rel="stylesheet"' not in first.text

    for_the_worker = Visitor(app).client.get("/new", headers={"Accept": "*/*"})
    for later in (browser.get(f"/game/{key}"), browser.get("/"), for_the_worker):
        assert ("<style>" in later.text, 'rel="stylesheet"' in later.text) == (False, True)
        assert "style-src" not in later.headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    "use", ["importLate(path)", "importLate(`b.js`)", 'importLate("c.js")', "paths.map(importLate)"]
)
def test_a_late_import_that_the_worker_could_not_cache_stops_the_start(use):
    sound = 'import { importLate } from "./late.js"; importLate("b.js");'
    assert late_imports({"js/a.js": sound, "js/b.js": ""}) == [("js/a.js", "js/b.js")]
    with pytest.raises(StartError, match=r"static/js/a\.js"):
        late_imports({"js/a.js": sound + use, "js/b.js": ""})


def test_every_stylesheet_is_on_some_list():
    folder = STATIC / "css"
    listed = {f"{part}.css" for parts in STYLESHEETS.values() for part in parts}
    assert listed == {file.relative_to(folder).as_posix() for file in folder.rglob("*.css")}


def test_scripts_and_styles_keep_their_types_whatever_the_system_says(visitor, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_: ("text/plain", None))
    types = [visitor.client.get(FOLDER + n).mimetype for n in ("css/game.css", "js/pages/game.js")]
    assert types == ["text/css", "text/javascript"]


@pytest.mark.parametrize(
    ("encoding", "unpack"), [("br", brotli.decompress), ("gzip", gzip.decompress)]
)
def test_a_file_is_compressed_as_the_browser_asks(visitor, encoding, unpack):
    address = f"{FOLDER}css/game.css"
    packed = visitor.client.get(address, headers={"Accept-Encoding": encoding})
    assert (packed.content_encoding, packed.vary.as_set()) == (encoding, {"accept-encoding"})
    assert unpack(packed.data) == visitor.client.get(address).data


def test_the_worker_caches_pages_as_served_with_no_cookie(app, visitor):
    visitor.start(["Private", "Tom"])
    files, pages = (visitor.client.get(pack).json for pack in worker_settings(visitor)["packs"])
    names = {url.removeprefix(FOLDER) for url, _, _ in files}
    assert {"js/pages/game.js", "js/ui/game/extras.js", "js/templates/new.fr.js"} <= names
    assert {"/new?lang=en", "/fr/rules?lang=fr"} <= {url for url, _, _ in pages}
    tokens = re.compile(r'name="(csrf_token|nonce)" value="[^"]*"')
    for url, headers, text in files + pages:
        served = Visitor(app).client.get(url)
        assert tokens.sub("", text) == tokens.sub("", served.text), url
        assert headers["Content-Type"] == served.content_type
    for _, headers, _ in pages:
        assert ("Content-Security-Policy" in headers, "Set-Cookie" in headers) == (True, False)


def test_what_the_worker_downloads_stays_under_180_kb(visitor):
    urls = ["/service-worker.js", *worker_settings(visitor)["packs"]]
    sent = [visitor.client.get(url, headers={"Accept-Encoding": "br"}).data for url in urls]
    assert sum(map(len, sent)) < 180_000


def test_the_games_shell_answers_for_its_screens_and_not_for_what_needs_the_server(visitor):
    address = visitor.start().path
    patterns = worker_settings(visitor)["shells"]["/offline/game"]
    anywhere = "|".join(re.sub(r"\?<\w+>", "", pattern) for pattern in patterns)
    pages = ["", "/house-rules", "/entry/a", "/changes", "/export.xlsx", "/remove"]
    assert [page for page in pages if re.match(anywhere, address + page)] == pages[:3]


@pytest.mark.parametrize("page", ["/", "/new", "/en/rules", "/import", "/nowhere"])
def test_any_page_names_the_device(visitor, page):
    visitor.client.get(page)
    assert visitor.client.get_cookie("device")


def test_a_form_from_another_site_does_not_replace_the_device(visitor):
    """It comes with no cookie, though the browser has one."""
    assert visitor.client.post("/new").status_code == 400
    assert not visitor.client.get_cookie("device")
