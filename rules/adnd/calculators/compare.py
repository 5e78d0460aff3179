"""Two weapons or tactics side by side, by the hit points they take in an average round."""

from typing import NamedTuple

from rules.adnd import fields
from rules.adnd.attack import MELEE, Attack, Defence, Prospect, attack_rulings, prospect
from rules.adnd.attack_rate import halves_unevenly
from rules.adnd.damage import Blow, damage_odds, damage_rulings
from rules.adnd.equipment import Weapon
from rules.adnd.fields import DamageDice, Rate, modifier_field
from rules.adnd.notation import written_rate
from rules.adnd.refs import Rule, Ruled
from rules.adnd.tables import RANGE, Rules
from rules.adnd.tactics import TACTICS, Strikes, main_strikes, second_weapon_strikes, suits
from rules.calculator import Calculator
from rules.errors import InputError
from rules.explain.comparison import greater, told_apart
from rules.fields import Choice, Flag, Group, Inputs, Integer, Text
from rules.result import Line, Note, Result, Step, Sum
from rules.sheet import Cell, Sheet
from rules.wording import Message, Phrase, percent

_IN_MELEE = {"range": (MELEE,)}


def _figures_of(weapon: Weapon) -> dict[str, object]:
    return {
        **fields.damage_dice_of(weapon),
        "range": MELEE if weapon.melee else "short",
        "rate_of_fire": weapon.rate_of_fire or 1,
        "polearm": weapon.polearm,
    }


class Side(Inputs):
    weapon = fields.weapon_preset(_figures_of)
    tactic = Choice(TACTICS, labels="adnd.tactics")
    attacks = Rate(shown_when=_IN_MELEE)
    rate_of_fire = Rate(shown_when={"range": tuple(RANGE)})
    name = Text(fold="figures", belongs_to=("weapon",))
    range = Choice(lambda rules: (MELEE, *rules.range), labels="adnd.range", fold="figures")
    dice = DamageDice(fold="figures")
    dice_large = DamageDice(fold="figures")
    modifier = modifier_field(fold="figures")
    bonus = modifier_field(fold="figures")
    polearm = Flag(fold="figures", shown_when=_IN_MELEE)
    second_dice = DamageDice(fold="second_weapon", shown_when=_IN_MELEE)
    second_modifier = modifier_field(fold="second_weapon", shown_when=_IN_MELEE)


class CompareInputs(Inputs):
    thac0 = fields.thac0_field(start=16)
    ac = fields.ac_field(start=5)
    target_size = fields.target_size_field()
    first = Group(Side, start={"weapon": "long_sword", "attacks": 2})
    second = Group(Side, start={"weapon": "halberd", "tactic": "charge"})
    target_dex_bonus = Integer(-20, 20, fold="target")


class _Share(NamedTuple):
    """What some like attacks add to a round."""

    strikes: Strikes
    odds: Prospect
    mean_hit: float
    rulings: list[Ruled]

    @property
    def expected(self) -> float:
        return self.strikes.per_round * self.odds.hit_chance * self.mean_hit


def calculate(inputs: CompareInputs, rules: Rules) -> Result:
    sides = [inputs.first, inputs.second]
    tactics = [Message(f"adnd.tactics.{side.tactic}") for side in sides]
    names = told_apart([_name(side) for side in sides], tactics)
    shares, expected, lines, rulings = [], {}, [], []
    for (place, name), side in zip(names.items(), sides, strict=True):
        own = _shares(inputs, place, side, rules)
        shares.append(own)
        expected[place] = hp = sum(share.expected for share in own)
        lines.append(Line(Message(f"adnd.compare.expected.{place}", side=name, hp=hp), place))
        rulings += [ruling for share in own for ruling in share.rulings]
    shooters = [side for side in sides if side.range != MELEE]
    if any(halves_unevenly(rules, side.rate_of_fire, side.tactic) for side in shooters):
        rulings.append(Ruled.HALF_RATE)
    if any(side.second_dice and side.range == MELEE for side in sides):
        rulings.append(Ruled.SECOND_WEAPON)
    better, gap = greater(**expected), abs(expected["first"] - expected["second"])
    winner = names.get(better, "")
    verdict = Message(f"adnd.compare.{'better' if winner else 'tie'}", side=winner, gap=gap)
    charge_note = Note(Message("adnd.compare.charge_note"), Rule.CHARGE)
    return Result(
        {**expected, "better": better},
        [Line(verdict, "better"), *lines],
        sums=list(map(_sum, names.values(), shares)),
        notes=[charge_note] if any(side.tactic == "charge" for side in sides) else [],
        rulings=rulings,
        pictures=[_side_by_side([*names.values()], shares)],
    )


def _shares(inputs: CompareInputs, name: str, side: Side, rules: Rules) -> list[_Share]:
    attack = Attack(inputs.thac0, side.modifier, side.range)
    if not suits(side.tactic, attack):
        need = "short_range" if side.tactic == "covering" else "melee"
        raise InputError(f"{name}.tactic", Message(f"adnd.error.needs_{need}"))
    dice = fields.dice_for_size(inputs.target_size, side.dice, side.dice_large, f"{name}.")
    rate = side.attacks if attack.is_melee else side.rate_of_fire
    usual = Strikes(attack, Blow(dice, side.bonus), rate)
    strikes = main_strikes(rules, side.tactic, usual, polearm=side.polearm)
    if side.second_dice and second_weapon_strikes(side.tactic, attack):
        off_hand = Attack(inputs.thac0, side.second_modifier)
        strikes.append(Strikes(off_hand, Blow(side.second_dice), 1))
    action = "charge" if side.tactic == "receive" else "none"
    defence = Defence(inputs.ac, action, dex_bonus=inputs.target_dex_bonus)
    return [
        _Share(
            each,
            prospect(rules, each.attack, defence),
            damage_odds(rules, each.blow).mean(),
            attack_rulings(each.attack, defence) + damage_rulings(rules, each.blow),
        )
        for each in strikes
    ]


def _name(side: Side) -> Phrase:
    key = f"adnd.weapons.{side.weapon}" if side.weapon else "adnd.field.weapon"
    return side.name or Message(key)


def _sum(side: Phrase, shares: list[_Share]) -> Sum:
    steps = []
    for share in shares:
        label = Message(
            "adnd.compare.term",
            count=written_rate(share.strikes.per_round),
            chance=share.odds.hit_chance,
            mean=share.mean_hit,
        )
        steps.append(Step(label, share.expected, _rule_of(share.strikes)))
    return Sum(Message("adnd.compare.sum", side=side), steps)


def _rule_of(strikes: Strikes) -> Rule:
    if strikes.blow.doubled:
        return Rule.DOUBLE_DAMAGE
    if strikes.attack.is_melee:
        return Rule.CHARGE if strikes.attack.charging else Rule.MELEE
    return Rule.COVERING if strikes.attack.covering else Rule.RATE_OF_FIRE


def _side_by_side(names: list[Phrase], sides: list[list[_Share]]) -> Sheet:
    cells: dict[str, list[Cell]] = {
        "attacks": [written_rate(sum(share.strikes.per_round for share in own)) for own in sides],
        "needed": [f"{own[0].odds.needed_roll}+" for own in sides],
        "chance": [percent(own[0].odds.hit_chance) for own in sides],
        "mean_hit": [own[0].mean_hit for own in sides],
        "expected": [sum(share.expected for share in own) for own in sides],
    }
    columns = [Message("adnd.compare.column.figure"), *names]
    rows = [[Message(f"adnd.compare.row.{name}"), *values] for name, values in cells.items()]
    mixed = any(own[1:] for own in sides)
    footnotes = [Message("adnd.compare.first_attack_shown")] if mixed else []
    return Sheet(Message("adnd.compare.table"), columns, rows, footnotes)


CALCULATOR = Calculator(
    "adnd.compare",
    CompareInputs,
    calculate,
    refs=(Rule.ATTACK_ROLL, Rule.DAMAGE, Rule.TWO_WEAPONS, Rule.RATE_OF_FIRE, Rule.CHARGE),
)
