import re
from html import unescape

from playwright.sync_api import expect

from tests.browser.calculators.forms import Form
from tests.browser.offline import device

REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation",
    event => reportViolation(`${event.effectiveDirective} ${event.blockedURI}`))"""


def watch_violations(page):
    violations = []
    page.expose_function("reportViolation", lambda text: violations.append(text))
    page.add_init_script(REPORT_VIOLATIONS)
    return violations


def test_every_page_allows_only_its_own_files(built_site):
    pages = list(built_site.rglob("*.html"))
    assert len(pages) > 50
    for path in pages:
        head, policy = re.match(
            r'(?s)(.*?)<meta http-equiv="Content-Security-Policy" content="([^"]*)"',
            path.read_text("utf-8"),
        ).groups()
        assert not re.search("<(script|link|style)", head), path
        directives = {name: rest for name, *rest in map(str.split, unescape(policy).split(";"))}
        assert directives["default-src"] == ["'self'"], path
        assert directives.pop("img-src") == ["'self'", "data:"], path
        if path.name == "404.html":
            # It cannot know its address, so its style and script are inline.
            for name in ("style-src", "script-src"):
                assert directives[name].pop().startswith("'sha256-")
        sources = {source for rest in directives.values() for source in rest}
        assert sources == {"'self'", "'none'", "'wasm-unsafe-eval'"}, path


def test_the_policy_is_enforced(new_page, site_url):
    page = new_page(allow_errors=True)
    violations = watch_violations(page)
    page.goto(site_url)
    with page.expect_console_message():
        page.evaluate("""document.body.append(
            Object.assign(document.createElement("script"), {text: "window.ran = true"}))""")
    page.wait_for_load_state("networkidle")
    assert page.evaluate("window.ran") is None
    assert violations == ["script-src-elem inline"]


def test_nothing_violates_it_online_or_offline(new_page, server):
    page = new_page(service_workers="allow")
    page.add_init_script(device.HURRY)
    violations = watch_violations(page)

    def use_everything():
        page.goto(server.url + "magus/aiming/")
        page.locator("a.term").first.click()
        expect(page.locator(".preview")).to_be_visible()
        page.keyboard.press("Escape")
        form = Form(page, "magus.aiming")
        form.fill(ce=35)
        form.ready().tap("roll")
        expect(form.output("hit")).to_be_attached()
        device.search(page, "sfe").click()
        page.wait_for_url(re.compile("#"))

        for game in ("magus", "adnd"):
            device.follow(page, f"{server.url}{game}/fight/")
            fight = page.locator(f"[data-fight={game}][data-state=ready]")
            fight.wait_for()
            count = fight.locator("[data-combatant]").count()
            fight.locator("[data-action=add]").click()
            expect(fight.locator("[data-combatant]")).to_have_count(count + 1)
        with page.expect_download():
            fight.locator(".keeping [data-action=export]").click()

        device.reaches(page, "ready")
        device.button(page).click()
        expect(device.panel(page)).to_be_visible()

    use_everything()
    device.go_offline(page, server)
    use_everything()
    assert violations == []
