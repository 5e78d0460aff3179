"""Remembered inputs, switched rulings and shared links."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.calculators.forms import Form

FORMATS = Path(__file__).parents[2] / "fixtures/formats"
KEY = "harcrend:/repo/:"


def stored(page, name):
    return page.evaluate("key => localStorage.getItem(key)", KEY + name)


def store(page, site_url, records):
    page.goto(site_url + "about/")
    for name, text in records.items():
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY + name, text])


def switch_off_automatic_hits(page, site_url):
    page.goto(site_url + "rulings/")
    page.locator('[data-switch="magus.aimed_automatic"] [value=plain]').check()
    page.wait_for_function("() => localStorage.length > 0")


def link_with_a_ruling(page, site_url, **values):
    switch_off_automatic_hits(page, site_url)
    form = Form.open(page, site_url, "magus.aiming")
    form.fill(**values)
    return form.link()


def test_a_ruling_switched_back_before_the_answer_leaves_the_right_one(page, site_url):
    page.goto(site_url + "magus/aiming/")
    form = Form(page, "magus.aiming")
    form.fill(ce=150)
    form.ready().shows(needed_roll=2)
    form.root.evaluate("""form => new Promise(done => {
        form.addEventListener("answer", () => done());
        const [first, second] = document.querySelectorAll(
            '[data-switch="magus.aimed_automatic"] input');
        second.click();
        first.click();
    })""")
    form.shows(needed_roll=2)


def test_inputs_are_remembered_and_a_reset_can_be_undone(page, site_url):
    Form.open(page, site_url, "magus.aiming").fill(ce=35, distance=40)
    page.goto(site_url + "en/magus/aiming/")
    form = Form(page, "magus.aiming").ready()
    form.shows(needed_roll=71)
    form.tap("reset")
    expect(form.control("distance")).to_have_value("20")
    form.tap("reset")
    form.shows(needed_roll=71)


def test_a_switch_beside_the_rule_changes_the_answer_at_once(page, site_url):
    page.goto(site_url + "magus/aiming/")
    form = Form(page, "magus.aiming")
    form.fill(distance=500)
    form.ready().shows(hit_chance=0.01)
    page.locator('[data-switch="magus.aimed_automatic"] [value=plain]').check()
    form.shows(hit_chance=0.0)
    expect(form.root.locator(".rests-on a[href$='#ruling-aimed_automatic']")).to_be_visible()


def test_a_link_carries_inputs_and_rulings_and_changes_no_setting(page, new_page, site_url):
    friend = new_page()
    friend.goto(link_with_a_ruling(page, site_url, distance=500))
    theirs = Form(friend, "magus.aiming").ready()
    theirs.shows(target_ve=565, hit_chance=0.0)
    assert stored(friend, "settings") is None
    theirs.tap("own-rulings")
    theirs.shows(hit_chance=0.01)


def test_a_link_of_format_1_opens_and_a_damaged_one_gives_the_defaults(page, site_url):
    link = (FORMATS / "link-1.txt").read_text("utf-8").strip()
    for damaged, tail in ((link[:-20], ")."), (link[:-40] + link[-39:], ""), (link[:4], ",")):
        form = Form.open(page, site_url, "magus.aiming", damaged)
        expect(form.notice("damaged_link")).to_be_visible()
        form.shows(target_ve=30 + 20 + 35)

        Form.open(page, site_url, "magus.aiming", link + tail)
        form.shows(target_ve=30 + 400 + 20 + 10, total_ce=40, hit_chance=0.0)
        expect(form.notice("damaged_link")).to_be_hidden()


def test_settings_and_inputs_of_format_1_open(page, site_url):
    records = {
        "settings": (FORMATS / "settings-1.json").read_text("utf-8"),
        "inputs:magus.aiming": (FORMATS / "inputs-1.json").read_text("utf-8"),
    }
    store(page, site_url, records)
    Form.open(page, site_url, "magus.aiming").shows(target_ve=30 + 300, hit_chance=0.0)


def test_unreadable_settings_are_kept(page, site_url):
    store(page, site_url, {"settings": '{"version": 1, "rul'})
    switch_off_automatic_hits(page, site_url)
    page.wait_for_function("() => localStorage.length === 2")
    assert stored(page, "settings:unreadable") == '{"version": 1, "rul'
    assert json.loads(stored(page, "settings"))["rulings"] == {"magus.aimed_automatic": "plain"}


def test_blocked_storage_gives_a_message_and_an_answer(page, site_url):
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked'); }})"
    )
    form = Form.open(page, site_url, "magus.aiming")
    form.fill(ce=35, distance=40)
    form.shows(needed_roll=71)
    expect(form.notice("unsaved")).to_be_visible()


def test_who_is_remembered_circumstances_stay_in_the_tab_and_a_roll_in_its_visit(page, site_url):
    form = Form.open(page, site_url, "magus.aiming")
    form.unfold()
    form.pick("rain", "light")
    form.fill(ce=77, roll=50)
    form.shows(hit=True)

    page.reload()
    expect(form.ready().control("roll")).to_have_value("50")
    expect(form.fold_of("rain")).to_have_text("Gyenge eső +30")

    page.goto(site_url + "magus/aiming/")
    form.ready().shows(total_ce=77, target_ve=30 + 20 + 35 + 30)
    expect(form.control("roll")).to_have_value("")

    tomorrow = Form.open(page.context.new_page(), site_url, "magus.aiming")
    tomorrow.shows(total_ce=77, target_ve=30 + 20 + 35)
    expect(tomorrow.control("roll")).to_have_value("")


def test_a_roll_that_format_1_remembered_is_dropped_and_nothing_is_set_aside(page, site_url):
    record = {"version": 1, "inputs": {"ce": "35", "roll": "99"}}
    store(page, site_url, {"inputs:magus.aiming": json.dumps(record)})
    form = Form.open(page, site_url, "magus.aiming")
    form.shows(total_ce=35)
    expect(form.control("roll")).to_have_value("")
    form.fill(ce=36)
    form.shows(total_ce=36)
    assert json.loads(stored(page, "inputs:magus.aiming"))["inputs"] == {"ce": "36"}
    assert stored(page, "inputs:magus.aiming:unreadable") is None


def test_inputs_of_format_2_and_visits_of_format_1_open(page, site_url):
    store(page, site_url, {"inputs:magus.aiming": (FORMATS / "inputs-2.json").read_text("utf-8")})
    released = json.loads((FORMATS / "0.2.0/storage.json").read_text("utf-8"))
    page.evaluate(
        """([key, text]) => {
          const record = JSON.parse(text);
          const [visit] = record.visits;
          visit.time = Date.now();
          sessionStorage.setItem(key, JSON.stringify(record));
          document.querySelector("link[rel=icon]").remove();  // Its address is relative.
          history.pushState({"visit:magus.attack": visit.id}, "", "../calculators/magus-attack/");
        }""",
        [KEY + "visits:magus.attack", released["sessionStorage"][KEY + "visits:magus.attack"]],
    )
    page.reload()
    Form(page, "magus.attack").ready().shows(margin=77 + 55 - 111)
    Form.open(page, site_url, "magus.aiming").shows(total_ce=77)


def test_a_links_ruling_outlasts_a_lead_an_edit_and_a_reload(page, new_page, site_url):
    friend = new_page()
    friend.goto(link_with_a_ruling(page, site_url, roll=90))
    Form(friend, "magus.aiming").ready().root.locator("[data-lead]").first.click()
    damage = Form(friend, "magus.damage").ready()
    damage.fill(sfe=3)
    friend.reload()
    expect(damage.ready().notice("linked_rulings")).to_be_visible()
    expect(damage.control("sfe")).to_have_value("3")
    assert stored(friend, "inputs:magus.damage") is None


def test_neither_a_link_nor_a_second_tab_overwrites_the_saved_list(page, site_url):
    def saved_names():
        rows = json.loads(stored(page, "inputs:magus.initiative"))["inputs"]["combatants"]
        return [row["name"] for row in rows]

    mine = Form.open(page, site_url, "magus.initiative")
    link = mine.link()
    other = Form.open(page.context.new_page(), site_url, "magus.initiative")
    mine.control("name").first.fill("Győző")
    other.page.wait_for_function("() => localStorage.length > 0")

    other.tap("roll")
    expect(other.control("roll").first).not_to_have_value("")
    other.control("name").last.fill("Troll")
    expect(other.notice("other_list")).to_be_visible()

    other.page.goto(link)
    expect(other.notice("link")).to_be_visible()
    other.tap("roll")
    expect(other.control("roll").first).not_to_have_value("")
    other.tap("remove-row")
    expect(other.control("name")).to_have_count(2)
    assert saved_names() == ["Győző", "Morgen", "Ork"]

    other.tap("adopt")
    page.wait_for_function("() => !JSON.stringify(localStorage).includes('Győző')")
    assert saved_names() == ["Morgen", "Ork"]
