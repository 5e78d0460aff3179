"""Three rounds of the sample fighters, worked out from the rules: a hit needs VÉ − TÉ + 1.

           Fp  Ép  KÉ  TÉ/CÉ  VÉ  SFÉ  size  damage  attacks
Knight     44  14  21   62   120   3    3    2k6     2
Thief      30  10  30   54   103   1    2    1k6+2   3
Archer     32  11  24   50    92   1    -    2k6+1   2 shots
Wizard     22   9  22    -    96   0    -    -       2 spells of 3 segments; Mágiahasználat 15
Orc chief  36  13  21   65   101   3    4    3k6     1
Orc, Orc 2 24  10  17   50    87   1    3    2k6+1   2
Goblin     14   7  23   40    86   0    -    3k6     2 shots; Fegyverhasználat 6

Every shot is at 20 m and an erratic target: VÉ 30 + 20 + 35 = 85. What is typed is what the dice
show, with no bonus.
"""

import pytest
from playwright.sync_api import expect

from tests.browser.fight.screen import FightScreen


def spell(screen, target, damage, *, is_contested=False):
    screen.press(target)
    expect(screen.title).to_have_text(f"Wizard → {target}")
    if is_contested:
        screen.main()
    screen.tap("cast_harm")
    screen.fill(harm=damage)


def no_spell(screen):
    screen.tap(screen.widget.locator("[data-part=prompt] summary").first)
    screen.press("No spell now")


def die_by_die(screen, *faces):
    for face in faces[:-1]:
        screen.roll(face)
        expect(screen.widget).to_contain_text("Not final yet")
    screen.roll(faces[-1])


def first_round(screen):
    screen.press("Goblin")  # The wizard's target.
    # 34 Thief, 30 Archer, 28 Goblin, 26 Knight, 25 chief, 23 Wizard, 20 Orc, 19 Orc 2.
    # The contest, 15 + 1 against 6 + 1 (2 segments to 3) + 5, puts the wizard before the goblin.
    screen.initiative(
        {"Knight": 5, "Thief": 4, "Archer": 6, "Wizard": 1}
        | {"Orc chief": 4, "Orc": 3, "Orc 2": 2, "Goblin": 5},
    )
    screen.attack("Thief", "Orc", 32, 40, 4, pick=True)  # size bonus +2; Orc 19 Fp
    screen.attack("Archer", "Goblin", 36, 30, pick=True)
    spell(screen, "Goblin", 5)  # 9 Fp
    screen.attack("Goblin", "Archer", 46, 60)
    die_by_die(screen, 2, 3, 4)  # 24 Fp
    screen.attack("Knight", "Orc chief", 38, 90, 5, pick=True)  # Túlütés: 32 Fp, 11 Ép
    screen.attack("Orc chief", "Knight", 58, 70, 12)  # 35 Fp
    screen.attack("Orc", "Thief", 56, 55)  # equal to the VÉ
    screen.attack("Orc 2", "Thief", 51, 51, 7, pick=True)  # Túlerő −5; 23 Fp
    screen.attack("Thief", "Orc", 32, 10)
    screen.attack("Archer", "Goblin", 36, 36)
    die_by_die(screen, 6, 1, 1)  # The 6 is rolled again. 0 Fp: faints before his second shot
    no_spell(screen)
    screen.attack("Knight", "Orc chief", 38, 37)
    screen.attack("Orc", "Thief", 51, 20)
    screen.attack("Orc 2", "Thief", 51, 1)
    screen.attack("Thief", "Orc", 32, 32, 2)  # 16 Fp


def second_round(screen):
    # The knight and the thief carry +1 KÉ, and the chief, who lost Ép, is last.
    # 32 Thief, 27 Archer, 26 Wizard, 24 Knight and Orc at once, 18 Orc 2, 30 chief.
    with screen.at_most(2):
        screen.main()
        screen.initiative(
            {"Knight": 2, "Thief": 1, "Archer": 3, "Wizard": 4}
            | {"Orc chief": 9, "Orc": 7, "Orc 2": 1},
        )
    screen.attack("Thief", "Orc", 32, 50, 5)  # 10 Fp
    screen.attack("Archer", "Orc 2", 36, 80, pick=True)
    die_by_die(screen, 2, 3)  # 19 Fp
    # He has yet to act, so a contest: 15 + 2 + 4 against 8 + 1.
    spell(screen, "Orc 2", 4, is_contested=True)  # 16 Fp
    screen.attack("Knight", "Orc", 21, 75, 12, pick=True)  # Túlerő; Túlütés for 11 Ép: dead
    screen.attack("Orc", "Thief", 51, 60, 10)  # but he strikes in the same moment: 13 Fp
    screen.attack("Orc 2", "Thief", 56, "00", 4)  # no SFÉ, and 3 Ép: 13 − 5 − 6 = 2 Fp, 7 Ép
    screen.attack("Orc chief", "Knight", 58, 57)
    screen.attack("Thief", "Orc 2", 32, 33, 3)  # 12 Fp
    screen.attack("Archer", "Orc 2", 36, 2)
    no_spell(screen)
    screen.attack("Knight", "Orc chief", 38, 60, 10)  # 25 Fp
    screen.attack("Orc 2", "Thief", 56, 30)
    screen.attack("Thief", "Orc 2", 32, 5)


def third_round(screen):
    # 29 chief, 25 Archer, 24 Wizard, 23 Knight, 20 Orc 2, and the wounded thief's 44.
    with screen.at_most(2):
        screen.main()
        screen.initiative(
            {"Knight": 1, "Thief": 10, "Archer": 1, "Wizard": 2, "Orc chief": 8, "Orc 2": 3}
        )
    expect(screen.widget).to_contain_text("Not final yet")
    screen.type(screen.row("Thief").locator("input"), 3)
    screen.main()
    screen.attack("Orc chief", "Knight", 54, 54, 9)  # the size bonus is now his; 29 Fp
    screen.attack("Archer", "Orc 2", 36, 90)
    die_by_die(screen, 3, 4)  # Túlütés for 7 Ép: 0 Fp, 3 Ép
    screen.press("Leg paralysed")
    spell(screen, "Orc chief", 8)  # 20 Fp
    screen.attack("Knight", "Orc chief", 42, 42, 7)  # 16 Fp
    screen.attack("Thief", "Orc chief", 47, 46)  # VÉ 101 + 4 for size − 5 for Túlerő
    screen.attack("Archer", "Orc chief", 36, 40)
    die_by_die(screen, 1, 1)  # the armour holds
    no_spell(screen)
    screen.attack("Knight", "Orc chief", 37, 37, 8)  # 11 Fp
    screen.attack("Thief", "Orc chief", 47, 47, 6)  # 6 Fp
    screen.attack("Thief", "Orc chief", 47, 12)


@pytest.mark.pyodide
def test_three_rounds_of_four_against_four(page, site_url):
    screen = FightScreen(page, site_url, "magus").open()
    with screen.at_most(2):
        screen.main()
        screen.main()
    first_round(screen)
    second_round(screen)
    third_round(screen)

    expect(screen.title).to_have_text("Round 3 is over")
    party = {"Knight": [29, 14], "Thief": [2, 7], "Archer": [24, 11], "Wizard": [22, 9]}
    foes = {"Orc chief": [6, 11], "Orc": [0, 0], "Orc 2": [0, 3], "Goblin": [0, 7]}
    assert screen.gauges() == party | foes
    expect(screen.row("Orc")).to_contain_text("Dead")
    expect(screen.row("Orc 2")).to_contain_text("Fainted Leg paralysed")


def test_with_the_phones_dice_an_attack_takes_at_most_three_taps_and_a_round_two(page, site_url):
    screen = FightScreen(page, site_url, "magus", "hu").open()
    screen.main()

    def turns_taken():
        fighters = screen.fight()["fighters"]
        return sum(each["round"]["made"] for each in fighters)

    for _ in range(2):
        with screen.at_most(2):
            screen.main()
            screen.main()
        assert screen.fight()["turns"]
        while screen.fight()["turns"]:
            while screen.widget.locator("[data-key=main][data-action=hold_contest]").count():
                screen.main()  # Only ever before a first turn, of the wizard or against him.
            before = turns_taken()
            with screen.at_most(3):
                while screen.fight()["turns"] and turns_taken() == before:
                    screen.main()


def test_a_character_is_entered_with_weapons_and_armour_from_the_presets(page, site_url):
    screen = FightScreen(page, site_url, "magus").open()
    screen.create()
    form = screen.widget.locator("dialog[open] form")
    form.get_by_role("button", name="Add a weapon").tap()
    pickers = form.locator("select[name$=preset]")
    pickers.nth(0).select_option("spear")
    pickers.nth(1).select_option("heavy_crossbow")
    form.locator("[name=armour]").select_option("full_plate")
    form.locator("[name=shield]").select_option("small")
    screen.fill(name="Alyr", max_fp=40, te=30, ve=80, ce=20)

    expect(screen.row("Alyr")).to_contain_text("TÉ 45 VÉ 113 SFÉ 6")  # The spear gives 15 and 13.
    assert screen.gauges()["Alyr"][0] == 40
    assert screen.fight()["fighters"][0]["sheet"]["sfe"] == 6
    screen.open_panel("Alyr")
    screen.tap(screen.widget.locator("[data-do='wield:1:1']"))
    expect(screen.row("Alyr")).to_contain_text("CÉ 35 VÉ 80")
