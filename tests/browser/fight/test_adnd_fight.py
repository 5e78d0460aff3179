"""Three rounds of the sample fighters, worked out from the rules: a hit needs THAC0 − AC.

Brann   26 hp  AC 5   THAC0 18  long sword, speed 5    Orc       8  AC 6  19  battle axe, 7
Ilka    19     AC 6   20        mace (1d6+1), 7        Orc 2     8  AC 6  19  spear, 6
Vesk    14     AC 8   19        bow (two shots), 7     Goblin    5  AC 8  20  short sword, 3
Mira     9     AC 10  20        staff, 4               Goblin 2  5  AC 8  20  bow (two shots), 7
"""

import pytest
from playwright.sync_api import expect

from tests.browser.fight.screen import FightScreen


def declare(screen, name, deed, **form):
    screen.open_panel(name)
    screen.press(deed)
    if form:
        screen.fill(**form)
    else:
        screen.tap("close")


def spell(screen, target, damage):
    screen.press(target)
    expect(screen.title).to_have_text(f"Mira → {target}")
    screen.tap("cast_harm")
    screen.fill(harm=damage)


@pytest.mark.pyodide
def test_three_rounds_of_four_against_four(page, site_url):
    screen = FightScreen(page, site_url, "adnd").open()
    with screen.at_most(2):
        screen.main()
        screen.main()
    declare(screen, "Orc 2", "Charge")
    declare(screen, "Mira", "Spell", casting_time=1)
    screen.initiative(
        {"Brann": 2, "Ilka": 3, "Vesk": 1, "Mira": 4}
        | {"Orc": 5, "Orc 2": 3, "Goblin": 3, "Goblin 2": 4},
    )
    spell(screen, "Goblin", 3)
    screen.attack("Goblin", "Mira", 10, 10, 4, pick=True)
    screen.attack("Brann", "Orc", 12, 12, 5, pick=True)
    screen.attack("Vesk", "Goblin 2", 11, 10, pick=True)
    screen.attack("Orc 2", "Ilka", 11, 11, 3, pick=True)  # the charge: +2, and double damage
    screen.attack("Ilka", "Orc 2", 13, 13, 2)  # the charger's AC is 7
    screen.attack("Goblin 2", "Vesk", 12, 1)
    screen.attack("Orc", "Brann", 14, 14, 7)
    screen.attack("Vesk", "Goblin 2", 11, 11, 2)
    screen.attack("Goblin 2", "Vesk", 12, 12, 6)

    with screen.at_most(2):
        screen.main()
        screen.initiative(
            {"Brann": 4, "Ilka": 3, "Vesk": 4, "Mira": 1}
            | {"Orc": 2, "Orc 2": 7, "Goblin": 9, "Goblin 2": 7},
        )
    spell(screen, "Goblin", 2)
    screen.attack("Brann", "Orc", 12, 15, 4)
    screen.attack("Orc", "Brann", 14, 20, 8)  # down, but tied with Brann at 9
    screen.attack("Ilka", "Orc 2", 14, 13)
    screen.attack("Vesk", "Goblin 2", 11, 5)
    screen.attack("Orc 2", "Ilka", 13, 13, 4)
    screen.attack("Goblin 2", "Vesk", 12, 11)
    screen.attack("Vesk", "Goblin 2", 11, 20, 3)

    screen.main()
    declare(screen, "Orc 2", "Flee")
    declare(screen, "Mira", "Melee")
    screen.initiative({"Brann": 5, "Ilka": 9, "Vesk": 8, "Mira": 9, "Orc 2": 1})
    screen.press("Ilka")
    screen.attack("Ilka", "Orc 2", 12, 12, 1)  # from behind: +2
    screen.main()
    expect(screen.row("Orc 2")).to_contain_text("has fled")

    expect(screen.title).to_have_text("The party has won")
    party = {"Brann": [11], "Ilka": [9], "Vesk": [8], "Mira": [5]}
    assert screen.gauges() == party | {"Orc": [-1], "Orc 2": [3], "Goblin": [0], "Goblin 2": [0]}


def test_an_attack_with_the_phones_dice_takes_at_most_two_taps(screen):
    for _ in range(4):
        turns = len(screen.fight()["turns"])
        with screen.at_most(2):
            while len(screen.fight()["turns"]) == turns:
                screen.main()


def test_a_picked_armour_gives_the_ac_and_a_blank_figure_is_asked_for(page, site_url):
    screen = FightScreen(page, site_url, "adnd").open()
    screen.create()
    form = screen.widget.locator("dialog[open] form")
    form.locator("[name=armour]").select_option("chain_mail")
    expect(form.locator("[name=ac]")).to_be_hidden()
    screen.fill(name="Tordek", full_hp="", dex_adjustment=-2, shield_bonus=1)
    expect(form).to_contain_text("Enter a number")
    screen.fill(full_hp=12)
    expect(screen.row("Tordek")).to_contain_text("AC 2")
