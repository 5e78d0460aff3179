"""What each browser is told about its saved data and its screen."""

import pytest
from playwright.sync_api import expect

WEBKIT = "AppleWebKit/605.1.15 (KHTML, like Gecko)"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS {} like Mac OS X) " + WEBKIT + " Mobile/15E148"
MAC = f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {WEBKIT} Version/18.3 Safari/605.1.15"
FIREFOX = "Mozilla/5.0 (Android 15; Mobile; rv:147.0) Gecko/147.0 Firefox/147.0"
INSTALLED = "navigator.standalone = true"
PERSIST = """window.asked = 0;
    navigator.storage.persist = async () => (asked++, {answer});"""


@pytest.mark.parametrize("address", ["en/magus/characters/", "en/adnd/fight/"])
@pytest.mark.parametrize(
    ("device", "advice"),
    [
        ({"user_agent": IPHONE.format("18_5")}, "Add to Home Screen"),
        ({"user_agent": MAC, "viewport": {"width": 1280, "height": 800}}, "Save a backup"),
    ],
    ids=["iPhone", "Mac"],
)
def test_safari_is_warned_of_its_seven_days(new_page, site_url, address, device, advice):
    page = new_page(**device)
    page.goto(site_url + address)
    warning = page.locator("[data-eviction] p:visible")
    expect(warning).to_contain_text("seven days without tapping")
    expect(warning).to_contain_text(advice)


@pytest.mark.parametrize(("answer", "warnings"), [("true", 0), ("false", 1)])
def test_a_refusal_to_keep_the_data_is_shown(page, site_url, answer, warnings):
    page.add_init_script(PERSIST.format(answer=answer))
    page.goto(site_url + "en/magus/characters/")
    note = page.locator("[data-eviction]")
    expect(note).not_to_have_attribute("data-eviction", "")
    expect(note.locator("p:visible", has_text="short of space")).to_have_count(warnings)
    expect(note.get_by_role("button")).to_have_count(0)


def test_firefox_prompts_only_after_the_explanation(new_page, site_url):
    page = new_page(user_agent=FIREFOX)
    page.add_init_script(PERSIST.format(answer="true"))
    page.goto(site_url + "en/magus/characters/")
    page.locator("[data-state=ready] [data-action=samples]").tap()
    expect(page.locator("[data-character]").first).to_be_visible()
    assert page.evaluate("asked") == 0
    page.get_by_role("button", name="Ask the browser to keep them").click()
    expect(page.get_by_text("short of space")).to_be_hidden()
    assert page.evaluate("asked") == 1


@pytest.mark.parametrize(("ios", "works"), [("17_6", False), ("18_3", False), ("18_4", True)])
def test_an_installed_app_keeps_the_screen_on_from_ios_18_4(new_page, site_url, ios, works):
    page = new_page(user_agent=IPHONE.format(ios))
    page.add_init_script(INSTALLED + "; navigator.wakeLock.request = async () => ({release() {}})")
    page.goto(site_url + "en/adnd/fight/")
    button = page.locator("[data-state=ready] [data-action=awake]")
    button.tap()
    expect(page.get_by_text("only from iOS 18.4")).to_be_visible(visible=not works)
    expect(button).to_have_attribute("aria-pressed", str(works).lower())
    expect(page.get_by_text("Battery saving")).to_be_hidden()
