import pytest
from playwright.sync_api import expect

from scorer.core.log.changes import Add
from scorer.core.scoring.game import Round, Stop
from scorer.web.languages import CODES
from tests.support.games import added, created, new_address
from tests.support.http_client import send, stored_ids
from tests.support.layout_checks import AXE, LANGUAGES_AND_THEMES, axe_violations, layout_problems

NAMES = ["Léa", "Tom", "Guillaume", "Marie-Charlotte", "Ana", "Noé", "Omar", "Inès", "Zoé", "Max"]
MIXED = ["דנה", "Tom", "יונתן", "בת־שבע", "Léa B.", "נועה", "איתי", "סבתא רחל", "Zoé", "עומר"]
LONG = ["W" * 30, "Marie-Charlotte de La Fontaine", "m" * 30, "名" * 30]
# An element's letters, sorted by where they are painted: line by line, from the left.
LETTERS_FROM_THE_LEFT = """(element) => {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const [range, letters] = [new Range(), []];
  for (let node; (node = walker.nextNode()); ) {
    for (const { 0: letter, index } of node.data.matchAll(/\\S/g)) {
      range.setStart(node, index);
      range.setEnd(node, index + 1);
      letters.push([letter, range.getBoundingClientRect()]);
    }
  }
  letters.sort(([, a], [, b]) => (a.bottom <= b.top ? -1 : b.bottom <= a.top ? 1 : a.x - b.x));
  return letters.map(([letter]) => letter).join("");
}"""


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
    assert layout_problems(phone) == []
    phone.call(names[1])
    for keys in ["4", "12", *["45"] * (len(names) - 3), "1"]:
        phone.page.keyboard.type(keys)
        rows = "[data-player]" if every_row else "[data-player]:has(.current)"
        assert layout_problems(phone, rows, ".keypad button", ".verdict") == []
    counter = phone.page.locator("[data-action=count]:visible")
    expect(counter).to_be_in_viewport(ratio=1)
    assert ("cartes" in counter.inner_text()) == (len(names) == 4 and height > 375)


def test_hebrew_runs_from_the_right_but_the_keypad_and_figures_from_the_left(new_phone):
    def from_the_left(selector):
        return phone.page.locator(selector).first.evaluate(LETTERS_FROM_THE_LEFT)

    phone = new_phone(locale="he").load([], MIXED[:6], {"reduction": "halve"})
    phone.type_round("דנה", 4, 2, 50, 12, 12, 12)
    assert layout_problems(phone, "[data-player]", ".keypad button", ".verdict") == []
    one, three = (phone.page.locator(f"[data-key='{key}']").bounding_box() for key in "13")
    assert one["x"] < three["x"]
    phone.keys(">")
    phone.page.locator(".notice.bad").wait_for()
    assert from_the_left("[data-badge=reduction]") == "50→25"
    assert from_the_left("[data-player] :text('+12')") == "+12"
    assert from_the_left(".standings .name:has-text('Léa')") == "LéaB."
    assert from_the_left("h1") == "סיבוב2"[::-1]


def eventful(phone, server, names):
    """A game late on, whose last round held an Assaf, a halving and an elimination."""
    players = range(len(names))
    create = created(names, reduction="halve")
    first = added(create, 1, *({0: 45, 1: 1}.get(player, 44) for player in players))
    second = added(first, 0, *({0: 1, 1: 45}.get(player, 44) for player in players))
    last = added(second, 0, *({0: 5, 1: 3, 2: 12, 3: 40}.get(player, 6) for player in players))
    address = new_address()
    assert send(server.port, address, create, first, second, last) == 200
    return phone.open(address)


@pytest.mark.parametrize("code", CODES)
def test_every_player_and_caller_fits_a_phone_between_rounds(new_phone, server, code):
    phone = new_phone(locale=code)
    for count in (4, 7, 10):
        eventful(phone, server, NAMES[:count])
        assert layout_problems(phone, "[data-player]", ".callers label", ".notice") == [], count


def test_the_plain_round_form_is_all_there_without_a_script(new_phone, server):
    address = eventful(new_phone(), server, NAMES[:4]).address
    page = new_phone(java_script_enabled=False).page
    page.goto(server.url + address)
    assert page.locator("#round :is(.number, .false-call, .save):visible").count() == 5
    boxes = page.locator("#round label:has(.number)")
    expect(boxes).to_have_text([f"{name}’s hand" for name in NAMES[:3]], use_inner_text=True)


def test_a_watchers_wide_screen_is_a_scoreboard_that_never_scrolls(new_phone, server):
    screen = new_phone(is_mobile=False)
    digit_height = """(total) => {
      const pen = document.createElement("canvas").getContext("2d");
      const { fontWeight, fontSize, fontFamily } = getComputedStyle(total);
      pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
      return pen.measureText("4").actualBoundingBoxAscent;
    }"""
    for names in (NAMES[:2], NAMES[:4], LONG, NAMES[:6], NAMES, MIXED):
        address = eventful(screen, server, names).address
        screen.open(f"{screen.watch_address()}?lang={'he' if names is MIXED else 'fr'}")
        for shown in (".gauge", ".winner"):
            screen.page.locator(shown).first.wait_for()
            for width, height in ((1024, 768), (768, 1024), (1280, 720), (1920, 1080)):
                screen.page.set_viewport_size({"width": width, "height": height})
                found = layout_problems(screen, "[data-player]", ".notice", ".chart", ".follow img")
                assert found == [], (names, width)
                assert screen.page.evaluate("document.documentElement.scrollHeight") == height
            if len(names) <= 4:
                assert screen.page.locator(".total").first.evaluate(digit_height) >= 100
            stop = Add(stored_ids(server.port, address)[-1], Stop(), id="and-stop")
            send(server.port, address, stop)
            screen.wake()


def test_the_scoreboard_has_room_for_the_evenings_tally(new_phone):
    screen = new_phone(locale="fr", is_mobile=False)
    won = {"caller": "Léa", "hands": {"Léa": 1, "Tom": 30, "Sam": 25}}
    first = screen.load([won], rules={"limit": 20}).address
    screen.tap("Revanche")
    screen.play("Tom", 1, 2, 3)
    screen.status_is("saved")
    for address in (screen.address, first):
        screen.open(screen.watch_address(address)).sees("Ce soir : 1 victoire pour Léa")
        for width, height in ((1024, 768), (768, 1024)):
            screen.page.set_viewport_size({"width": width, "height": height})
            assert layout_problems(screen, "[data-player]", ".tally", ".chart", ".follow img") == []
            assert screen.page.evaluate("document.documentElement.scrollHeight") == height


def test_the_sheet_opens_on_its_latest_round_under_the_names_and_totals(new_phone, server):
    played = {"caller": "Léa", "hands": {"Léa": 1, "Tom": 2, "Sam": 3}}
    address = new_phone().load([played] * 30).address
    page = new_phone(java_script_enabled=False).page
    page.goto(f"{server.url}{address}/sheet")
    expect(page.locator("tbody tr").last).to_be_in_viewport(ratio=0.95)
    expect(page.locator("thead th").last).to_be_in_viewport(ratio=0.95)
    expect(page.locator("thead th").last).to_have_text("Sam 90")


@pytest.mark.parametrize(
    ("motion", "moves"), [("no-preference", ["drop", "shake", "stamp"]), ("reduce", [])]
)
def test_a_rounds_badges_animate_once_unless_motion_is_reduced(new_phone, motion, moves):
    first = {"caller": "Léa", "hands": {"Léa": 1, "Tom": 40, "Sam": 45, "Zoé": 5}}
    phone = new_phone(reduced_motion=motion).load(
        [first], ["Léa", "Tom", "Sam", "Zoé"], {"reduction": "halve", "limit": 60}
    )
    phone.page.evaluate(
        "moved = []; addEventListener('animationstart', (event) => moved.push(event.animationName))"
    )
    phone.play("Léa", 5, 10, 20, 2)
    phone.status_is("saved")  # Which redraws the screen.
    phone.until("!document.getAnimations().length")
    assert sorted(phone.page.evaluate("moved")) == moves


@pytest.mark.parametrize("code", CODES)
def test_the_new_game_form_shows_players_and_variants_on_its_first_screen(new_phone, code):
    phone, in_view = new_phone(locale=code), ("#players-0", ".presets label", ".floating")
    assert layout_problems(phone.open("/new"), *in_view) == []
    assert layout_problems(phone.load().open("/new"), "#table", *in_view) == []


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
        phone.reset_double_tap()
        page.locator(selector).first.click()
        page.locator(then).first.wait_for()

    for path in ("/", "/records", "/rules", "/help", "/import", "/nowhere", "/offline", "/new"):
        yield phone.open(path)
    yield press(".floating", ".problems")
    address = phone.load([], NAMES[:3], {"reduction": "halve"}).address
    yield phone.type_round("Léa", 4, 2, 50)
    yield press(".count", "dialog[open]")
    press("dialog button:not([value])", ".keypad")
    yield press("[data-key=Enter]", ".notice.bad")
    phone.status_is("saved")
    for query in ("limit=150", "finished=on"):
        yield phone.open(f"/new?after={address}&players-0=Guillaume&players-1=Léa&{query}")
    for screen in (
        "more",
        "players",
        "adjust",
        "house-rules",
        "share",
        "remove",
        "totals",
        "sheet",
    ):
        phone.open(f"{address}/{screen}")
        yield page.evaluate(
            "document.querySelectorAll('main details').forEach((d) => d.open = true)"
        )
    yield press("tbody th a", ".hands")
    yield press(".danger", ".consequences")
    phone.open(address).type_round("Léa", 1, 9, 9)
    head = stored_ids(server.port, address)[-1]
    send(server.port, address, Add(head, Round(0, {0: 2, 1: 49, 2: 49}), id="from-elsewhere"))
    yield press("[data-key=Enter]", ".versions")
    press("[data-choice=saved]", "#round")
    phone.play("Léa", 1, 49, 49)
    phone.play("Léa", 1, 49)
    yield page.locator(".chart").wait_for()
    for path in (f"{address}/table", "/", "/records", phone.watch_address(address)):
        yield phone.open(path)
    yield eventful(phone, server, NAMES)
    yield press("[name=instead]", "[data-correct]")
    yield phone.open(f"{phone.address}/sheet")
    page.set_viewport_size({"width": 1280, "height": 720})
    yield phone.open(phone.address)
    yield phone.open(phone.watch_address())


@pytest.mark.parametrize(("code", "theme"), LANGUAGES_AND_THEMES)
def test_axe_finds_nothing_and_nothing_is_cut_off(new_phone, server, code, theme):
    phone = new_phone(locale=code, color_scheme=theme, reduced_motion="reduce", first=AXE)
    for _ in states(phone, server):
        assert axe_violations(phone) + layout_problems(phone) == [], phone.page.url


@pytest.mark.parametrize("code", CODES[1:])  # English is shorter than French.
def test_every_screen_holds_text_of_twice_the_size(new_phone, server, code):
    phone = new_phone(locale=code, reduced_motion="reduce")
    page, found = phone.page, []
    for _ in states(phone, server):
        keys = [".keypad button"] if page.locator("body:not(:has(dialog)) .keypad").count() else []
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        for width, height in ((320, 568), (375, 667)):
            page.set_viewport_size({"width": width, "height": height})
            wrong = layout_problems(
                phone, *keys, reachable=".callers label, [dir=auto], .standings .name"
            )
            found += [f"{page.url} at {width}: {flaw}" for flaw in wrong]
        page.evaluate("document.documentElement.style.fontSize = ''")
    assert not found, "\n".join(found)


def test_a_wide_screen_shows_the_latest_rounds_beside_the_standings(phone):
    phone.load().play("Léa", 3, 12, 9)
    phone.page.set_viewport_size({"width": 1280, "height": 720})
    phone.sees("+12")
