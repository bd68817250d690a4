"""The rules pages, with their scripts."""

from playwright.sync_api import expect


def test_a_change_of_language_keeps_the_game_and_the_place(phone):
    address = phone.load().address
    page = phone.open(f"/en/rules?game={address}").page
    page.get_by_role("heading", name="Cards dealt").evaluate("(title) => title.scrollIntoView()")
    page.locator("a.language").click()
    expect(page.get_by_role("heading", name="Cartes distribuées")).to_be_in_viewport()
    expect(page).to_have_url(f"{phone.url}/fr/rules?game=%2Fgame%2F{address[6:]}#variants")


def test_the_contents_are_one_tap_away_in_the_bar(phone):
    page = phone.open("/en/rules#questions").page
    page.locator(".bar").get_by_text("Contents").click()
    expect(page.locator(".contents li").last).to_be_in_viewport()


def test_with_no_signal_the_guide_follows_the_table(new_phone):
    phone = new_phone(worker=True).install()
    phone.open("/new?players-0=Léa&players-1=Tom&courts=ranked&tie=safe").tap("Start the game")
    phone.status_is("saved")
    phone.context.set_offline(True)
    phone.tap("Rules")
    phone.sees("At your table")
    expect(phone.page.locator("#values .examples")).to_contain_text("a king 13")
    expect(phone.page.locator("[data-tie]:visible")).to_contain_text("Inès called Yaniv with 5")
    phone.page.locator(".pack").get_by_label("king").click()
    expect(phone.page.locator("output")).to_have_text("13")
    phone.tap("Back to game")
    phone.sees("Who called Yaniv?")
