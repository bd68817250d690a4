"""Takes the README's screenshots, by playing an evening on a phone-sized Chromium."""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from scorer.storage.keys import watch_key
from scripts.chromium import PHONE, launch_options
from scripts.serving import Server

PICTURES = Path(__file__).parents[1] / "docs" / "screenshots"
NEW_GAME = "/new?players-0=Léa&players-1=Tom&players-2=Sam&players-3=Marie&reduction=halve"
HEBREW_NAMES = {"Léa": "דנה", "Tom": "יונתן", "Sam": "נועה", "Marie": "איתי"}

# The caller, then the hands in turn from theirs.
Played = tuple[str, list[int]]
OPENING: list[Played] = [
    ("Tom", [3, 24, 9, 12]),
    ("Léa", [2, 8, 19, 14]),
    ("Sam", [4, 3, 17, 6]),
    ("Marie", [2, 14, 9, 6]),
    ("Marie", [4, 7, 2, 5]),
]
ENDING: list[Played] = [
    ("Léa", [4, 13, 35, 9]),
    ("Tom", [3, 28, 22]),
    ("Tom", [2, 15, 41]),
    ("Tom", [1, 15]),
]
REMATCH: list[Played] = [
    ("Léa", [1, 16, 21, 11]),
    ("Sam", [5, 8, 6, 18]),
    ("Tom", [2, 5, 19, 9]),
    ("Léa", [3, 7, 12, 26]),
    ("Marie", [2, 13, 4, 10]),
    ("Sam", [4, 23, 1, 5]),
]


def first_game(phone: Page) -> None:
    phone.get_by_text("Start the game").click()
    play(phone, OPENING[:-1])
    switch_language_and_theme(phone, dark=True)
    type_round(phone, *OPENING[-1])
    screenshot(phone, "keypad")
    phone.keyboard.press("Enter")
    switch_language_and_theme(phone, dark=False)
    screenshot(phone, "standings")
    play(phone, ENDING)
    screenshot(phone, "result")


def second_game(phone: Page, television: Page) -> None:
    phone.get_by_role("button", name="Rematch", exact=True).click()
    play(phone, REMATCH)
    origin, key = phone.url.split("/game/")
    television.goto(f"{origin}/watch/{watch_key(key)}")
    screenshot(television, "scoreboard")
    phone.goto(f"{origin}/en/rules?game=/game/{key}")
    screenshot(phone, "rules")


def hebrew_game(phone: Page, origin: str) -> None:
    form = NEW_GAME
    for name, hebrew in HEBREW_NAMES.items():
        form = form.replace(name, hebrew)
    phone.goto(f"{origin}{form}&lang=he")
    phone.locator("#new .floating").click()
    play(phone, [(HEBREW_NAMES[caller], hands) for caller, hands in OPENING])
    screenshot(phone, "hebrew")


def play(phone: Page, rounds: list[Played]) -> None:
    for caller, hands in rounds:
        type_round(phone, caller, hands)
        phone.keyboard.press("Enter")


def type_round(phone: Page, caller: str, hands: list[int]) -> None:
    phone.locator("html.started #round").wait_for()
    phone.wait_for_timeout(500)
    phone.locator(".callers").get_by_label(caller).click()
    for hand in hands:
        field = phone.locator("input.current").get_attribute("id")
        phone.keyboard.type(str(hand))
        if phone.locator(f"main:has(#{field}.current) #corner.prompted").count():
            phone.keyboard.press("Enter")


def switch_language_and_theme(phone: Page, *, dark: bool) -> None:
    """Taps the link to the other language, and sets the theme."""
    phone.locator("[data-state=saved]").wait_for()
    phone.locator(".languages summary").click()
    with phone.expect_navigation():
        phone.locator("a.language:not([aria-current])").first.click()
    phone.emulate_media(color_scheme="dark" if dark else "light")


def screenshot(page: Page, name: str) -> None:
    page.wait_for_timeout(1500)
    page.screenshot(path=PICTURES / f"{name}.png")


if __name__ == "__main__":
    options = launch_options()
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder), public_url="https://yaniv.example") as server,
        sync_playwright() as driver,
    ):
        browser = driver.chromium.launch(**options)
        phone = browser.new_page(**PHONE, device_scale_factor=2)
        phone.goto(server.url + NEW_GAME)
        first_game(phone)
        second_game(
            phone, browser.new_page(viewport={"width": 1920, "height": 1080}, color_scheme="dark")
        )
        hebrew_game(browser.new_page(**PHONE, device_scale_factor=2), server.url)
