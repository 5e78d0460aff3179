import pytest
from playwright.sync_api import expect

from tests.browser.offline import device
from tests.browser.theme.test_accessibility import violations

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"
AS_INSTALLED = """const ask = matchMedia;
    matchMedia = query => ask(query.replace("standalone", "browser"))"""


@pytest.mark.parametrize("home", ["", "en/"])
def test_the_browser_accepts_the_manifest(page, site_url, home):
    page.goto(f"{site_url}{home}magus/aiming/")
    session = page.context.new_cdp_session(page)
    found = session.send("Page.getAppManifest")
    assert found["errors"] == []
    manifest = found["manifest"]
    assert (manifest["startUrl"], manifest["scope"]) == (site_url + home, site_url)
    assert manifest["id"] == site_url + home
    errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
    touch_icon = page.locator("link[rel=apple-touch-icon]").evaluate("link => link.href")
    assert page.request.get(touch_icon).headers["content-type"] == "image/png"


def test_an_iphone_is_told_that_installing_protects_saved_data(new_page, site_url):
    page = new_page(service_workers="allow", user_agent=IPHONE)
    page.goto(site_url + "en/adnd/fight/")
    expect(page.locator("main").get_by_text("Installing protects it")).to_be_visible()
    device.button(page).click()
    expect(device.panel(page).get_by_text("starts empty")).to_be_visible()


def test_the_installed_app_stores_itself_and_gives_no_advice(new_page, notes_server):
    page = new_page(service_workers="allow", user_agent=IPHONE)
    page.add_init_script(AS_INSTALLED)
    page.goto(notes_server.url)
    device.reaches(page, "ready")
    device.button(page).click()
    expect(device.panel(page)).to_be_visible()
    expect(page.get_by_text("Installing protects it")).to_be_hidden()


def test_the_browsers_offer_becomes_a_button(page, notes_server):
    device.visit(page, notes_server.url)
    page.evaluate("""dispatchEvent(Object.assign(
        new Event("beforeinstallprompt"), {prompt: () => window.prompted = true}))""")
    device.button(page).click()
    expect(page.get_by_text("Installing protects it")).to_be_hidden()
    device.panel(page).get_by_role("button", name="Install").click()
    assert page.evaluate("window.prompted")


def test_the_panel_is_accessible_and_works_by_keyboard(new_page, notes_server):
    page = new_page(service_workers="allow", user_agent=IPHONE, allow_errors=True)
    page.set_viewport_size({"width": 320, "height": 568})
    notes_server.faults["/road/"] = 404
    device.visit(page, notes_server.url)
    device.button(page).press("Enter")
    device.reaches(page, "changing")
    assert violations(page) == []
    notes_server.faults.clear()
    device.reaches(page, "ready")
    page.keyboard.press("Enter")
    expect(device.button(page)).to_be_focused()
    assert violations(page) == []


def test_an_attachment_in_the_installed_app_has_a_way_back(new_page, notes, notes_server):
    page = new_page(user_agent=IPHONE, allow_errors=True)
    page.add_init_script(AS_INSTALLED)
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="60"/>'
    links = "# Notes\n\n[map](térkép.svg), [plan](plan.txt), [lost](lost.pdf), [road](road.md)"
    notes.publish({"index.md": links, "térkép.svg": svg, "plan.txt": "north", "lost.pdf": "x"})
    notes_server.faults["/lost.pdf"] = 404
    page.goto(notes_server.url, wait_until="networkidle")
    device.mark_document(page)
    viewer = page.locator("dialog.attachment")

    for name, shown in (
        ("map", viewer.get_by_role("img", name="térkép.svg")),
        ("plan", viewer.frame_locator("iframe").get_by_text("north")),
        ("lost", viewer.get_by_text("did not load")),
    ):
        page.get_by_role("link", name=name, exact=True).tap()
        expect(shown).to_be_visible()
        if name == "map":
            assert violations(page) == []
        viewer.get_by_role("button", name="Back").tap()
        expect(viewer).to_have_count(0)
    page.get_by_role("link", name="road", exact=True).tap()
    expect(page.locator("h1")).to_have_text("Road")
    assert device.is_same_document(page)
