"""What holds for every calculator of every bundled game."""

import pytest

from rules.fields import Group, Rows
from rules.fields.choices import Listed
from rules.service.games import bundled_games

NAMES = [f"{game.name}.{name}" for game in bundled_games().values() for name in game.calculators]


def all_fields(inputs):
    for field in inputs.fields.values():
        yield field
        if isinstance(field, Group | Rows):
            yield from all_fields(field.inputs)


@pytest.mark.parametrize("language", ["hu", "en"])
@pytest.mark.parametrize("name", NAMES)
def test_every_field_fold_and_option_is_worded(service, name, language):
    wording, calculator = service.wording(language), service.calculator(name)
    assert wording.say(f"{name}.title") != wording.say(f"{name}.summary")
    for field in all_fields(calculator.inputs):
        for key in [f"field.{field.name}"] + [f"fold.{field.fold}"] * bool(field.fold):
            assert f"{name}.{key}" in wording or f"{calculator.game}.{key}" in wording, key
        if isinstance(field, Listed):
            options = field.options(service.rules(calculator.game))
            assert all(wording.text(option.label) for option in options)


@pytest.mark.parametrize(
    ("name", "inputs"),
    [
        ("magus.combat_values", {}),
        ("magus.combat_values", {"weapon": "sling"}),
        ("magus.attack", {"roll": 90, "secret_ve": True, "called_shot": "limb"}),
        ("magus.attack", {"roll": 100, "ve": 500, "weapon": "halberd"}),
        ("magus.aiming", {"ce": 500, "roll": 90, "weapon": "throwing_axe"}),
        ("magus.damage", {"damage": 9, "margin": 50, "fp": 3, "ep": 9}),
        ("magus.damage", {"damage": 99, "margin": 50, "fp": 3, "ep": 9}),
        ("adnd.attack", {"charging": True}),
        ("adnd.attack", {"charging": True, "weapon": "spear"}),
        ("adnd.damage", {"dice": "1d8", "roll": 8, "hp": -100}),
        ("adnd.initiative", {"combatants": [{"roll": 1}], "round": 1000}),
    ],
)
def test_what_a_lead_or_a_carry_fills_in_is_accepted(service, name, inputs):
    calculator = service.calculator(name)
    rules = service.rules(calculator.game)
    result = calculator.calculate(calculator.inputs(inputs, rules), rules)
    ways = [(lead.calculator, lead.inputs) for lead in result.leads]
    ways += [(name, carry.inputs) for carry in result.carries]
    assert [service.calculator(target).inputs(filled, rules) for target, filled in ways]


@pytest.mark.parametrize("name", ["magus.attack", "magus.aiming", "adnd.attack"])
def test_asking_for_a_roll_keeps_one_that_was_given(service, name):
    request = {"calculator": name, "inputs": {"roll": 7}}
    for seed in range(3):
        answer = service.answer({**request, "roll": True, "seed": seed})
        assert answer["rolled"] == {}
        assert answer["outputs"] == service.answer(request)["outputs"]
