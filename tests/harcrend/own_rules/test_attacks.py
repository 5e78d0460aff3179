"""A game that comes from figures and one function: its odds, fights, characters and forecast."""

import re
import time
from fractions import Fraction
from functools import cache
from itertools import count, product

import pytest

from harcrend.own_calculators.importing import time_limit
from rules.house import watchdog
from tests.device import Device, text_of
from tests.fights import RefusedError, Table
from tests.playing import Player
from tests.rules.table.fight.test_players import last_blow
from tests.rules.table.forecast import duels

CAIRN = """languages = ["en", "hu"]
require_translations = false
[games.cairn.fight]
initiative = "0"
points = ["HP", "STR"]
"""
FIGURES = 'figures = { Armour = 0, Damage = "1d4", Cursed = false }\n'
STRIKE = """harm = max(dice.roll(attacker.damage) - target.armour, 0)
    return {"HP": min(harm, target.hp), "STR": max(harm - target.hp, 0)}"""
BLAST = 'return {"HP": 4 + 0 * dice.roll("1d2")}'  # The play page's key needs a roll.
D6 = range(1, 7)


def cairn(body=STRIKE, settings=FIGURES, name="strike", parameters="rules, attacker, target, dice"):
    """The body begins on line 5."""
    source = f"from rules.house import attack\n\n@attack\ndef {name}({parameters}):\n    {body}\n"
    return {"site.toml": CAIRN + settings, f"calculators/cairn/{name}.py": source}


@pytest.fixture
def table(lantern):
    """Ada has 4 Grit and 5 Body, and it is her turn against a ghoul and a rat."""
    table = Table(lantern, "lantern")
    table.create("Ada", full_0=4, full_1=5)
    table.take("sample-ghoul", 1)
    table.take("sample-rat", 1)
    table.main()
    table.main()
    return table


def left(table, name):
    return [gauge.value for gauge in table.offers().row(table[name]).gauges]


def lantern_harms(skill, sides, armour):
    """One for each equally likely way that three dice fall. None is a miss."""
    faces = product(D6, D6, range(1, sides + 1))
    return [max(c - armour, 0) if a + b + skill >= 8 else None for a, b, c in faces]


def test_the_players_are_told_of_a_miss_only_when_it_is_one(table):
    table.roll(9)
    assert last_blow(table) == "Ada attacks Ghoul."
    table.roll(1)  # Its armour stops that.
    assert last_blow(table) == "Ada hits Ghoul."
    table.roll(2)
    assert "misses Ada" in last_blow(table)


def test_the_guides_game_is_under_30_lines_of_python(guide):
    assert sum(len(each.read_text().splitlines()) for each in guide.rglob("*.py")) < 30


@pytest.mark.parametrize(("skill", "sides", "armour", "grit"), [(0, 4, 0, 9), (3, 12, 2, 3)])
def test_the_odds_are_those_of_every_face(lantern, skill, sides, armour, grit):
    inputs = {
        "attacker": {"skill": skill, "damage": f"k{sides}"},
        "target": {"armour": armour, "grit": grit, "body": 4},
    }
    harms = lantern_harms(skill, sides, armour)
    hits = [harm for harm in harms if harm is not None]
    expected = {
        "hit_chance": len(hits),
        "grit_lost_mean": sum(min(harm, grit) for harm in hits),
        "body_lost_mean": sum(max(harm - grit, 0) for harm in hits),
        "down_chance": sum(harm >= grit + 4 for harm in hits),
    }
    outputs = lantern.answer({"calculator": "lantern.strike", "inputs": inputs})["outputs"]
    assert outputs == pytest.approx({name: n / len(harms) for name, n in expected.items()})


def test_a_figure_that_is_left_out_is_its_default_even_if_that_is_true(house):
    service = house.service(cairn('return {"HP": 1 + target.soft}', "figures = { Soft = true }"))
    for target, lost in (({}, 2), ({"soft": False}, 1)):
        answer = service.answer({"calculator": "cairn.strike", "inputs": {"target": target}})
        assert answer["outputs"]["hp_lost"] == lost


def test_past_its_limit_the_calculator_says_so_and_still_rolls(house):
    service = house.service(cairn('return {"HP": dice.roll("d100") - dice.roll("d100")}'))
    answer = service.answer({"calculator": "cairn.strike"})
    assert answer["outputs"] == {}
    assert "more than 5000 ways" in str(answer["notes"])
    rolled = service.answer({"calculator": "cairn.strike", "inputs": {"dice": [3, 80]}})
    assert rolled["outputs"] == {"hit": True, "hp_lost": 0, "str_lost": 0, "down": False}


def duel_odds(own, other, on_party, on_foe, at_once):
    """Of a win and of a draw, where each falls after losing so many points in all."""

    @cache
    def odds(own, other):
        win = draw = ways = Fraction(0)
        for dealt, taken in product(on_foe, on_party):
            is_won = dealt >= other
            is_lost = taken >= own and (at_once or not is_won)
            ways += bool(dealt or taken)
            if is_won or is_lost:
                win, draw = win + (not is_lost), draw + (is_won and is_lost)
            elif dealt or taken:
                later = odds(own - taken, other - dealt)
                win, draw = win + later[0], draw + later[1]
        return win / ways, draw / ways

    return [*map(float, odds(own, other))]


def forecast(table):
    outputs = table.service.answer({"forecast": table.file, "fights": 2000, "seed": 1})["outputs"]
    return pytest.approx([outputs["win_chance"], outputs["draw_chance"]], abs=0.035)


def test_the_forecast_of_sides_agrees_with_a_markov_chain(lantern):
    table = Table(lantern, "lantern")
    table.create("Ada", full_0=1, full_1=2, figure_0=0, figure_2="1d4")
    table.create("Rat", "foe", full_0=1, full_1=1, figure_0=0, figure_1=1, figure_2="1d3")
    on_party, on_foe = ([h or 0 for h in lantern_harms(0, *each)] for each in ((3, 0), (4, 1)))
    assert duel_odds(3, 2, on_party, on_foe, at_once=False) == forecast(table)


def test_each_blow_of_a_forecast_has_the_whole_time(lantern, monkeypatch):
    monkeypatch.setattr(watchdog, "LONGEST_SECONDS", 10)
    monkeypatch.setattr(time, "thread_time", count(1).__next__)  # A second for each look at it.
    fight = {"game": "lantern", "party": {"ghoul": 2}, "foes": {"rat": 1}}
    with time_limit():
        assert "outputs" in lantern.answer({"forecast": fight, "fights": 20})


def test_rows_of_the_foes_can_be_forecast_by_name(lantern):
    fight = {"game": "lantern", "party": {"ghoul": 2}, "foes": {"rat": 1}}
    assert lantern.answer({"forecast": fight, "fights": 50})["outputs"]["win_chance"] == 1


def test_equals_strike_at_once_in_the_forecast(house):
    table = Table(house.service(cairn()), "cairn")
    table.create("Ada", full_0=3, full_1=4, figure_1="1d6")
    table.create("Rat", "foe", full_0=2, full_1=3, figure_0=1)
    odds = duel_odds(7, 5, range(1, 5), range(6), at_once=True)
    assert odds[1] > 0.1
    assert odds == forecast(table)


def test_real_dice_are_asked_for_as_the_function_reaches_them(table):
    assert "Ada → Ghoul: Strike Hit: 58.3%" in table.text("prompt")
    table.tap("aim_at:3")
    table.roll(7)
    assert table.prompt.entry.label == "Damage"
    assert "Goes down: 33.3%" in table.text("prompt")  # A 5 or a 6, against 2 + 3.
    assert "aim_at:2" not in table.actions()
    with pytest.raises(RefusedError, match="1 to 6"):
        table.roll(7)
    table.roll(5)
    assert table.log[-4:] == [
        "Ada hits Giant rat · To hit 2d6: 7, Damage 1d6: 5",
        "Giant rat: −2 Grit, 0 left",
        "Giant rat: −3 Body, 0 left",
        "Giant rat is down",
    ]
    assert (table.order, table.by_phone) == (["Ghoul"], "")
    table.undo()
    assert (left(table, "Giant rat"), table.in_boxes) == ([2, 3], {"roll_1": "5"})


def test_an_empty_box_leaves_the_rest_to_the_phone_and_one_tap_plays_the_foes(table):
    table.roll(6)
    assert table.log[-1] == "Ada misses Ghoul · To hit 2d6: 6"
    table.main()
    assert (table.order, table.by_phone) == (["Giant rat"], "Rolled by the phone")
    table.undo()
    table.tap("play_foes")
    assert table.order == []


def test_a_begun_attack_keeps_its_roll_through_an_edit_but_never_passes_to_another(table):
    table.roll(12)
    table.on("Ada", "edit", figure_2="2d10")
    assert table.prompt.entry.dice.written("d") == "2d10"
    table.on("Ghoul", "remove")
    assert table.prompt.main.id == "next_turn"


def test_only_the_named_points_put_a_fighter_down(table):
    table.on("Ghoul", "hurt", amount_0=6)
    assert not table["Ghoul"].is_down
    table.on("Ada", "hurt", amount_1=5)
    assert (table["Ada"].is_down, left(table, "Ada")) == (True, [4, 0])
    table.on("Ada", "mend", amount_1=1)
    assert not table["Ada"].is_down


def test_an_attack_spends_its_counter_in_the_fight_the_forecast_and_play(house):
    files = cairn('return {"HP": 1}', name="punch") | cairn(BLAST, name="blast")
    path = "calculators/cairn/blast.py"
    files[path] = files[path].replace("@attack", '@attack(counter="Mana", cost=2)')
    table = Table(house.service(files), "cairn")
    table.create("Ada", full_0=999, full_1=None, counters=[{"name": "Mana", "most": 5}])
    table.create("Rat", "foe", full_0=11, full_1=None, modifier=-1)
    # Two blasts, then three punches.
    assert duels.forecast(table)["mean_rounds"] == 5
    table.on("Ada", "keep")
    player = Player(table.service, "cairn", device=table.device, uid=table["Ada"].character)
    player.tap("attack")
    assert player.answer.endswith("Mana −2, 3 left")
    while not (table.fight.round == 2 and table.order):
        table.main()
    assert "Mana: it takes 2, with only 1 left." in table.text("prompt")
    assert player.tap("attack") == "Mana: it takes 2, with only 1 left."
    table.tap("choose_attack:1:cairn.punch")
    table.main()
    assert left(table, "Rat")[0] == 11 - 4 - 1


def test_a_foe_has_what_its_row_gives_and_goes_down_by_the_points_that_it_has(house):
    foes = {"tables/cairn.foes.csv": "id;Név;hp;Damage;Cursed;Lair\nrat;Rat;2;;IGAZ;Sewer"}
    table = Table(house.service(cairn(settings=FIGURES + 'down = ["STR"]') | foes), "cairn")
    table.take("sample-rat", 1)
    assert "Armour 0 Damage 1d4 Cursed yes" in table.text("fighters")
    table.on("Rat", "hurt", amount_0=2)
    assert table["Rat"].is_down


def test_a_column_that_no_foe_gets_is_asked_about_but_the_name_is_not(house):
    foes = {"tables/cairn.foes.csv": "Name;HP;Armor\nRat;2;1"}
    [warning] = house.warnings(cairn() | foes)
    assert warning.endswith("No foe gets its 'Armor'. Did you mean 'Armour'?")


def test_a_fighter_keeps_the_attack_that_was_chosen(house):
    table = Table(house.service(cairn() | cairn('return {"STR": 2}', name="zap")), "cairn")
    table.tap("add_samples")
    table.main()
    assert "Roll" not in table.text("prompt") + table.text("bar")
    table.main()
    table.tap("choose_attack:1:cairn.zap")
    assert table.boxes == {}
    table.main()
    assert left(table, "Bandit") == [10, 8]
    assert "Roll 1d4" in table.text("bar")  # The next has not chosen.


def test_code_that_fails_in_play_spoils_only_that_attack(house):
    table = Table(house.service(cairn('return {"HP": 99 // (target.armour - 50)}')), "cairn")
    table.create("Ada")
    table.create("Tank", "foe", figure_0=50)
    assert "ZeroDivisionError" in table.service.answer({"forecast": table.file})["error"]["message"]
    assert "ZeroDivisionError" in table.device.ask("forecast", "slice")["html"]
    table.main()
    table.main()
    assert "ZeroDivisionError" in table.text("prompt")
    table.tap("next_turn")
    assert table.order == ["Tank"]


def test_the_play_page_rolls_initiative_heals_and_asks_for_dice_that_it_can_read(house):
    files = cairn()
    files["site.toml"] = re.sub('initiative = ".*"', 'initiative = "1d20+1"', files["site.toml"])
    device = Device(house.service(files), "cairn")
    sheet = {"name": "Ada", "side": "party", "full_0": 6, "full_1": 9, "modifier": 2}
    uid = device.ask("editor", "save", form="figures", inputs=sheet)["uid"]
    player = Player(device.service, "cairn", device=device, uid=uid)
    player.tap("initiative", 12)
    assert player.answer.endswith("Initiative: 15")
    player.tap("lose:0", 5)
    player.tap("regain:0", 2)
    assert player.fighter.left("HP") == 3
    player.set(damage="2d")
    assert "2d" in player.text("scene")
    assert "attack" not in player.actions


def test_a_character_is_played_shared_backed_up_and_rested(lantern):
    device = Device(lantern, "lantern")
    sheet = {"name": "Ada", "side": "party", "full_0": 4, "full_1": 5, "figure_2": "k8"}
    uid = device.ask("editor", "save", form="figures", inputs=sheet)["uid"]
    player = Player(lantern, "lantern", device=device, uid=uid)
    player.set(armour=2, grit=3)
    player.tap("attack", 7)
    assert "Damage: roll 1d8" in player.answer
    player.tap("attack", 8)
    assert player.answer == "To hit 2d6: 7, Damage 1d8: 8 Target: −3 Grit, −3 Body"
    player.tap("lose:0", 3)
    assert device.ask("list", "show", uids=[uid])["summaries"][uid][0] == "1/4 Grit, 5/5 Body"
    filled = device.fill(uid, "strike", "defender")["inputs"]
    assert (filled["target.grit"], filled["target.damage"]) == (1, "1d8")

    link = device.ask("passing", "share", uid=uid, page="https://example.test/")["url"]
    sent, restored = Device(lantern, "lantern"), Device(lantern, "lantern")
    offer = text_of(sent.ask("passing", "offer", text=link)["html"]["offer"])
    assert "Grit, unhurt 4 Body, unhurt 5 Skill 1 Damage 1d8" in offer
    restored.restore(device.back_up())
    assert sent.character(uid) == restored.character(uid) == player.fighter

    table = Table(lantern, "lantern", device=device)
    table.tap("join_party")
    table.on("Ada", "hurt", amount_1=2)
    table.tap("rest", restore_0=True, restore_1=False)
    assert left(table, "Ada") == [4, 3]


@pytest.mark.parametrize(
    ("files", "line", "expected"),
    [
        (cairn('while True:\n        dice.roll("d6")'), 6, "still rolling after 200 rolls"),
        (cairn('if dice.roll("d20") == 20:\n        return {"Str": 1}\n    return {}'), 6, "STR"),
        (cairn('return {"HP": target.armor}'), 5, "Did you mean 'armour'?"),
        (cairn('if dice.roll("d6") > 1:\n        return {}'), 4, "or {} for a miss"),
        (cairn('return {"HP": dice.roll("d6") / 2}'), 4, "a whole number"),
        (cairn("target.hp -= 1"), 5, "return the points"),
        (cairn('return {"HP": 1 // (not target.cursed)}'), 5, "With target.cursed = True:"),
        (cairn("return {}", parameters="weapon"), 3, "one of the `figures`"),
        (cairn() | {"site.toml": "[games.cairn]"}, 4, "[games.GAME.fight]"),
    ],
)
def test_a_mistake_in_an_attack_names_its_line_and_fix(house, files, line, expected):
    [error] = house.errors(files)
    assert error.startswith(f"calculators/cairn/strike.py:{line}: error: ")
    assert expected in error


@pytest.mark.parametrize(
    ("settings", "foes", "place", "expected"),
    [
        ('down = ["STRR"]', "", "site.toml:6", "Did you mean 'STR'?"),
        ("figures = { hp = 1 }", "", "site.toml:6", "differ from the other names"),
        ("figures = { Speed = 1.5 }", "", "site.toml:6", "a whole number"),
        (FIGURES, "id,HP,Damage\nrat,2,1d4\nbat,1,bite", "tables/cairn.foes.csv:3", "bat, Damage"),
        (FIGURES, "id,HP\nbat,1\nrat", "tables/cairn.foes.csv:3", "has no points"),
        (FIGURES, "id,HP,Armour\nrat,,1", "tables/cairn.foes.csv:2", "has no points"),
    ],
)
def test_a_mistake_in_the_figures_or_foes_names_its_line(house, settings, foes, place, expected):
    table = {"tables/cairn.foes.csv": foes} if foes else {}
    [error] = house.errors(cairn("return {}", settings) | table)
    assert error.startswith(f"{place}: error: ")
    assert expected in error
