"""What to roll for a hit, in melee or at range, against a known or a secret AC."""

from rules.adnd.attack import (
    Attack,
    Defence,
    attack_rulings,
    parries,
    prospect,
)
from rules.adnd.calculators.attack_inputs import (
    MEASURED,
    AttackInputs,
    ranges_of,
    read_attack,
    read_defence,
)
from rules.adnd.damage import polearm_doubling
from rules.adnd.explain import attack as explain
from rules.adnd.explain.secret import against_secret_ac
from rules.adnd.fields import damage_dice_of
from rules.adnd.refs import Rule
from rules.adnd.tables import Rules
from rules.calculator import Calculator
from rules.dice.rolling import Generator, roll_die
from rules.pictures import Picture
from rules.result import Lead, Line, Note, Result
from rules.wording import Message


def calculate(inputs: AttackInputs, rules: Rules) -> Result:
    attack = read_attack(inputs, rules)
    if inputs.secret_ac:
        defence = Defence(ac=0)
        result = against_secret_ac(attack, inputs.roll, rules)
    else:
        defence = read_defence(inputs)
        result = _against_known_ac(inputs, attack, defence, rules)
    missed = result.outputs.get("hit") is False
    return result._replace(
        outputs={**result.outputs, "thac0": attack.thac0, "range": attack.range},
        facts=[*result.facts, *_looked_up(inputs, attack)],
        notes=_notes(inputs, attack, defence, rules),
        rulings=attack_rulings(attack, defence),
        leads=[] if missed else _leads(inputs, attack, defence, rules),
    )


def roll(inputs: AttackInputs, rules: Rules, generator: Generator) -> dict[str, int]:
    return {"roll": roll_die(rules.numbers.attack_die, generator)}


def _against_known_ac(
    inputs: AttackInputs, attack: Attack, defence: Defence, rules: Rules
) -> Result:
    odds = prospect(rules, attack, defence)
    outputs: dict[str, object] = {
        "target_ac": odds.target_ac.total,
        "total_modifier": odds.bonus.total,
        "needed_roll": odds.needed_roll,
        "hit_chance": odds.hit_chance,
    }
    headline = [
        Line(explain.needed_text(odds, rules), "needed_roll"),
        Line(Message("adnd.attack.chance", chance=odds.hit_chance), "hit_chance"),
    ]
    if inputs.roll is not None:
        outputs["hit"] = hit = odds.hits(inputs.roll)
        headline.insert(0, explain.verdict_line(inputs.roll, hit))
    pictures: list[Picture] = [explain.outcome_bar(odds, inputs.roll, rules)]
    if inputs.range == MEASURED:
        ranges = ranges_of(inputs)
        pictures.append(explain.chance_by_distance(attack, defence, ranges, inputs.distance, rules))
    return Result(
        outputs,
        headline,
        facts=[Line(Message("adnd.attack.target_ac", ac=odds.target_ac.total), "target_ac")],
        sums=explain.attack_sums(attack, odds, rules),
        pictures=pictures,
    )


def _looked_up(inputs: AttackInputs, attack: Attack) -> list[Line]:
    facts = []
    if inputs.attacker_class != "none":
        facts.append(Line(Message("adnd.attack.thac0", thac0=attack.thac0), "thac0"))
    if inputs.range == MEASURED:
        band = Message("adnd.step.range", band=Message(f"adnd.range.{attack.range}"))
        facts.append(Line(band, "range"))
    return facts


def _notes(inputs: AttackInputs, attack: Attack, defence: Defence, rules: Rules) -> list[Note]:
    measured = inputs.range == MEASURED
    weapon = rules.weapons[inputs.weapon] if inputs.weapon else None
    cases = [
        (attack.earns_charge_bonus, "charging", Rule.CHARGE),
        (attack.charging and not attack.is_melee, "charge_needs_melee", Rule.CHARGE),
        (defence.action == "charge" and attack.is_melee, "receiving", Rule.CHARGE),
        (attack.earns_covering_bonus, "covering", Rule.COVERING),
        (attack.covering and not attack.earns_covering_bonus, "covering_too_far", Rule.COVERING),
        (attack.cover and attack.is_melee, "cover_in_melee", Rule.COVER),
        (defence.action == "parry" and not parries(attack, defence), "no_parry", Rule.PARRY),
        (inputs.distance and not measured, "distance_unused", Rule.RANGE),
        (measured and weapon and weapon.unconfirmed, "unconfirmed", Rule.WEAPONS),
    ]
    penalty = rules.numbers.charge_ac_penalty
    return [
        Note(Message(f"adnd.attack.note.{key}", penalty=penalty), rule)
        for holds, key, rule in cases
        if holds
    ]


def _leads(inputs: AttackInputs, attack: Attack, defence: Defence, rules: Rules) -> list[Lead]:
    """With no weapon picked, the player knows whether theirs doubles, so both ways are offered."""
    weapon = rules.weapons[inputs.weapon] if inputs.weapon else None
    filled = {"weapon": inputs.weapon, **damage_dice_of(weapon)} if weapon else {"weapon": ""}
    doubling = polearm_doubling(charging=attack.charging, target_action=defence.action)
    plain = Lead(Message("adnd.attack.to_damage"), "adnd.damage", {**filled, "doubling": "none"})
    by_table = weapon.polearm if weapon else None
    is_polearm = {"yes": True, "no": False}.get(inputs.polearm, by_table)
    if not attack.is_melee or doubling == "none" or is_polearm is False:
        return [plain]
    label = Message("adnd.attack.to_double_damage")
    doubled = Lead(label, "adnd.damage", {**filled, "doubling": doubling})
    return [doubled] if is_polearm else [plain, doubled]


CALCULATOR = Calculator(
    "adnd.attack",
    AttackInputs,
    calculate,
    roll=roll,
    refs=(
        Rule.ATTACK_ROLL,
        Rule.THAC0,
        Rule.RANGE,
        Rule.COVER,
        Rule.FROM_BEHIND,
        Rule.ATTACK_MODIFIERS,
        Rule.COVERING,
        Rule.PARRY,
        Rule.CHARGE,
        Rule.SPRINT,
    ),
)
