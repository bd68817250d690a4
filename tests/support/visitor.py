"""A browser with JavaScript off. It checks every page that it is given."""

import io
import json
from collections import Counter

from bs4 import BeautifulSoup
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from scorer.storage.keys import watch_key


class Page:
    def __init__(self, response):
        self.response, self.status = response, response.status_code
        self.path = response.request.path
        self.soup = BeautifulSoup(response.text, "lxml")
        assert self.soup.title.text.strip()
        assert len(self.select("h1")) == 1
        ids = Counter(element["id"] for element in self.select("[id]"))
        assert [name for name, count in ids.items() if count > 1] == []
        assert not self.select("script:not([src]), style, [style]")

    def select(self, selector):
        return self.soup.select(selector)

    def text(self, selector="body"):
        return " ".join(" ".join(each.text for each in self.select(selector)).split())

    @property
    def totals(self):
        return {row["data-player"]: int(row["data-total"]) for row in self.select("[data-player]")}

    def form(self, which):
        """By "#id", or by its button's text."""
        if which.startswith("#"):
            return self.soup.select_one(which)
        return next(each for each in self.select("button") if which in each.text).find_parent(
            "form"
        )

    def fields(self, which):
        return {
            field["name"]: field.get("value", "on" if field.get("type") == "checkbox" else "")
            for field in self.form(which).select("input[name]")
            if field.get("type") not in ("radio", "checkbox") or field.has_attr("checked")
        }


class Visitor:
    def __init__(self, app, language="en"):
        self.client = app.test_client()
        self.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = language

    def get(self, path):
        return Page(self.client.get(path, follow_redirects=True))

    def post(self, path, fields, **options):
        return Page(self.client.post(path, data=fields, follow_redirects=True, **options))

    def submit(self, page, which, typed=None):
        action = page.form(which).get("action", page.path)
        return self.post(action, page.fields(which) | (typed or {}))

    def start(self, names=("Léa", "Tom", "Sam"), **rules):
        typed = {f"players-{seat}": name for seat, name in enumerate(names)}
        return self.submit(self.get("/new"), "#new", typed | rules)

    def play(self, page, caller, *hands, **more):
        """Hands are in the order of the players' numbers; None leaves one out."""
        typed = {f"hand-{player}": hand for player, hand in enumerate(hands) if hand is not None}
        return self.submit(page, "#round", {"caller": caller, **typed, **more})

    def press(self, page, label, typed=None):
        """A button with a name, such as Undo, which submits the form that it names."""
        [button] = [each for each in page.select("button[form]") if label in each.text]
        return self.submit(
            page, f"#{button['form']}", {button["name"]: button["value"]} | (typed or {})
        )

    def entry(self, address, place):
        return self.get(self.get(f"{address}/sheet").select("tbody th a")[place]["href"])

    def export(self, address):
        return self.client.get(f"{address}/export.json").json

    def upload(self, file, **more):
        data = file if isinstance(file, bytes) else json.dumps(file).encode()
        fields = self.get("/import").fields("") | {"file": FileStorage(io.BytesIO(data), "a.json")}
        fields |= more
        boundary, body = encode_multipart(fields)  # The client's own would leak a large file.
        return self.post("/import", body, content_type=f"multipart/form-data; boundary={boundary}")

    def watch_address(self, address):
        return f"/watch/{watch_key(address.removeprefix('/game/'))}"
