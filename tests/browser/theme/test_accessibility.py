"""WCAG 2.2 AA, as far as axe-core can judge it."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.offline.device import follow

AXE = Path(__file__).parents[3] / "node_modules/axe-core/axe.min.js"
EVERY_RULE = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
DESKTOP = {"viewport": {"width": 1280, "height": 800}}


def violations(page):
    """Checks every rule in the light scheme, and those about colour in the dark one too."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    found = []
    for scheme, rules in (("light", EVERY_RULE), ("dark", COLOUR_RULES)):
        page.emulate_media(color_scheme=scheme)
        found += page.evaluate(
            """async runOnly => {
                const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
                return violations.map(({ id, nodes }) => `${location} ${id} ${nodes[0].html}`);
            }""",
            rules,
        )
    return found


def test_the_check_sees_pale_text(page, notes_url):
    page.goto(notes_url)
    page.locator("h1").evaluate("heading => { heading.style.color = '#333'; }")
    (found,) = violations(page)
    assert "color-contrast" in found


@pytest.mark.parametrize("language", ["", "en/"])
@pytest.mark.parametrize("pages", ["", "*/", "magus/*/", "adnd/*/", "calculators/*/"])
@pytest.mark.pyodide
def test_every_page(page, built_site, site_url, language, pages):
    # The runtime never arrives, so that no page changes under the check.
    page.route("**/runtime/**", lambda route: None)
    files = sorted(built_site.glob(f"{language}{pages}index.html"))
    assert files
    found = []
    page.goto(site_url + "about/")
    for file in files:
        # By a link, so that axe is loaded and optimised once.
        follow(page, site_url + file.relative_to(built_site).as_posix())
        found += violations(page)
    assert found == []


@pytest.mark.parametrize("device", [{}, DESKTOP], ids=["phone", "desktop"])
def test_the_menu_a_preview_and_search(new_page, site_url, device):
    page = new_page(**device)
    page.goto(site_url + "en/adnd/round/")
    page.locator("a.term").first.click()
    expect(page.locator(".preview")).to_be_visible()
    assert violations(page) == []
    if not device:
        page.get_by_role("button", name="Menu").click()
        assert violations(page) == []
    page.get_by_role("button", name="Search", exact=True).click()
    page.keyboard.type("charge")
    expect(page.locator(".search li")).to_have_count(10)
    assert violations(page) == []
