"""Takes the README's screenshots, by playing a short game on a phone-sized Chromium."""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from scripts.chromium import PHONE, launch_options
from scripts.serving import Server

PICTURES = Path(__file__).parents[1] / "docs" / "screenshots"
NEW_GAME = "/new?players-0=Léa&players-1=Tom&players-2=Sam&players-3=Marie&reduction=halve"


def play(page: Page) -> None:
    page.get_by_text("Start the game").click()
    enter(page, "Tom", "3443143\n")
    enter(page, "Léa", "2214431\n")
    shoot(page, "standings")
    page.locator("a.language").click()
    page.emulate_media(color_scheme="dark")
    enter(page, "Tom", "41\n237")
    shoot(page, "keypad")
    page.keyboard.press("Enter")
    page.locator("a.language").click()
    page.emulate_media(color_scheme="light")
    page.get_by_role("link", name="Rules").click()
    page.wait_for_load_state()
    page.get_by_text("When the call backfires").evaluate("(title) => title.scrollIntoView()")
    shoot(page, "rules")


def enter(page: Page, caller: str, keys: str) -> None:
    page.wait_for_timeout(500)
    page.locator(".callers").get_by_label(caller).click()
    page.keyboard.type(keys)


def shoot(page: Page, name: str) -> None:
    page.wait_for_timeout(500)
    page.screenshot(path=PICTURES / f"{name}.png")


if __name__ == "__main__":
    options = launch_options()
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        sync_playwright() as driver,
    ):
        phone = driver.chromium.launch(**options).new_page(**PHONE, device_scale_factor=2)
        phone.goto(server.url + NEW_GAME)
        play(phone)
