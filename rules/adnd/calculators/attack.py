"""What to roll for a hit, in melee or at range, against a known or a secret AC."""

from rules.adnd import attack as hitting
from rules.adnd import explain, fields
from rules.adnd.attack import MELEE, Attack, Defence
from rules.adnd.damage import polearm_doubling
from rules.adnd.equipment import WEAPONS, Weapon
from rules.adnd.refs import Rule
from rules.adnd.tables import CLASSES, Rules
from rules.calculator import Calculator, roll_missing
from rules.errors import InputError
from rules.fields import Choice, Choices, Flag, Inputs, Integer, Number, Preset, Roll
from rules.fields.base import Looks
from rules.pictures import Band, Curve, OutcomeBar, Series
from rules.result import Lead, Line, Note, Result
from rules.wording import Message

MEASURED = "measured"
_FARTHEST = 1000
_SAMPLE_BOW = WEAPONS["short_bow"]
_WHEN_MEASURED = {"range": (MEASURED,)}
_SITUATION: Looks = {"fold": "situation", "role": "circumstance"}
_TARGET: Looks = {"fold": "target", "shown_when": {"secret_ac": (False,)}}
_PARRYING: Looks = {
    "fold": "target",
    "shown_when": {"target_action": ("parry",), "secret_ac": (False,)},
}


def _reach_of(weapon: Weapon) -> dict[str, object]:
    if weapon.rate_of_fire is None:
        return {"range": MELEE}
    ranges = {"short_range": weapon.short, "medium_range": weapon.medium, "long_range": weapon.long}
    # A weapon that can also be thrown is held until the player says otherwise.
    return {**ranges, "range": MELEE if weapon.melee else MEASURED}


def _yards_field(start: int | None) -> Integer:
    return Integer(0, _FARTHEST, step=10, start=start, shown_when=_WHEN_MEASURED)


class AttackInputs(Inputs):
    thac0 = fields.thac0_field(start=16, shown_when={"attacker_class": ("none",)})
    ac = fields.optional_ac_field(
        start=5, required=True, shown_when={"armour_ac": (False,), "secret_ac": (False,)}
    )
    modifier = fields.modifier_field()
    roll = Roll(lambda rules: rules.numbers.attack_die)
    range = Choice(
        lambda rules: (MELEE, *rules.range, MEASURED), labels="adnd.range", role="circumstance"
    )
    distance = Number(0, _FARTHEST, step=10, shown_when=_WHEN_MEASURED, role="circumstance")
    weapon = fields.weapon_preset(_reach_of)
    short_range = _yards_field(_SAMPLE_BOW.short)
    medium_range = _yards_field(_SAMPLE_BOW.medium)
    long_range = _yards_field(_SAMPLE_BOW.long)
    secret_ac = Flag()

    charging = Flag(**_SITUATION)
    from_behind = Flag(**_SITUATION)
    covering = Flag(**_SITUATION)
    situations = Choices(
        lambda rules: rules.attack_modifiers,
        labels="adnd.attack_modifiers",
        hint=lambda row: row.attack,
        **_SITUATION,
    )
    cover = Choice(lambda rules: ("none", *rules.cover), labels="adnd.cover", **_SITUATION)
    only_concealed = Flag(**_SITUATION)
    polearm = Choice(
        ("by_table", "yes", "no"), labels="adnd.polearm", fold="situation", belongs_to=("weapon",)
    )

    target_action = Choice(
        hitting.TARGET_ACTIONS, labels="adnd.target_actions", **_TARGET | {"role": "circumstance"}
    )
    target_level = Integer(0, 100, **_PARRYING)
    target_warrior = Flag(**_PARRYING)
    target_dex_bonus = Integer(-20, 20, **_TARGET)
    target_shield_bonus = Integer(0, 20, **_TARGET)
    armour = Preset(
        lambda rules: {name: {"armour_ac": row.ac} for name, row in rules.armour.items()},
        labels="adnd.armour",
        **_TARGET,
    )
    armour_ac = fields.optional_ac_field(**_TARGET)

    attacker_class = Choice(("none", *CLASSES), labels="adnd.classes", fold="class")
    level = Integer(1, 100, fold="class", shown_when={"attacker_class": CLASSES})


def calculate(inputs: AttackInputs, rules: Rules) -> Result:
    attack = _attack(inputs, rules)
    if inputs.secret_ac:
        defence = Defence(ac=0)
        result = explain.against_secret_ac(attack, inputs.roll, rules)
    else:
        defence = _defence(inputs)
        result = _against_known_ac(inputs, attack, defence, rules)
    looked_up = []
    if inputs.attacker_class != "none":
        looked_up.append(Line(Message("adnd.attack.thac0", thac0=attack.thac0), "thac0"))
    if inputs.range == MEASURED:
        band = Message("adnd.step.range", band=Message(f"adnd.range.{attack.range}"))
        looked_up.append(Line(band, "range"))
    missed = result.outputs.get("hit") is False
    remarks = Result(
        {"thac0": attack.thac0, "range": attack.range},
        facts=looked_up,
        notes=_notes(inputs, attack, defence, rules),
        rulings=hitting.attack_rulings(attack, defence),
        leads=[] if missed else _leads(inputs, attack, defence, rules),
    )
    return result.plus(remarks)


def _attack(inputs: AttackInputs, rules: Rules) -> Attack:
    if inputs.charging and inputs.covering:
        raise InputError("covering", Message("adnd.error.charging_and_covering"))
    thac0 = inputs.thac0
    if inputs.attacker_class != "none":
        thac0 = fields.class_thac0(inputs.attacker_class, inputs.level, rules)
    return Attack(
        thac0=thac0,
        modifier=inputs.modifier,
        range=_band(inputs),
        charging=inputs.charging,
        covering=inputs.covering,
        from_behind=inputs.from_behind,
        situations=inputs.situations,
        cover=None if inputs.cover == "none" else inputs.cover,
        only_concealed=inputs.only_concealed,
    )


def _band(inputs: AttackInputs) -> str:
    if inputs.range == MELEE and inputs.covering:
        return "short"  # the only range at which a spot can be covered
    if inputs.range != MEASURED:
        return inputs.range
    if not inputs.long_range:
        raise InputError("long_range", Message("adnd.error.no_ranges"))
    if inputs.medium_range < inputs.short_range:
        raise InputError("medium_range", Message("adnd.error.ranges_not_rising"))
    if inputs.long_range < inputs.medium_range:
        raise InputError("long_range", Message("adnd.error.ranges_not_rising"))
    band = hitting.range_band(**_ranges(inputs), yards=inputs.distance)
    if band is None:
        raise InputError("distance", Message("adnd.error.out_of_range", long=inputs.long_range))
    return band


def _ranges(inputs: AttackInputs) -> dict[str, int]:
    return {"short": inputs.short_range, "medium": inputs.medium_range, "long": inputs.long_range}


def _defence(inputs: AttackInputs) -> Defence:
    ac, bonuses = inputs.ac or 0, (inputs.target_dex_bonus, inputs.target_shield_bonus)
    if inputs.ac is None and inputs.armour_ac is not None:
        ac = hitting.worn_ac(inputs.armour_ac, *bonuses)
    return Defence(ac, inputs.target_action, inputs.target_level, inputs.target_warrior, *bonuses)


def _against_known_ac(
    inputs: AttackInputs, attack: Attack, defence: Defence, rules: Rules
) -> Result:
    odds, sides = hitting.prospect(rules, attack, defence), rules.numbers.attack_die
    outputs: dict[str, object] = {
        "target_ac": odds.target_ac.total,
        "total_modifier": odds.bonus.total,
        "needed_roll": odds.needed_roll,
        "hit_chance": odds.hit_chance,
    }
    needed, chance = explain.odds_lines(odds, rules)
    headline = [Line(needed.text, "needed_roll"), Line(chance.text, "hit_chance")]
    if inputs.roll is not None:
        outputs["hit"] = hit = odds.hits(inputs.roll)
        headline.insert(0, explain.verdict_line(inputs.roll, hit))
    bands = [
        Band(Message("adnd.attack.band_miss"), 1, min(odds.needed_roll - 1, sides), "bad"),
        Band(Message("adnd.attack.band_hit"), odds.needed_roll, sides, "good"),
    ]
    bar = OutcomeBar(Message("adnd.attack.bar", sides=sides), bands, inputs.roll)
    is_measured = inputs.range == MEASURED
    return Result(
        outputs,
        headline,
        facts=[Line(Message("adnd.attack.target_ac", ac=odds.target_ac.total), "target_ac")],
        sums=explain.attack_sums(attack, odds, rules),
        pictures=[bar, _by_distance(inputs, attack, defence, rules)] if is_measured else [bar],
    )


def _by_distance(inputs: AttackInputs, attack: Attack, defence: Defence, rules: Rules) -> Curve:
    points, nearest = [], 0
    for band, farthest in _ranges(inputs).items():
        chance = hitting.prospect(rules, attack._replace(range=band), defence).hit_chance
        points += [(nearest, chance), (farthest, chance)]
        nearest = farthest
    series = Series(Message("adnd.attack.band_hit"), points)
    return Curve(Message("adnd.attack.curve"), [series], Message("adnd.yards"), inputs.distance)


def _notes(inputs: AttackInputs, attack: Attack, defence: Defence, rules: Rules) -> list[Note]:
    measured = inputs.range == MEASURED
    weapon = rules.weapons[inputs.weapon] if inputs.weapon else None
    parries_in_vain = defence.action == "parry" and not hitting.parries(attack, defence)
    cases = [
        (attack.earns_charge_bonus, "charging", Rule.CHARGE),
        (attack.charging and not attack.is_melee, "charge_needs_melee", Rule.CHARGE),
        (defence.action == "charge" and attack.is_melee, "receiving", Rule.CHARGE),
        (attack.earns_covering_bonus, "covering", Rule.COVERING),
        (attack.covering and not attack.earns_covering_bonus, "covering_too_far", Rule.COVERING),
        (attack.cover and attack.is_melee, "cover_in_melee", Rule.COVER),
        (parries_in_vain, "no_parry", Rule.PARRY),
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
    filled = {"weapon": inputs.weapon or "", **(fields.damage_dice_of(weapon) if weapon else {})}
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
    roll=roll_missing,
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
