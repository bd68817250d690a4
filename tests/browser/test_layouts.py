from pathlib import Path

import axe_playwright_python
import pytest

from scorer.core.changes import Add
from scorer.core.game import Round
from scorer.web.languages import CODES
from tests.support.wire import send, stored_ids

AXE = (Path(axe_playwright_python.__file__).parent / "axe.min.js").read_text(encoding="utf-8")
FLAWS = (Path(__file__).parents[1] / "support" / "flaws.js").read_text(encoding="utf-8")
NAMES = ["Léa", "Tom", "Sam", "Marie-Charlotte", "Ana", "Noé", "Omar", "Inès", "Zoé", "Max"]
LONG = ["W" * 30, "Marie-Charlotte de La Fontaine", "m" * 30, "名" * 30]


def flaws(phone, *in_view):
    return phone.page.evaluate(FLAWS, in_view)


@pytest.mark.parametrize(
    ("width", "height", "names", "text", "every_row"),
    [
        (375, 667, NAMES[:6], 100, True),
        (375, 550, NAMES[:4], 100, True),
        (320, 568, NAMES[:4], 100, False),
        (375, 667, NAMES, 100, False),
        (375, 667, LONG, 100, False),
        (667, 375, NAMES[:4], 100, False),
        (1280, 720, NAMES[:4], 100, True),
        (375, 667, NAMES[:4], 200, False),
    ],
    ids=["six", "safari", "small", "ten", "long names", "landscape", "laptop", "large text"],
)
def test_the_current_player_and_the_keypad_stay_in_view(
    new_phone, width, height, names, text, every_row
):
    phone = new_phone(viewport={"width": width, "height": height}, locale="fr")  # The longer.
    first = {"caller": names[0], "hands": dict.fromkeys(names, 44) | {names[0]: 1}}
    phone.load([first, first], names, {"reduction": "halve"})
    phone.page.evaluate(f"document.documentElement.style.fontSize = '{text}%'")
    assert flaws(phone) == []
    phone.call(names[1])
    for keys in ["4", "12", *["45"] * (len(names) - 3), "1"]:
        phone.page.keyboard.type(keys)
        rows = "[data-player]" if every_row else "[data-player]:has(.current)"
        assert flaws(phone, rows, ".keypad button", ".verdict") == []


def test_the_new_game_form_is_on_one_screen(phone):
    assert flaws(phone.open("/new"), "#ending", "#new summary", ".floating") == []


def test_an_unusual_number_is_not_broken_across_lines(phone):
    page = phone.open("/new?limit=1000&call_at=15").page
    lines = """(labels) => labels.map((label) => {
      const text = new Range();
      text.selectNode(label.lastChild);
      return text.getClientRects().length;
    })"""
    for width in (320, 360, 375):
        page.set_viewport_size({"width": width, "height": 667})
        assert page.locator(".pair label").evaluate_all(lines) == [1] * 6


@pytest.mark.parametrize("code", CODES)
def test_the_short_rules_print_on_one_sheet(new_phone, code):
    page = new_phone().open(f"/{code}/rules").page
    page.evaluate("document.querySelectorAll('#short ~ *').forEach((each) => each.remove())")
    for paper in ("A4", "Letter"):
        margin = dict.fromkeys(("top", "right", "bottom", "left"), "15mm")
        assert page.pdf(format=paper, margin=margin).count(b"/Type /Page\n") == 1


def states(phone, server):
    """Walks through every page and state."""
    page = phone.page

    def press(selector, then):
        phone.rest()
        page.locator(selector).first.click()
        page.locator(then).first.wait_for()

    for path in ("/", "/records", "/rules", "/import", "/nowhere", "/offline", "/new"):
        yield phone.open(path)
    yield press(".floating", ".problems")
    address = phone.load(rules={"reduction": "halve"}).address
    yield phone.type_round("Léa", 4, 2, 50)
    yield press("[data-action=count]", "dialog[open]")
    press("dialog button:not([value])", ".keypad")
    yield press("[data-key=Enter]", ".notice.bad")
    phone.status_is("saved")
    for screen in ("more", "players", "house-rules", "share", "remove", "sheet"):
        phone.open(f"{address}/{screen}")
        yield page.evaluate("document.querySelectorAll('details').forEach((d) => d.open = true)")
    yield press("tbody a", ".hands")
    yield press(".danger", ".consequences")
    phone.open(address).type_round("Léa", 1, 9, 9)
    head = stored_ids(server.port, address)[-1]
    send(server.port, address, Add(head, Round(0, {0: 2, 1: 49, 2: 49}), id="from-elsewhere"))
    yield press("[data-key=Enter]", ".versions")
    press("[data-action=discard]", "#round")
    phone.play("Léa", 1, 49, 49)
    phone.play("Léa", 1, 49)
    yield page.locator(".chart").wait_for()
    yield phone.open(phone.watch_address())
    for path in ("/", "/records"):
        yield phone.open(path)


@pytest.mark.parametrize("code", CODES)
def test_axe_finds_nothing_and_nothing_is_cut_off(new_phone, server, code):
    phone = new_phone(locale=code)
    phone.context.add_init_script(AXE)
    run = """async (options) => (await axe.run(options)).violations
      .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`))"""
    for _ in states(phone, server):
        phone.page.emulate_media(color_scheme="light")
        assert phone.page.evaluate(run, {}) + flaws(phone) == [], phone.page.url
        # Only colours change with the theme.
        phone.page.emulate_media(color_scheme="dark")
        assert (
            phone.page.evaluate(run, {"runOnly": ["color-contrast", "link-in-text-block"]}) == []
        ), phone.page.url


def test_a_wide_screen_shows_the_latest_rounds_beside_the_standings(phone):
    phone.load().play("Léa", 3, 12, 9)
    phone.page.set_viewport_size({"width": 1280, "height": 720})
    phone.sees("+12")
