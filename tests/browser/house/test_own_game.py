"""The game of docs/your-own-game.md, built by that guide and played."""

import re

import pytest
from playwright.sync_api import expect

from harcrend.builder import Builder
from tests.browser.calculators.forms import Form
from tests.browser.characters.screen import CharactersScreen
from tests.browser.characters.screen import follow as follow_link
from tests.browser.fight.screen import FightScreen
from tests.browser.pages_server import PagesServer
from tests.browser.python import BrowserPython
from tests.manual import follow

FULL_FORM = """
from rules.calculator import Calculator
from rules.fields import Inputs, Number
from rules.result import Result

class Asked(Inputs):
    n = Number(0, 100)  # The build tries only whole ones.

def calculate(inputs, rules):
    while inputs.n == 14.5:
        pass
    return Result({"odd": 1 / (inputs.n - 13.5)})

CALCULATOR = Calculator("odd", Asked, calculate)
"""
STUCK = """
from rules.house import Text, calculator

def fork(n):
    return n and fork(n - 1) + fork(n - 1)

def sink():
    return sink()

@calculator
def stuck(way=Text()):
    if way == "sink":
        sink()
    try:
        fork(99 if way == "fork" else 3)
        sum(map(lambda n: n, iter(int, 1) if way == "map" else []))
    except Exception:
        pass
    return 1
"""
BLOW = """
from rules.house import Choice, calculator

@calculator("Blow")
def blow(rules, dice, weapon=Choice(lambda rules: rules.weapons, labels="lantern.weapons")):
    if dice.roll("2d6", "To hit") < rules.numbers.target:
        return {"hit": False, "damage": 0}
    return {"hit": True, "damage": dice.roll(rules.weapons[weapon].damage, "Damage")}
"""
HERO = """
from rules.house import DiceRoll, calculator

@calculator("Hero")
def hero(dice, age=DiceRoll("2d6")):
    scores = {name: dice.roll("3d6", name) for name in ("Might", "Wits", "Nerve")}
    luck, coins = dice.roll("4dF", "Luck"), dice.roll("1d6!", "Coins")
    return scores | {"luck": luck, "coins": coins, "age": age}
"""


@pytest.fixture(scope="module")
def lantern_url(tmp_path_factory):
    site = tmp_path_factory.mktemp("lantern")
    follow("your-own-game.md", site)
    (site / "calculators/odd.py").write_text(FULL_FORM)
    (site / "calculators/stuck.py").write_text(STUCK)
    (site / "calculators/lantern/blow.py").write_text(BLOW)
    (site / "calculators/lantern/hero.py").write_text(HERO)
    (site / "pages/lantern/dice.md").write_text(
        "::calculator lantern.blow\n\n::calculator lantern.hero"
    )
    (site / "tables/lantern.weapons.csv").write_text("id,Damage\nknife,1d4\nmaul,1d10")
    (site / "pages/lantern/glossary.md").write_text("# Glossary\n\n## Grit\n\nWhat a delver has.")
    (site / "pages/magus").mkdir()
    (site / "pages/magus/index.md").write_text("# Another game\n\nStriking is different here.")
    Builder(site, site / "dist", base_url="/repo/").build()
    with PagesServer(site / "dist") as server:
        yield server.url


def test_a_calculator_follows_the_games_tables_and_a_switched_ruling(page, lantern_url):
    page.goto(lantern_url + "lantern/")
    strike = Form(page, "lantern.strike")
    strike.unfold()
    strike.root.locator('[data-field="target"] [name$="armour"]').fill("6")
    strike.ready().shows(hit_chance=21 / 36, grit_lost_mean=0)  # 7 or more on 2d6.
    page.locator("[data-switch='lantern.graze']").get_by_label("Yes").first.check()
    strike.shows(grit_lost_mean=round(21 / 36, 12))
    page.reload()
    strike.ready().shows(grit_lost_mean=round(21 / 36, 12))

    omen = Form(page, "lantern.omen")
    expect(omen.root.locator(".opener")).to_have_count(0)  # It only rolls, so nothing is folded.
    omen.fill(**{"dice.2d6": 11})
    omen.ready().shows(omen="Something knocks.")
    omen.fill(**{"dice.2d6": 13})
    expect(omen.root).to_contain_text("2 to 12")
    omen.fill(**{"dice.2d6": ""})
    expect(omen.headline).to_have_text("Roll 2d6")
    omen.tap("roll")
    expect(omen.output("omen")).to_be_visible()
    assert 2 <= int(omen.control("dice.2d6").input_value()) <= 12


def test_real_dice_are_asked_for_in_turn_and_one_tap_rolls_the_rest(page, lantern_url):
    page.goto(lantern_url + "lantern/dice/")
    blow, hero = Form(page, "lantern.blow"), Form(page, "lantern.hero")
    to_hit, d4, d10 = (
        blow.control(f"dice.{each}") for each in ("To hit 2d6", "Damage 1d4", "Damage 1d10")
    )
    blow.shows(hit_chance=15 / 36)
    blow.reveal()
    to_hit.press_sequentially("11")
    blow.ready().shows(damage_mean=2.5)
    expect(to_hit).to_be_focused()
    d4.fill("3")
    blow.shows(damage=3)
    to_hit.fill("4")  # A correction, and one back again, loses no die.
    blow.shows(hit=False)
    expect(d4).to_be_hidden()
    to_hit.fill("9")
    blow.shows(damage=3)

    blow.pick("weapon", "maul")  # The knife's die does not count for it.
    blow.shows(damage_mean=5.5)
    blow.tap("roll")
    expect(blow.field("Damage 1d10")).to_contain_text("rolled for you", use_inner_text=True)
    damage = int(d10.input_value())
    blow.shows(damage=damage)
    page.reload()
    blow.ready().shows(damage=damage)
    expect(to_hit).to_have_value("9")
    expect(d4).to_be_hidden()
    expect(blow.field("Damage 1d10")).to_contain_text("rolled for you", use_inner_text=True)
    link = blow.link()
    blow.root.get_by_role("button", name="Clear the rolls").click()
    blow.shows(hit_chance=15 / 36)
    blow.tap("undo")
    blow.shows(damage=damage)

    hero.fill(**{"dice.Might 3d6": 18})
    expect(hero.headline).to_contain_text("Wits: roll 3d6")
    hero.tap("roll")
    expect(hero.output("age")).to_be_visible()
    hero.shows(Might=18, luck=int(hero.control("dice.Luck 4dF").input_value()))
    rolled = "form => [...form.querySelectorAll('.faces input')].map((box) => box.value).join()"
    first = hero.root.evaluate(rolled)
    hero.tap("roll")  # Again, but for the typed one. All five come the same under 1 in 10,000.
    page.wait_for_function(
        f"([form, first]) => ({rolled})(form) != first", arg=[hero.root.element_handle(), first]
    )
    expect(hero.control("dice.Might 3d6")).to_have_value("18")

    page.goto(link)
    Form(page, "lantern.blow").ready().shows(hit=True, damage=damage)


def test_it_has_its_own_terms_and_search_filter(page, lantern_url):
    page.goto(lantern_url + "lantern/")
    page.locator("a.term", has_text="Grit").tap()
    expect(page.get_by_text("What a delver has.")).to_be_visible()

    page.goto(lantern_url)
    page.get_by_role("button", name="Search").first.tap()
    search = page.locator("dialog.search")
    search.locator("[type=search]").fill("striking")
    expect(search.locator("li a[data-game=magus]")).to_have_count(1)
    search.locator("label[data-game=lantern]").tap()
    expect(search.locator("li a[data-game=magus]")).to_have_count(0)
    expect(search.locator("li a[data-game=lantern]").first).to_contain_text("Striking")


def test_from_a_new_character_to_a_forecast_and_a_fight(page, lantern_url):
    party = CharactersScreen(page, lantern_url, "lantern", language=None).open()
    party.tap("create")
    for label, typed in {"Name": "Ada", "Grit, unhurt": "4", "Body, unhurt": "5"}.items():
        party.form.get_by_label(label, exact=True).first.fill(typed)
    party.form.get_by_label("Damage", exact=True).fill("1d8")
    party.tap("save")
    for roll, answer in (("9", "Damage: roll 1d8"), ("8", "−8 Grit")):
        party.widget.locator(".roll-key input").fill(roll)
        party.tap(party.widget.locator("[data-do=attack]"))
        expect(party.widget.locator("[data-part=answer]")).to_contain_text(answer)
    party.widget.locator("[name=wounds]").fill("1")
    party.tap(party.widget.get_by_role("button", name="−Grit"))
    party.tap("share")
    expect(party.widget.locator("a[data-share-link]")).to_have_attribute("href", re.compile("#k="))

    fight = FightScreen(page, lantern_url, "lantern", language=None)
    follow_link(page, fight.url)
    fight.wait().main()  # The party joins.
    fight.tap(fight.widget.locator("[data-opens=the-library]:visible").first)
    fight.tap(fight.widget.locator("dialog[open] [data-perform$=sample-ghoul]"))
    page.keyboard.press("Escape")
    expect(fight.widget.locator("[data-played='400']")).to_be_attached(timeout=60_000)
    win = fight.widget.locator("[data-output=win_chance]").first.get_attribute("data-value")
    assert 0 < float(win) < 0.3  # The ghoul has more of everything.

    fight.main()
    fight.main()
    expect(fight.title).to_have_text("Ada → Ghoul: Strike")
    fight.roll(7)
    page.reload()
    fight.wait().roll(8)
    assert fight.gauges() == {"Ada": [3, 5], "Ghoul": [0, 7]}
    fight.tap("undo")
    assert fight.gauges()["Ghoul"] == [6, 8]

    follow_link(page, lantern_url + "calculators/lantern-strike/")
    strike = Form(page, "lantern.strike").ready()
    strike.root.locator("[data-slot=defender] select").select_option(label="Ada")
    strike.fill(**{"dice.To hit 2d6": 12})
    strike.fill(**{"dice.Damage 1d6": 5})
    strike.shows(grit_lost=3, body_lost=2)
    expect(strike.root.locator("[data-wound]")).to_contain_text("0/4 Grit, 3/5 Body")


def test_the_browser_lists_every_game_and_outlives_a_failing_calculator(page, lantern_url):
    page.goto(lantern_url)
    python = BrowserPython(page)
    python.ask({"calculator": "stuck"})
    python.evaluate("from rules.house import watchdog; watchdog.LONGEST_SECONDS = 1")
    stale, failed, endless, sound = python.ask_all(
        [
            {"calculator": "lantern.strike", "rulings": {"lantern.gone": "yes"}},
            {"calculator": "odd", "inputs": {"n": 13.5}},
            {"calculator": "odd", "inputs": {"n": 14.5}},
            {"calculator": "odd", "inputs": {"n": 15.5}},
        ]
    )
    for switch in ("magus.reroll", "adnd.parry", "lantern.graze"):
        assert switch in stale["error"]["message"]
    assert "ZeroDivisionError" in failed["error"]["message"]
    assert "still running after 1 seconds" in endless["error"]["message"]
    assert sound["outputs"] == {"odd": 0.5}
    for way, cause in {"fork": "running", "map": "running", "sink": "RecursionError"}.items():
        answer = python.ask({"calculator": "stuck", "inputs": {"way": way}})
        assert cause in answer["error"]["message"]
    assert python.ask({"calculator": "stuck"})["outputs"] == {"result": 1}
