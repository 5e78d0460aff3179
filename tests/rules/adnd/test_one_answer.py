"""A random character gets one answer in the filled calculators, on the play page and in a fight."""

import random
import re

import pytest

from rules.adnd.sheet import Condition, Fighter, Sheet, Weapon
from rules.records.copying import replace
from rules.table.person import Counter, Effect, with_ids
from tests.device import Device
from tests.fights import Table
from tests.playing import Player

ROWS = ("long_sword", "dagger", "spear", "halberd", "two_handed_sword", "short_bow", "dart")
SUMS = ("attack", "ac", "initiative", "damage")
SITUATIONS = ("higher_ground", "off_balance", "stunned_or_prone", "surprised")
TARGET_HP, WOUND = 500, 3


def random_hero(dice, rules):
    def weapon(row):
        made = Weapon(weapon=row, dice="", modifier=dice.randint(-2, 3), bonus=dice.randint(-1, 3))
        made = replace(made.from_table(rules), counter="Uses", cost=dice.choice([None, 0, 2, 3]))
        return replace(made, polearm=not made.polearm) if dice.random() < 0.3 else made

    weapons = with_ids([weapon(row) for row in dice.sample(ROWS, 3)])
    sheet = Sheet(
        name="Hero",
        side="party",
        full_hp=30,
        thac0=dice.randint(8, 20),
        ac=dice.randint(-2, 8),
        dex_adjustment=dice.randint(-4, 1),
        shield_bonus=dice.randint(0, 2),
        level=dice.randint(1, 14),
        warrior=dice.random() < 0.5,
        initiative_modifier=dice.randint(-2, 2),
        weapons=weapons,
        counters=(Counter(id="uses", name="Uses", most=3),),
    )
    effects = [
        Effect(name=name, modifies=name, modifier=dice.choice([-2, 1, 3]))
        for name in dice.sample(SUMS, dice.randint(0, 4))
    ]
    condition = Condition(
        hp_lost=dice.randint(0, 25),
        wielded=dice.choice(weapons).id,
        second=dice.choice(["", dice.choice(weapons).id]),
        shield_down=dice.random() < 0.2,
        situations=tuple(sorted(dice.sample(SITUATIONS, dice.randint(0, 2)))),
        modifier=dice.choice([0, 0, 2]),
        damage_modifier=dice.choice([0, 0, 1]),
        effects=tuple(effects),
    )
    return Fighter(sheet=sheet, condition=condition)


def cost_of(weapon):
    return 1 if weapon.cost is None else weapon.cost


def number(pattern, text):
    return int(re.search(pattern, text.replace("−", "-"))[1])


def needed_in(text):
    return number(r"(?:Hit on|Only a|You needed) (\d+)", text)


def in_calculators(device, uid, blow):
    def calculated(name, inputs):
        calculator, rules = device.service.calculator(f"adnd.{name}"), device.table.rules
        return calculator.calculate(calculator.inputs(inputs, rules), rules)

    def filled(name, slot):
        return device.fill(uid, name, slot)["inputs"]

    entrant = filled("initiative", "party") | {"roll": blow["initiative"]}
    attack = calculated("attack", filled("attack", "attacker") | {"ac": blow["ac"], "roll": 20})
    [lead] = attack.leads
    hit = {"target_size": blow["size"], "roll": blow["damage"]}
    wound = filled("damage", "defender") | {"dice": "1d4", "roll": WOUND}
    written = device.send(
        "filling", "wound", uid=uid, calculator="adnd.damage", slot="defender", inputs=wound
    )
    return {
        "initiative": calculated("initiative", {"combatants": [entrant]}).sums[0].total,
        "needed": attack.outputs["needed_roll"],
        "ac": calculated("attack", filled("attack", "defender")).outputs["target_ac"],
        "damage": calculated("damage", lead.inputs | filled("damage", "attacker") | hit).outputs[
            "damage"
        ],
        "hp": number(r"HP (-?\d+)/", written["news"]),
    }


def on_play_page(device, uid, blow):
    records = device.records
    player = Player(device.service, "adnd", device=device, uid=uid)
    place = player.fighter.sheet.weapons.index(player.fighter.weapon)
    answers = {"ac": int(re.findall(r" AC (\S+)", player.text("arms").replace("−", "-"))[place])}
    player.tap("initiative", blow["initiative"], target_ac=str(blow["ac"]))
    answers["initiative"] = number(r"Initiative: (-?\d+)", player.answer)
    if blow["size"] == "large":
        player.tap("switch:large")
    player.tap("attack:0", 20)
    answers["needed"] = needed_in(player.answer)
    player.tap("damage", blow["damage"])
    answers["damage"] = number(r"(\d+) damage", player.answer)
    player.tap("take_blow", WOUND)
    answers["hp"] = player.fighter.hp
    assert player.fighter.condition.spent.get("uses", 0) == cost_of(player.fighter.weapon)
    device.records = records
    return answers


def in_fight(table, blow):
    table.initiative({"Hero": blow["initiative"], "x": 10})
    answers = {"initiative": table["Hero"].round.initiative}
    answers["ac"] = table.offers().row(table["Hero"]).figures[0].value
    answers["needed"] = needed_in(table.text("prompt"))
    table.roll(20)
    table.roll(blow["damage"])
    answers["damage"] = TARGET_HP - table["x"].hp
    assert table["Hero"].condition.spent.get("uses", 0) == cost_of(table["Hero"].weapon)
    table.on("Hero", "change_hit_points", damage=WOUND)
    return answers | {"hp": table["Hero"].hp}


@pytest.mark.parametrize("seed", range(40))
def test_one_answer(service, seed):
    dice, device = random.Random(seed), Device(service, "adnd")
    hero = random_hero(dice, device.table.rules)
    uid, size = device.enrol(hero), dice.choice(["small_medium", "large"])
    # Every weapon's dice can show a 3, but for the dart's against a large target.
    blow = {"initiative": dice.randint(1, 10), "ac": dice.randint(0, 9), "size": size}
    blow["damage"] = 2 if hero.weapon.weapon == "dart" else 3
    before_the_fight = on_play_page(device, uid, blow)
    assert in_calculators(device, uid, blow) == before_the_fight

    table = Table(service, "adnd", device=device)
    table.tap("join_party")
    table.create("x", "foe", full_hp=TARGET_HP, ac=blow["ac"], size=size, initiative_modifier=50)
    table.tap("next_round")
    if is_charging := hero.weapon.melee and dice.random() < 0.5:
        table.on("Hero", "declare", "charge")
    calculated, played = in_calculators(device, uid, blow), on_play_page(device, uid, blow)
    assert calculated == played == in_fight(table, blow)
    assert is_charging or played == before_the_fight
    assert played["hp"] == 30 - hero.condition.hp_lost - WOUND
