"""Runs the phone's modules in a browser, on what a test hands them."""

import json
from pathlib import Path

import msgspec

from scorer.web.frontend.assets import release

HELPERS = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def on_phone(phone, expression, items, code="en", bundle="game"):
    """Maps a JavaScript expression over some items. It can name `each`, `twin` and `draw`."""
    folder = f"/static/{release()}/js"
    helpers = HELPERS.replace("../../static/js", folder)
    phone.page.route(
        "**/twin.js", lambda r: r.fulfill(body=helpers, content_type="text/javascript")
    )
    phone.open(f"/offline?lang={code}")
    script = f"""async (items) => {{
      const twin = await import("/twin.js");
      const draw = {{
        ...(await import("{folder}/drawings/extras.{code}.js")),
        ...(await import("{folder}/drawings/{bundle}.{code}.js")),
      }};
      const plain = (_, value) => (value instanceof Map ? Object.fromEntries(value) : value);
      return JSON.stringify(JSON.parse(items).map((each) => {expression}), plain);
    }}"""
    return json.loads(phone.page.evaluate(script, msgspec.json.encode(items).decode()))


def plain(value):
    return json.loads(msgspec.json.encode(value))
