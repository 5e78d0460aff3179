"""Calculators filled from characters, with figures worked out from the rules' tables.

The Knight has KÉ 16, TÉ 52 and VÉ 90, a small shield of VÉ 20, SFÉ 3, a long sword of 5/10/10 and
2k6, and a dagger of 6/10/4 and 1k10. The Archer has CÉ 46, and a long bow of CÉ 4.
Brann has THAC0 18, AC 5, 26 hit points and Move 12, a long sword of speed 5 and 1d8, and a spear.
"""

import pytest

from harcrend.embeds.forms import FormBuilder
from rules.service.games import bundled_games
from tests.device import Device
from tests.rules.table.characters.forms import edit, released

SLOTS = [
    (name, calculator, slot.name)
    for name, game in bundled_games().items()
    for calculator, slots in game.table().characters.slots().items()
    for slot in slots
]
# Who fills each slot, what else is typed, and some of the outputs.
ANSWERS = {
    ("magus", "attack", "attacker"): ("Knight", {}, {"total_te": 52 + 10}),
    ("magus", "attack", "defender"): ("Knight", {}, {"target_ve": 90 + 10 + 20}),
    ("magus", "aiming", "attacker"): ("Archer", {}, {"total_ce": 46 + 4}),
    ("magus", "aiming", "defender"): (
        "Knight",
        {"distance": 10, "behaviour": "predictable"},
        {"target_ve": 30 + 10 + 20},
    ),
    ("magus", "damage", "attacker"): ("Knight", {"roll": 9, "sfe": 2}, {"fp_lost": 9 - 2}),
    ("magus", "damage", "defender"): ("Knight", {"dice": "2k6", "roll": 9}, {"fp": 44 - (9 - 3)}),
    ("magus", "initiative", "party"): (
        "Knight",
        {"combatants.0.roll": 4},
        {"totals.0": 16 + 5 + 4},
    ),
    # A Harctéri gyakorlat of 9 meets two opponents, the shield a third, and the fourth costs 5.
    ("magus", "outnumbered", "defender"): ("Knight", {"opponents": 4}, {"ve_modifier": -5}),
    # The Wizard casts in 3 segments, and a long sword takes 5.
    ("magus", "spell_race", "caster"): ("Wizard", {"attack_segments": 10}, {"caster_bonus": 7}),
    ("magus", "spell_race", "attacker"): ("Knight", {"casting_segments": 1}, {"caster_bonus": 4}),
    ("magus", "timeline", "character"): ("Knight", {}, {"actions": 10 // 5}),
    ("magus", "movement", "character"): ("Knight", {}, {"run": 3 * 12, "sprint": 5 * 12}),
    # Arel's parts are added up in test_editor.py.
    ("magus", "combat_values", "attacker"): ("Arel", {}, {"te": 44 + 10, "ve": 93 + 10 + 20}),
    ("magus", "compare", "attacker"): ("Knight", {"ve": 100}, {"first.hit_chance": 0.62}),
    ("magus", "compare", "defender"): ("Knight", {"te": 55}, {"first.hit_chance": 0.45}),
    ("adnd", "attack", "attacker"): ("Brann", {"ac": 3}, {"needed_roll": 18 - 3}),
    ("adnd", "attack", "defender"): ("Brann", {"thac0": 12}, {"needed_roll": 12 - 5}),
    ("adnd", "damage", "attacker"): ("Brann", {}, {"mean": 4.5, "highest": 8}),
    ("adnd", "damage", "defender"): ("Brann", {"dice": "1d6", "roll": 4}, {"hp": 26 - 4}),
    ("adnd", "initiative", "party"): (
        "Brann",
        {"combatants.0.roll": 2, "combatants.1.roll": 4, "combatants.2.roll": 2},
        {"order": [["Brann", "Mira"], ["Goblin"]]},  # 2 + 5, 4 + 3 and 2 + 6
    ),
    ("adnd", "movement", "character"): ("Brann", {}, {"half": 60, "sprint": 240, "attacks": 1}),
    ("adnd", "compare", "attacker"): (
        "Brann",
        {"ac": 5},
        {"first": 0.4 * 4.5, "second": 0.4 * 3.5},
    ),
    # Two attacks with a long sword, which hit on 16 − 5.
    ("adnd", "compare", "defender"): ("Brann", {"thac0": 16}, {"first": 2 * 0.5 * 4.5}),
}


def holder_of(values, path):
    *groups, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for group in groups:
        values = values[group]
    return values, last


def answered(device, uid, calculator, slot, typed=None):
    """The paths that were filled, and the outputs of the form as the page comes with it."""
    table, name = device.table, f"{device.game}.{calculator}"
    form = device.service.calculator(name).inputs
    inputs = FormBuilder([], table.rules, table.wording).view(form).values()
    [rows] = [each.rows for each in table.characters.slots()[calculator] if each.name == slot]
    filled = device.fill(uid, calculator, slot)["inputs"]
    placed = {f"{rows}.0.{path}" if rows else path: value for path, value in filled.items()}
    for path, value in (placed | (typed or {})).items():
        holder, last = holder_of(inputs, path)
        holder[last] = value
    answer = device.service.answer({"calculator": name, "inputs": inputs})
    assert "error" not in answer, answer
    return tuple(filled), answer["outputs"]


def outputs(device, calculator, inputs):
    request = {"calculator": f"{device.game}.{calculator}", "inputs": inputs}
    return device.service.answer(request)["outputs"]


def test_every_calculator_of_a_game_can_be_filled():
    for game in bundled_games().values():
        assert game.table().characters.slots().keys() == game.calculators.keys()


@pytest.mark.parametrize(("game", "calculator", "slot"), SLOTS)
def test_a_slot_gives_the_answer_of_the_rules(service, game, calculator, slot):
    device = Device(service, game)
    name, typed, expected = ANSWERS[game, calculator, slot]
    uid = released(device)[0] if name == "Arel" else device.enrol_samples()[name]
    _, found = answered(device, uid, calculator, slot, typed)
    for path, value in expected.items():
        holder, last = holder_of(found, path)
        assert holder[last] == (pytest.approx(value) if isinstance(value, float) else value)


@pytest.mark.parametrize(("game", "calculator", "slot"), SLOTS)
def test_everyone_fills_the_same_inputs(service, game, calculator, slot):
    device = Device(service, game)
    samples = [] if calculator == "combat_values" else device.enrol_samples().values()
    uids = [*samples, released(device)[0]]
    assert len({answered(device, uid, calculator, slot)[0] for uid in uids}) == 1


def test_a_weapon_counts_once_wherever_its_figure_goes(magus):
    knight = magus.enrol_samples()["Knight"]
    dagger = magus.character(knight).sheet.weapons[1].id

    def filled(calculator, slot):
        return magus.fill(knight, calculator, slot, [dagger])["inputs"]

    found = outputs(magus, "attack", filled("attack", "attacker") | filled("attack", "defender"))
    assert (found["total_te"], found["target_ve"]) == (62, 114)
    assert filled("damage", "attacker")["dice"] == "1d10"
    compared = filled("compare", "attacker")
    assert compared["te"] + compared["first.weapon_value"] == 62


def test_combat_values_add_up_to_the_characters_own_totals(magus):
    arel = released(magus)[0]
    found = outputs(magus, "combat_values", magus.fill(arel, "combat_values", "attacker")["inputs"])
    sheet = magus.character(arel).sheet
    sword = sheet.weapons[0]
    assert found["ke"] == sheet.ke + sheet.skill_ke + sword.ke
    assert found["te"] == sheet.te + sword.value
    assert found["ve"] == sheet.ve + sword.ve + sheet.shield_ve


def test_a_wound_is_written_to_one_of_the_party_once_it_is_final(magus):
    knight = magus.enrol_samples()["Knight"]

    def wound(**blow):
        inputs = magus.fill(knight, "damage", "defender")["inputs"] | blow
        request = {"calculator": "magus.damage", "slot": "defender", "inputs": inputs}
        return magus.send("filling", "wound", uid=knight, **request).get("change")

    assert wound(dice="2d6") is wound(damage=3) is None
    # A Túlütés of 8 through SFÉ 3 takes 5 Ép, and twice as many Fp.
    change = wound(damage=8, margin=50)
    assert [*change["writes"]] == [f"condition:{knight}"]
    magus.store(change)
    assert (magus.character(knight).fp, magus.character(knight).ep) == (34, 9)
    edit(magus, knight, side="foe")
    assert wound(damage=8) is None


@pytest.mark.parametrize(
    ("game", "first", "second", "names"),
    [
        ("magus", {"weapon": "dagger"}, {"dice": "2d6", "name": "Fang"}, ["Dagger (Tőr)", "Fang"]),
        ("adnd", {"weapon": "dagger"}, {"weapon": "dagger"}, ["Dagger (1)", "Dagger (2)"]),
        ("adnd", {"weapon": "dagger"}, {"weapon": "halberd"}, ["Dagger", "Halberd"]),
    ],
)
def test_a_comparison_names_its_weapons(service, game, first, second, names):
    request = {"calculator": f"{game}.compare", "language": "en", "root": "/"}
    answer = service.answer(request | {"inputs": {"first": first, "second": second}})
    assert all(f">{name}</th>" in "".join(answer["html"].values()) for name in names)
