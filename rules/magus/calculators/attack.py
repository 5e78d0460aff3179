"""The Támadó Dobás: what a melee attack needs, and what a roll comes to."""

from collections.abc import Iterator, Mapping

from rules.calculator import Calculator, roll_missing
from rules.errors import InputError
from rules.fields import Choice, Flag, Inputs, Integer, Roll
from rules.fields.base import Looks
from rules.magus import fields, melee
from rules.magus.explain import attack as explain
from rules.magus.hitting import MELEE, Strike, Verdict, turning_ves
from rules.magus.numbers import K100
from rules.magus.refs import Rule, Ruled
from rules.magus.situations import Circumstances
from rules.magus.tables import Rules
from rules.magus.terms import Term, modifier, rulings_of, total
from rules.pictures import Curve
from rules.result import Lead, Note, Result
from rules.wording import Message

_ATTACKER: Looks = {"fold": "attacker", "role": "circumstance"}
_DEFENDER: Looks = {"fold": "defender", "role": "circumstance"}


class AttackInputs(Inputs):
    te = fields.combat_value(start=60)
    ve = fields.combat_value(start=105, shown_when={"secret_ve": (False,)})
    secret_ve = Flag()
    roll = Roll(K100)

    situations = fields.situations_field("te", **_ATTACKER)
    riding = fields.skill(fold="attacker", shown_when={"situations": ("mounted",)})
    paralysis = Choice(melee.PARALYSES, labels="magus.paralysis", **_ATTACKER)
    te_modifier = fields.own_modifier(**_ATTACKER)

    defender_situations = fields.situations_field("ve", **_DEFENDER)
    defender_riding = fields.skill(
        fold="defender", shown_when={"defender_situations": ("mounted",)}
    )
    stance = fields.ve_choice(
        "stances", **_DEFENDER | {"shown_when": {"defender_situations": ("defensive",)}}
    )
    defender_paralysis = Choice(melee.PARALYSES, labels="magus.paralysis", **_DEFENDER)
    ve_modifier = fields.own_modifier(**_DEFENDER)

    called_shot = fields.ve_choice("called_shots", fold="aim", role="circumstance")
    direction = Choice(melee.DIRECTIONS, labels="magus.direction", fold="aim", role="circumstance")

    weapon = fields.weapon_preset(
        lambda row, rules: {"attacker_size": str(row.size)}, fold="weapons"
    )
    attacker_size = fields.size_field(fold="weapons")
    defender_weapon = fields.weapon_preset(
        lambda row, rules: {"defender_size": str(row.size), "weapon_ve": row.ve}, fold="weapons"
    )
    defender_size = fields.size_field(fold="weapons")
    initiative = fields.winner_field(fold="weapons", role="circumstance")
    weapon_ve = fields.combat_value(fold="weapons")
    shield = fields.shield_preset("ve", fold="weapons")
    shield_ve = fields.combat_value(fold="weapons")

    opponents = Integer(
        0, fields.MOST_OPPONENTS, default=1, fold="outnumbered", role="circumstance"
    )
    two_weapons = Flag(fold="outnumbered")
    battle_experience = fields.skill(fold="outnumbered")


def calculate(inputs: AttackInputs, rules: Rules) -> Result:
    _check(inputs, rules)
    te, ve = _terms(inputs, rules)
    rulings = rulings_of(te + ve)
    if inputs.attacker_size != inputs.defender_size:
        rulings.append(Ruled.SIZE_BONUS)
    if inputs.paralysis == "leg" or inputs.defender_paralysis not in ("none", "full"):
        rulings.append(Ruled.PARALYSED_LIMB)
    situations = inputs.situations + inputs.defender_situations
    known = fields.for_damage(inputs.weapon, MELEE, situations, rules)
    attempt = explain.Attempt(MELEE, te, ve)
    if inputs.secret_ve and inputs.defender_paralysis != "full":
        added = [term for term in ve if term.rule != Rule.VE]
        told = explain.secret_verdict(attempt._replace(ve=added), inputs.roll, rules)
        leads = _secret_leads(inputs, known, rules)
        told = told._replace(pictures=[_by_ve(total(te), rules)], leads=leads)
    else:
        told = explain.in_full(attempt, inputs.roll, inputs.called_shot, known, rules)
    return Result(rulings=rulings).plus(told).plus(Result(notes=list(_notes(inputs, rules))))


def _check(inputs: AttackInputs, rules: Rules) -> None:
    fields.check_may_attack("te", inputs.situations, rules)
    if inputs.paralysis in melee.CANNOT_STRIKE:
        raise InputError("paralysis", Message(f"magus.error.paralysed_{inputs.paralysis}"))
    hands = inputs.weapon_ve + inputs.shield_ve
    if not inputs.secret_ve and hands > inputs.ve:
        raise InputError("ve", Message("magus.error.hands_exceed_ve", hands=hands))


def _terms(inputs: AttackInputs, rules: Rules) -> tuple[list[Term], list[Term]]:
    """Those of the TÉ, and those of the VÉ."""
    bonus = melee.size_bonus(int(inputs.attacker_size), int(inputs.defender_size), rules)
    own_size, foe_size = melee.size_shares(bonus, inputs.initiative)
    own = Circumstances(inputs.situations, inputs.riding)
    te = melee.attack_terms(inputs.te, own, rules, paralysis=inputs.paralysis, size=own_size)
    te += modifier("term.gm_modifier", inputs.te_modifier, Rule.SITUATIONS)
    defender = melee.Defender(
        inputs.ve,
        inputs.weapon_ve,
        inputs.shield_ve,
        Circumstances(inputs.defender_situations, inputs.defender_riding, inputs.stance),
        inputs.defender_paralysis,
        inputs.opponents,
        inputs.two_weapons,
        inputs.battle_experience,
    )
    ve = melee.defence_terms(defender, rules, direction=inputs.direction, size=foe_size)
    ve += melee.called_shot_terms(inputs.called_shot, rules)
    ve += modifier("term.gm_modifier", inputs.ve_modifier, Rule.SITUATIONS)
    return te, ve


def _notes(inputs: AttackInputs, rules: Rules) -> Iterator[Note]:
    weapon_lost, shield_lost = melee.lost_hands(inputs.direction, inputs.defender_paralysis)
    if inputs.defender_paralysis == "full":
        yield Note(Message("magus.attack.helpless"), Rule.HELPLESS)
    # Once the weapon's share is given, a 0 for the other hand means that it is empty.
    elif not inputs.weapon_ve and (weapon_lost or (shield_lost and not inputs.shield_ve)):
        yield Note(Message("magus.attack.hands_unknown"), Rule.FLANK)
    if "leg" in (inputs.paralysis, inputs.defender_paralysis):
        yield Note(Message("magus.attack.bad_leg"), Rule.PARALYSIS)
    if bonus := melee.size_ke_bonus(int(inputs.attacker_size), int(inputs.defender_size), rules):
        text = Message(f"magus.attack.size_{inputs.initiative}", bonus=bonus)
        yield Note(text, Rule.SIZE_CATEGORIES)


def _secret_leads(inputs: AttackInputs, known: Mapping[str, object], rules: Rules) -> list[Lead]:
    """Only the GM knows the margin, so each outcome leads on with the least that gives it."""
    if inputs.roll in (None, 1):
        return []
    plain = Verdict(hit=True, overstrike=False, margin=1, roll_00=inputs.roll == K100)
    overstrike = plain._replace(overstrike=True, margin=rules.numbers.overstrike_margin)
    at_least = {**known, "secret_margin": True}
    return [
        *explain.damage_leads("if_hit", plain, inputs.called_shot, known, rules),
        *explain.damage_leads("if_overstrike", overstrike, inputs.called_shot, at_least, rules),
    ]


def _by_ve(te: int, rules: Rules) -> Curve:
    first, last = max(te, 0), max(te, 0) + K100
    ves = sorted({first, last, *turning_ves(te, rules)})
    series = explain.chance_series({ve: Strike(te, ve) for ve in ves if first <= ve <= last}, rules)
    return Curve(Message("magus.secret.curve"), series, Message("magus.column.ve"))


CALCULATOR = Calculator(
    "magus.attack",
    AttackInputs,
    calculate,
    roll=roll_missing,
    refs=(Rule.ATTACK_ROLL, Rule.SITUATIONS, Rule.SIZE_CATEGORIES, Rule.CALLED_SHOT, Rule.FLANK),
)
