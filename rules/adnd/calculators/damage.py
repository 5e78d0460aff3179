"""The hit points that a hit takes: from a real roll, a tapped one, or as odds."""

from rules.adnd import damage, fields
from rules.adnd.damage import DOUBLINGS, Blow
from rules.adnd.refs import Rule
from rules.adnd.tables import Rules
from rules.calculator import Calculator
from rules.dice.faces import asked_for, read_faces, roll_faces
from rules.dice.notation import HIGHEST_DICE_TOTAL
from rules.dice.rolling import Generator
from rules.fields import Choice, Inputs, OptionalInteger, Roll
from rules.pictures import Histogram
from rules.result import Carry, Line, Note, Result, awaited_die
from rules.wording import Message

_UNKNOWN_TARGET = {"hp": None, "target_size": "small_medium"}


class DamageInputs(Inputs):
    weapon = fields.weapon_preset(fields.damage_dice_of, start="broad_sword")
    target_size = fields.target_size_field()
    dice = fields.DamageDice(shown_when={"target_size": ("small_medium",)})
    dice_large = fields.DamageDice(shown_when={"target_size": ("large",)})
    bonus = fields.modifier_field()
    roll = Roll(
        lowest=0, highest=HIGHEST_DICE_TOTAL, belongs_to=("dice", "dice_large", "target_size")
    )
    doubling = Choice(DOUBLINGS, labels="adnd.doublings", role="blow")
    hp = OptionalInteger(-100, 10_000)


def calculate(inputs: DamageInputs, rules: Rules) -> Result:
    blow = _blow(inputs)
    odds = damage.damage_odds(rules, blow)
    outputs = {
        "mean": odds.mean(),
        "lowest": odds.lowest,
        "highest": odds.highest,
        "distribution": [*map(list, odds.chances())],
    }
    lines = [
        Line(Message("adnd.damage.mean", mean=odds.mean()), "mean"),
        Line(Message("adnd.damage.range", lowest=odds.lowest, highest=odds.highest)),
    ]
    notes = []
    if blow.doubled and inputs.weapon and not rules.weapons[inputs.weapon].polearm:
        text = Message("adnd.damage.not_a_polearm", weapon=Message(f"adnd.weapons.{inputs.weapon}"))
        notes.append(Note(text, Rule.DOUBLE_DAMAGE))
    histogram = Histogram(Message("adnd.damage.histogram"), odds.chances(), inputs.hp)
    likely = Result(outputs, notes=notes, pictures=[histogram], dice={"roll": asked_for(blow.dice)})
    if inputs.roll is not None:
        return _rolled(inputs.roll, inputs.hp, blow, rules).plus(likely._replace(facts=lines))
    downing = {}
    if inputs.hp is not None:
        downing["down_chance"] = chance = odds.at_least(inputs.hp)
        lines.append(Line(Message("adnd.damage.down_chance", chance=chance), "down_chance"))
    sums, rulings = [damage.mean_damage_sum(rules, blow)], damage.damage_rulings(rules, blow)
    return Result(downing, lines, sums=sums, rulings=rulings).plus(likely)


def roll(inputs: DamageInputs, rules: Rules, generator: Generator) -> dict[str, int]:
    return {"roll": roll_faces(_blow(inputs).dice, generator, typed=inputs.roll)}


def _blow(inputs: DamageInputs) -> Blow:
    dice = fields.dice_for_size(inputs.target_size, inputs.dice, inputs.dice_large)
    return Blow(dice, inputs.bonus, doubled=inputs.doubling != "none")


def _rolled(shown: int, hp: int | None, blow: Blow, rules: Rules) -> Result:
    reading = read_faces(shown, blow.dice)
    if awaits := awaited_die(reading):
        return Result(awaits=awaits)
    dealt = damage.damage_sum(rules, blow, reading.total)
    headline = [Line(Message("adnd.damage.dealt", damage=dealt.total), "damage")]
    left = {} if hp is None else {"hp": hp - dealt.total}
    onward = Carry(Message("adnd.damage.next_hit"), left)
    if left and left["hp"] > 0:
        headline.append(Line(Message("adnd.damage.hp_left", **left), "hp"))
    elif left:
        headline.append(Line(Message("adnd.damage.hp_gone", **left), "hp", "bad"))
        onward = Carry(Message("adnd.damage.new_target"), _UNKNOWN_TARGET)
    rulings = damage.damage_rulings(rules, blow, reading.total)
    outputs = {"damage": dealt.total, **left}
    return Result(outputs, headline, sums=[dealt], rulings=rulings, carries=[onward])


CALCULATOR = Calculator(
    "adnd.damage", DamageInputs, calculate, roll=roll, refs=(Rule.DAMAGE, Rule.DOUBLE_DAMAGE)
)
