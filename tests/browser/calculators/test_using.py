"""From a rule to an answer, on a phone, with the real runtime."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.calculators.forms import Form

NAME = '<b>Ork</b> & "Tsa"'


@pytest.mark.pyodide
def test_a_rule_page_answers_and_leads_on_to_damage(page, site_url):
    page.goto(site_url + "magus/aiming/")
    aiming = Form(page, "magus.aiming")
    aiming.fill(ce=60, distance="12,5")
    aiming.pick("behaviour", "still")
    aiming.ready().shows(target_ve=43, needed_roll=2)
    aiming.fill(roll="00")
    aiming.shows(hit=True, overstrike=True)

    aiming.root.locator("[data-lead]").click()
    damage = Form(page, "magus.damage").ready()
    expect(damage.control("margin")).to_have_value(str(60 + 100 - 43))
    expect(damage.control("roll_00")).to_be_checked()
    damage.fill(damage=5, sfe=4)
    damage.shows(ep_lost=5 + 3, fp_lost=16)


@pytest.mark.pyodide
def test_reading_does_not_fetch_the_runtime(page, site_url):
    fetched = []
    page.context.on("request", lambda request: fetched.append(request.url))
    page.goto(site_url + "magus/aiming/", wait_until="networkidle")
    page.mouse.wheel(0, 2000)
    expect(Form(page, "magus.aiming").output("target_ve")).to_have_count(1)
    expect(Form(page, "magus.aiming").headline).to_be_visible()
    assert [url for url in fetched if "mount.js" in url]
    assert not [url for url in fetched if "/python/worker.js" in url or "/runtime/" in url]


def test_the_first_answer_is_in_the_html(new_page, site_url):
    page = new_page(java_script_enabled=False)
    page.goto(site_url + "magus/aiming/")
    form = Form(page, "magus.aiming")
    expect(form.control("distance")).to_have_value("20")
    form.shows(target_ve=30 + 20 + 35)
    expect(form.headline).to_be_visible()
    assert "JavaScript" in form.root.inner_text()


def test_an_emptied_field_withdraws_the_answer_and_keeps_the_focus(page, site_url):
    form = Form.open(page, site_url, "magus.aiming")
    form.fill(distance=40, ce="")
    expect(form.field("ce").locator(".fault")).to_have_text("Írj be egy számot.")
    expect(form.root.locator("[data-output]")).to_have_count(0)
    expect(form.root.locator("[data-part=headline]")).to_be_hidden()
    expect(form.control("ce")).to_be_focused()
    page.keyboard.type("35")
    form.shows(target_ve=105, needed_roll=71)
    expect(form.root.locator(".fault")).to_have_count(0)


def test_minus_ten_needs_no_minus_key(page, site_url):
    form = Form.open(page, site_url, "adnd.attack")
    form.fill(thac0=5, ac=10)
    form.field("ac").locator("[data-sign]").tap()
    form.shows(target_ac=-10, needed_roll=15)
    form.field("ac").locator('[data-step="-1"]').tap()
    form.control("ac").press("ArrowDown")
    form.shows(target_ac=-12)


def test_the_answer_stays_in_view_while_the_inputs_scroll(page, site_url):
    form = Form.open(page, site_url, "magus.aiming")
    form.unfold()
    form.pick("situations", "dazed")
    assert page.evaluate("scrollY") > 500
    expect(form.root.locator("[data-part=headline]")).to_be_in_viewport(ratio=1)


def test_each_term_of_the_sum_links_to_its_rule(page, site_url):
    form = Form.open(page, site_url, "magus.aiming")
    form.root.locator(".sums summary").click()
    assert form.root.locator(".sum tbody th").count() == form.root.locator(".sum tbody a").count()
    form.root.locator(".sum tr", has_text="+35").locator("a").click()
    expect(page).to_have_url(site_url + "magus/aiming/#behaviour")


def test_a_preset_fills_the_form_and_stays_editable(page, site_url):
    form = Form.open(page, site_url, "magus.damage")
    form.control("weapon").select_option(label="Ramiera")
    expect(form.control("dice")).to_have_value("1k6+2")
    form.fill(dice="1k1+6")
    form.tap("roll")
    expect(form.control("roll")).to_have_value("1")
    form.shows(fp_lost=7)

    form.control("weapon").select_option("long_sword")
    expect(form.control("cutting")).to_be_checked()
    expect(form.fold_of("cutting")).to_contain_text(form.field("cutting").text_content())
    form.control("weapon").select_option("")
    expect(form.control("cutting")).not_to_be_checked()
    expect(form.control("dice")).to_have_value("")
    expect(form.fold_of("cutting")).to_be_empty()
    form.tap("undo")
    expect(form.control("cutting")).to_be_checked()


def test_your_own_weapon_takes_the_time_that_the_form_began_with(page, site_url):
    for name in ("magus.timeline", "magus.spell_race"):
        form = Form.open(page, site_url, name)
        form.unfold()
        form.control("weapon").select_option("halberd")
        expect(form.control("attack_segments")).not_to_have_value("3")
        form.control("weapon").select_option("")
        expect(form.control("attack_segments")).to_have_value("3")


def test_fighters_are_added_removed_and_rolled_for(page, site_url):
    form = Form.open(page, site_url, "magus.initiative")
    form.tap("remove-row")
    form.tap("add-row")
    page.keyboard.type(NAME)
    form.control("ke").last.fill("400")
    form.control("roll").last.fill("1")
    form.control("ke").first.fill("200")
    form.control("name").first.fill("A")
    form.control("name").nth(1).fill("B")
    form.tap("roll")
    form.shows(order=[[NAME], ["A"], ["B"]])
    expect(form.root.locator(".ranking b").first).to_have_text(NAME)
    expect(form.control("roll").first).to_have_value(re.compile(r"^\d+$"))
    expect(form.control("roll").last).to_have_value("1")

    form.control("ke").nth(1).fill("sok")
    expect(form.root.locator(".rows > li").nth(1).locator(".fault")).to_contain_text("sok")


def test_a_field_appears_when_it_applies(page, site_url):
    form = Form.open(page, site_url, "magus.aiming")
    expect(form.control("martial_ve")).to_be_hidden()
    form.pick("behaviour", "dodging")
    form.fill(martial_ve=150)
    form.shows(target_ve=150)
    form.fill(martial_ve="x")
    form.pick("behaviour", "still")
    form.shows(target_ve=30 + 20)


def test_an_answer_is_announced(page, site_url):
    form = Form.open(page, site_url + "en/", "dice")
    form.fill(expression="1d4", at_least=4)
    expect(form.root.locator("[data-announce]")).to_contain_text("4 or more: 25%")


def test_an_undo_leaves_the_rows_and_their_open_folds(page, site_url):
    form = Form.open(page, site_url, "magus.initiative")
    form.unfold()
    form.control("wounded").first.check()
    form.tap("undo")
    expect(form.control("wounded").first).not_to_be_checked()
    expect(form.control("wounded").first).to_be_visible()

    form.control("wounded").first.check()
    form.tap("remove-row")
    expect(form.root.locator(".rows :checked")).to_have_count(0)
    form.tap("undo")
    expect(form.control("name")).to_have_count(3)
    expect(form.control("name").first).to_have_value("Alyr")
    expect(form.control("wounded").first).to_be_checked()
    expect(form.root.locator(".rows :checked")).to_have_count(1)


def test_the_script_names_what_each_fold_holds_as_the_build_did(page, site_url, built_site):
    """A page is read without the script, so both have to know the words."""
    pages = (file.read_text("utf-8") for file in built_site.rglob("index.html"))
    page.goto(site_url + "about/")
    built, refreshed = page.evaluate(
        """async texts => {
          const main = document.querySelector("script[src$='/js/main.js']").src;
          const {refreshFields} = await import(new URL("form/refresh.js", main));
          const all = (holder, selector) => [...holder.querySelectorAll(selector)];
          const pages = texts.map(text => new DOMParser().parseFromString(text, "text/html"));
          const folds = pages.flatMap(each => all(each, "[data-fold-holds]"));
          const built = folds.map(fold => fold.textContent);
          pages.flatMap(each => all(each, "form")).forEach(refreshFields);
          return [built, folds.map(fold => fold.textContent)];
        }""",
        [text for text in pages if "data-fold-holds" in text],
    )
    assert any(built)
    assert refreshed == built


def test_an_edit_made_as_an_answer_arrives_is_answered_too(page, site_url):
    form = Form.open(page, site_url, "magus.aiming")
    edit_twice = """async box => {
        const type = value => {
            box.value = value;
            box.dispatchEvent(new Event("input", {bubbles: true}));
        };
        const answered = new Promise(done => box.form.addEventListener("answer", done));
        type(11);
        await answered;
        type(22);
    }"""
    form.control("ce").evaluate(edit_twice)
    form.shows(total_ce=22)
