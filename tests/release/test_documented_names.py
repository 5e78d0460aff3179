"""The Python names and calls that the user docs of release 0.2.0 show still work."""

import inspect
from pkgutil import resolve_name

import pytest

from rules import house
from rules.magus.equipment import MeleeWeapon

# `name` must exist. `name(a, b=)` must also take `a` by position and `b` by keyword.
DOCUMENTED = """
rules.house:calculator(title, summary=, labels=, refs=)
rules.house:InputError(field, message)
rules.house:Integer(lowest, highest, default=, step=)
rules.house:Number(lowest, highest, default=, step=)
rules.house:OptionalInteger(lowest, highest, step=)
rules.house:Flag()
rules.house:Text()
rules.house:Choice(source, labels=, hint=, default=)
rules.house:Choices(source, labels=, hint=)
rules.house:DiceRoll(notation)
rules.house:Roll(sides, explodes=)
rules.house:DiceField(plain=)
rules.house:Result(outputs, headline=, facts=, sums=, notes=, rulings=, pictures=)
rules.house:Line(text, output=, tone=)
rules.house:Sum(label, steps)
rules.house:Sum.total
rules.house:Step(label, value, rule=)
rules.house:Step(label, value, rule)
rules.house:Note(text, rule=)
rules.house:Histogram(title, chances, highlight_from=)
rules.house:percent(chance)
rules.house:signed(value)
rules.house:parse_dice(notation)
rules.house:odds_of(dice, explode=)
rules.house:Distribution.mean(self)
rules.house:Distribution.at_least(self, n)
rules.house:Distribution.chance(self, test)
rules.house:Distribution.chances(self)
rules.house:Distribution.map(self, change)
rules.errors:BadValueError
rules.calculator:Calculator(name, inputs, calculate, roll=, refs=, title=, summary=)
rules.fields:Inputs
rules.fields:LongText
rules.fields:Preset
rules.fields:Group
rules.fields:Rows
rules.result:Lead
rules.result:Carry
rules.result:Awaited
rules.pictures:OutcomeBar
rules.pictures:ShareBar
rules.pictures:Curve
rules.pictures:Timeline
rules.pictures:Ranking
rules.sheet:Sheet
rules.wording:Message(key)
rules.dice.odds:mean_of
rules.dice.rolling:roll_dice
rules.dice.faces:read_faces
rules.service:Service.answer(self, request)
rules.service:Service.rules(self, game)
rules.setup:Setup
rules.magus.numbers
rules.adnd.tables
harcrend.calc:site_service(source)
""".strip().splitlines()


@pytest.mark.parametrize("call", DOCUMENTED)
def test_a_documented_call_still_fits(call):
    name, is_call, listed = call.removesuffix(")").partition("(")
    thing = resolve_name(name)
    if is_call:
        arguments = listed.replace(",", " ").split()
        by_position = [each for each in arguments if not each.endswith("=")]
        by_keyword = {each.removesuffix("="): None for each in arguments if each.endswith("=")}
        signature = inspect.signature(thing)
        signature.bind(*by_position, **by_keyword)
        # A `**options` would accept any keyword, so each must be a parameter of its own.
        assert by_keyword.keys() <= signature.parameters.keys()


@pytest.mark.parametrize("role", ["who", "circumstance", "blow"])
def test_a_field_keeps_the_documented_options(role):
    options = {
        "label": "Height",
        "help": "In metres",
        "start": 3,
        "fold": "More",
        "shown_when": {"mounted": (True,)},
        "belongs_to": ("dice",),
        "required": True,
        "role": role,
    }
    field = house.Integer(0, 9, **options)
    assert {name: getattr(field, name) for name in options} == options


def test_a_weapon_keeps_the_order_of_its_figures():
    assert MeleeWeapon(3, "2k6", 5, 10, 5, False, None, "ve").unconfirmed == "ve"


def test_odds_keep_their_bounds_and_arithmetic():
    d6 = house.odds_of(house.parse_dice("d6"))
    assert ((d6 + d6).lowest, (d6 + d6).highest) == (2, 12)
    assert ((d6 - d6).lowest, (d6 - d6).highest) == (-5, 5)
