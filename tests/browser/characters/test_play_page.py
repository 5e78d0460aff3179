"""An evening on the play page, with every tap counted. The figures follow from the rule texts."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from rules.adnd import sheet as adnd
from rules.magus import sheet as magus
from rules.records.codec import encode
from tests.browser import stored
from tests.browser.calculators.forms import Form
from tests.browser.characters.screen import CharactersScreen
from tests.browser.fight.screen import FightScreen
from tests.browser.theme.test_accessibility import violations

WASM = "**/*.wasm"
NAME = '<b>Hero</b> & "Co"'
IS_ONE_WHOLE_LINE = """element => {
  const range = document.createRange();
  range.selectNodeContents(element);
  const boxes = [...range.getClientRects()];
  const edge = element.closest("button").getBoundingClientRect().right;
  return boxes.every(({ top, right }) => top < boxes[0].top + 8 && right <= edge);
}"""
HEROES = {
    "magus": magus.Sheet(
        **{"name": NAME, "side": "party", "max_fp": 30, "max_ep": 12},
        **{"sfe": 3, "ke": 20, "te": 50, "ve": 90, "ce": 40},
        weapons=(
            magus.Weapon(id="sword", name="Sword", dice="1k6+2", ke=6, value=14, ve=16),
            magus.Weapon(id="bow", name="Bow", kind="bow", dice="1k6", value=6),
        ),
    ),
    "adnd": adnd.Sheet(
        **{"name": NAME, "side": "party", "full_hp": 26, "ac": 4, "thac0": 16},
        weapons=(
            adnd.Weapon(id="sword", name="Sword", speed=5, dice="1d8", bonus=2),
            adnd.Weapon(id="bow", name="Bow", speed=7, dice="1d6", melee=False, rate_of_fire=2),
        ),
    ),
}


class PlayScreen(CharactersScreen):
    def __init__(self, page, site_url, game, hero=None, language="en"):
        super().__init__(page, site_url, game, language)
        page.goto(site_url + "about/")
        stored.write(page, game, {"sheet:hero": encode(hero or HEROES[game])})
        self.url += "#character=hero"
        self.answer = self.widget.locator("[data-part=answer]")
        self.open()

    def key(self, action):
        return self.widget.locator(f'[data-do="{action}"]')

    def entry(self, name):
        return self.widget.locator(f'[data-play] [data-field="{name}"] input')

    def do(self, action, *shown, **typed):
        """What is typed, and one tap."""
        for name, text in typed.items():
            self.entry(name.replace("attack", "attack-0")).fill(str(text))
        self.tap(self.key(action))
        for text in shown:
            expect(self.answer).to_contain_text(text)

    def by_phone(self, action):
        """Gives what the phone rolled."""
        self.do(action, "Rolled by the phone")
        caption = self.answer.locator(".caption").inner_text()
        return int(re.search(r"Rolled (\d+)", caption)[1]) or 100

    def points(self):
        gauges = self.widget.locator("[data-play] .gauge")
        return [int(each.get_attribute("data-value")) for each in gauges.all()]

    def places(self):
        """Where the keys are, and how far the weapons are from the wounds."""
        keys, wounds, arms = (
            self.widget.locator(f"[data-part={part}]").bounding_box()
            for part in ("keys", "wounds", "arms")
        )
        return keys, round(arms["y"] - wounds["y"])


@pytest.mark.pyodide
def test_an_evening_of_magus(page, site_url):
    play = PlayScreen(page, site_url, "magus")
    places = play.places()
    roll = play.by_phone("initiative")
    expect(play.answer).to_contain_text(f"Initiative: {20 + 6 + roll}")
    roll = play.by_phone("attack:0")
    expect(play.answer).to_contain_text("Miss" if roll == 1 else str(50 + 14 + roll))
    roll = play.by_phone("damage")
    expect(play.answer).to_contain_text(f"{roll + 2} Sp")
    play.do("attack:0", "132", "131", "82", attack=68)
    expect(play.answer).not_to_contain_text("phone")
    expect(play.entry("damage")).to_be_focused()
    play.do("damage", "7 Sp", damage=5)
    play.do("take_blow:False", wounds=10)
    play.do("take_blow:True", wounds=7)
    assert play.points() == [30 - 7 - 8, 12 - 4]
    play.do("heal:fp", wounds=6)
    assert (play.points(), play.taps, play.places()) == ([21, 8], 8, places)

    play.do("toggle_situation:charge")
    expect(play.widget.locator("[data-part=in-force]")).to_contain_text("Charge")
    play.tap(play.widget.locator('[data-total="0:1"]'))
    expect(page.locator("dialog[open] .sum td")).to_have_text(["50", "+14", "+20", "84"])
    play.tap("close")
    play.do("attack:0", "Overstrike! (+50)", target_ve=120, attack=86)

    play.do("wield:1")
    play.do("damage", "Not final", damage=6)
    expect(play.entry("damage")).to_be_focused()
    play.do("heal:fp", "+1 Fp", wounds=1)
    expect(play.entry("damage")).not_to_be_focused()
    play.entry("damage").fill("3")
    play.widget.locator("[data-notes]").fill("owes 5 gold")
    play.wait()
    play.reload()
    play.do("damage", "9 Sp")
    assert play.stored()[NAME]["notes"] == "owes 5 gold"
    play.tap("undo")
    expect(play.entry("damage")).to_have_value("3")
    expect(play.widget.locator(".kept")).to_have_text("6+")


@pytest.mark.pyodide
def test_an_evening_of_adnd(page, site_url):
    play = PlayScreen(page, site_url, "adnd")
    places = play.places()
    roll = play.by_phone("initiative")
    expect(play.answer).to_contain_text(f"Initiative: {roll + 5}")
    roll = play.by_phone("attack:0")
    told = {1: "Miss", 20: "Hit"}.get(roll, f"AC {16 - roll}".replace("-", "−"))
    expect(play.answer).to_contain_text(told)
    roll = play.by_phone("damage")
    expect(play.answer).to_contain_text(f"{roll + 2} damage")
    play.do("attack:0", "Hits AC 3", attack=13)
    play.do("damage", "9 damage", damage=7)
    play.do("take_blow", wounds=30)
    play.do("regain", wounds=9)
    assert (play.points(), play.taps, play.places()) == ([26 - 30 + 9], 7, places)

    play.do("wield:1")
    play.do("choose:range:medium")
    play.do("attack:0", "Miss", "13 or more", target_ac=5, attack=12)
    play.do("attack:0", attack=21)
    expect(play.widget.locator(".fault")).to_contain_text("20")

    play.entry("attack-0").fill("")
    play.entry("wounds").fill("2")
    play.key("take_blow").dblclick()
    play.wait().reload()
    assert play.points() == [3]
    play.tap("undo")
    assert play.points() == [5]
    expect(play.entry("wounds")).to_have_value("2")


def test_undo_takes_the_newest_step_and_says_which(page, site_url):
    play = PlayScreen(page, site_url, "adnd")
    play.do("take_blow", "−4 hp", wounds=4)
    play.tap("clone")
    expect(play.widget.locator(".character-head h2")).to_be_focused()
    play.do("take_blow", wounds=7)
    play.tap("list")
    expect(play.rows.last).to_be_focused()
    play.pick(f"{NAME} 2")
    play.tap("undo")
    assert [play.stored()[name]["hp_lost"] for name in (NAME, f"{NAME} 2")] == [4, 0]
    expect(play.answer).to_contain_text("Undone", use_inner_text=True)
    expect(play.answer).not_to_contain_text("19/26")

    # Undoing the clone leaves its page.
    play.tap("undo")
    expect(play.rows).to_have_count(1)
    expect(play.widget.locator("[data-latest]")).to_contain_text(f"Undone: Added: {NAME} 2")
    play.pick(NAME)
    play.tap("undo")
    expect(play.entry("wounds")).to_have_value("4")
    expect(play.widget.locator("[data-action=undo]")).to_be_disabled()

    # The amount may be meant for either key.
    play.entry("wounds").press("Enter")
    expect(play.key("take_blow")).to_be_focused()
    assert play.wait().points() == [26]


def test_a_phone_shows_long_words_and_answers_whole(page, site_url):
    name = "Fejvadászkardocska"
    hero = replace(HEROES["magus"], ke=120, weapons=(magus.Weapon(id="long", name=name),))
    play = PlayScreen(page, site_url, "magus", hero, "hu")
    play.do("initiative", "Kezdeményezés: 128", initiative=8)
    for text in (play.key("wield:0"), play.answer.locator(".big")):
        assert text.evaluate(IS_ONE_WHOLE_LINE)


IS_CUT_OFF = """bar => [...bar.querySelectorAll(".in-force *, .big, .more *, .roll-key > button")]
  .filter(each => {
    const box = each.getBoundingClientRect(), parent = each.parentElement.getBoundingClientRect();
    return box.right > innerWidth || box.bottom > Math.min(parent.bottom + 2, innerHeight);
  }).map(each => each.textContent)"""


def test_a_phone_has_room_for_the_target_the_situations_and_the_whole_answer(page, site_url):
    page.set_viewport_size({"width": 360, "height": 740})
    play = PlayScreen(page, site_url, "magus", language="hu")
    bar = play.widget.locator(".undo-bar")
    header, dock = page.locator(".site-header").bounding_box(), bar.bounding_box()
    assert header["height"] + dock["height"] < 740 / 3
    situation = play.widget.locator("[data-do^=toggle_situation]").first.bounding_box()
    assert situation["y"] + situation["height"] < dock["y"]

    for name in ("charge", "higher", "surprise"):
        play.do(f"toggle_situation:{name}")
    play.do("take_blow:True", wounds=5)
    play.do("attack:0", "Túlütés", attack=90)
    assert bar.evaluate(IS_CUT_OFF) == []
    page.evaluate("document.documentElement.style.fontSize = '150%'")
    assert bar.evaluate(IS_CUT_OFF) == []

    page.evaluate("document.documentElement.style.fontSize = ''")
    page.set_viewport_size({"width": 740, "height": 360})
    page.evaluate("scrollTo(0, 0)")
    for each in (play.key("attack:0"), play.key("take_blow:True"), play.answer.locator(".big")):
        expect(each).to_be_in_viewport(ratio=1)

    # So tall that the bar covers no control, which axe would call too small.
    page.set_viewport_size({"width": 360, "height": 2400})
    assert violations(page) == []


def test_a_negative_ac_needs_no_minus_on_the_keypad(page, site_url):
    play = PlayScreen(page, site_url, "adnd")
    sign = play.widget.locator("[data-field=target_ac] [data-sign]")
    play.tap(sign)
    page.keyboard.type("2")
    play.do("attack:0", "AC −2", "18 or more", attack=17)
    play.tap(sign)
    play.reload().do("attack:0", "AC 2", "14 or more", attack=17)


def test_a_tap_that_an_unheard_tab_has_overtaken_is_taken_back_with_its_number(page, site_url):
    play = PlayScreen(page, site_url, "adnd")
    stored.write(page, "adnd", {"condition:hero": {"hp_lost": 9}}, is_heard=False)
    play.do("take_blow", wounds=4)
    expect(play.notice("overtaken")).to_be_visible()
    expect(play.entry("wounds")).to_have_value("4")
    play.do("take_blow")
    assert play.stored()[NAME]["hp_lost"] == 9 + 4


def hold_python(page):
    """Gives a function that lets it start."""
    held = []
    page.context.route(WASM, lambda route: held.append(route))

    def release():
        page.context.route(WASM, lambda route: route.continue_())
        for route in held:
            route.continue_()

    return release


@pytest.mark.pyodide
def test_the_play_page_is_back_before_python_and_keeps_one_tap(page, site_url):
    play = PlayScreen(page, site_url, "adnd")
    play.do("take_blow", wounds=4)
    release = hold_python(page)
    with page.context.expect_event("request", lambda request: request.url.endswith(".wasm")):
        page.reload()
    expect(play.answer).to_contain_text("−4 hp")
    play.entry("wounds").fill("3")
    for action in ("take_blow", "take_blow", "regain"):
        page.keyboard.press("Shift")
        play.key(action).tap()
    expect(play.key("take_blow")).to_have_attribute("aria-busy", "true")
    release()
    expect(play.answer).to_contain_text("−3 hp")
    assert play.wait().points() == [26 - 4 - 3]


@pytest.mark.parametrize(
    ("change", "is_shown"),
    [
        ("", True),
        ("character", False),
        ("localStorage[root + 'settings'] = JSON.stringify({version: 1, rulings})", False),
        ("location.assign(location.href.replace('/en/', '/'))", False),
    ],
    ids=["same", "character", "rulings", "language"],
)
@pytest.mark.pyodide
def test_only_what_is_still_true_is_put_back(page, site_url, change, is_shown):
    play = PlayScreen(page, site_url, "adnd")
    play.do("take_blow", wounds=4)
    hold_python(page)
    page.reload()
    expect(play.answer).to_be_visible()
    if change == "character":
        stored.write(page, "adnd", {"condition:hero": {"hp_lost": 9}}, is_heard=False)
        change = ""
    names = "const root = 'harcrend:/repo/:', rulings = {'adnd.parry': 'warrior_bonus'};"
    with page.expect_navigation():
        page.evaluate(
            f"() => {{ {names} {change}; {'' if 'assign' in change else 'location.reload()'} }}"
        )
    notes = play.widget.locator("[data-notes]")
    expect(play.widget.locator("[data-open]")).to_be_visible()
    expect(notes).to_be_editable()  # The table has been read.
    expect(play.answer).to_be_visible(visible=is_shown)
    if is_shown:
        notes.press_sequentially("owes 5")
        expect(play.answer).to_be_visible()
        assert play.stored()[NAME]["notes"] == "owes 5"


def test_nothing_typed_before_the_table_is_read_is_lost(page, site_url):
    play = PlayScreen(page, site_url, "magus")
    page.add_init_script(stored.HOLD_DATABASE)
    page.reload()
    notes = play.widget.locator("[data-notes]")
    expect(notes).to_be_visible()
    expect(notes).not_to_be_editable()
    setting = play.widget.locator("[data-edit]").first
    setting.evaluate("box => box.closest('details')?.setAttribute('open', '')")
    setting.fill("7")
    setting.blur()
    page.evaluate("isDatabaseHeld = false")
    play.wait()
    expect(play.widget.locator("[data-notice]:visible")).to_have_count(0)
    expect(setting).to_have_attribute("data-value", "7")
    expect(notes).to_be_editable()


@pytest.mark.pyodide
def test_a_calculators_last_answer_is_back_before_python(page, site_url):
    form = Form.open(page, site_url, "magus.aiming")
    form.fill(ce=77)
    form.shows(needed_roll=30 + 20 + 35 + 1 - 77)
    hold_python(page)
    page.reload()
    expect(form.root).to_have_attribute("data-recalled", "")
    form.shows(needed_roll=9)
    form.fill(ce=70)
    expect(form.root.locator("[data-output]")).to_have_count(0)


@pytest.mark.pyodide
def test_the_home_page_leads_on_in_one_tap_without_python(page, site_url):
    play = PlayScreen(page, site_url, "magus")
    fight = FightScreen(page, site_url, "adnd").open()
    for _ in range(2):
        fight.main()
    page.context.route(WASM, lambda route: pytest.fail("The home page started Python."))
    page.goto(site_url + "en/")
    links = page.locator(".resume a:visible")
    expect(links).to_have_text([NAME, "AD&D, round 1"])
    expect(links.last).to_have_attribute("href", re.compile("adnd/fight/$"))
    page.context.unroute(WASM)
    links.first.tap()
    expect(play.key("attack:0")).to_be_visible(timeout=60_000)
