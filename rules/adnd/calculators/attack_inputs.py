"""The attack calculator's form, and how it is read as an attack on a target."""

from rules.adnd.attack import MELEE, TARGET_ACTIONS, Attack, Defence, range_band, worn_ac
from rules.adnd.equipment import WEAPONS, Weapon
from rules.adnd.fields import (
    class_thac0,
    modifier_field,
    optional_ac_field,
    thac0_field,
    weapon_preset,
)
from rules.adnd.tables import CLASSES, Rules
from rules.errors import InputError
from rules.fields import Choice, Choices, Flag, Inputs, Integer, Number, Preset, Roll
from rules.wording import Message

MEASURED = "measured"
_FARTHEST = 1000
_SAMPLE_BOW = WEAPONS["short_bow"]
_WHEN_MEASURED = {"range": (MEASURED,)}
_WHEN_AC_KNOWN = {"secret_ac": (False,)}
_WHEN_PARRYING: dict[str, tuple[str | bool, ...]] = {"target_action": ("parry",), **_WHEN_AC_KNOWN}


def _reach_of(weapon: Weapon) -> dict[str, object]:
    if weapon.rate_of_fire is None:
        return {"range": MELEE}
    ranges = {"short_range": weapon.short, "medium_range": weapon.medium, "long_range": weapon.long}
    # A weapon that can also be thrown is held until the player says otherwise.
    return {**ranges, "range": MELEE if weapon.melee else MEASURED}


def _yards_field(start: int | None) -> Integer:
    return Integer(0, _FARTHEST, step=10, start=start, shown_when=_WHEN_MEASURED)


class AttackInputs(Inputs):
    thac0 = thac0_field(start=16, shown_when={"attacker_class": ("none",)})
    ac = optional_ac_field(
        start=5, required=True, shown_when={"armour_ac": (False,), **_WHEN_AC_KNOWN}
    )
    modifier = modifier_field()
    roll = Roll(lambda rules: rules.numbers.attack_die)
    range = Choice(
        lambda rules: (MELEE, *rules.range, MEASURED), labels="adnd.range", role="circumstance"
    )
    distance = Number(0, _FARTHEST, step=10, shown_when=_WHEN_MEASURED, role="circumstance")
    weapon = weapon_preset(_reach_of)
    short_range = _yards_field(_SAMPLE_BOW.short)
    medium_range = _yards_field(_SAMPLE_BOW.medium)
    long_range = _yards_field(_SAMPLE_BOW.long)
    secret_ac = Flag()

    charging = Flag(fold="situation", role="circumstance")
    from_behind = Flag(fold="situation", role="circumstance")
    covering = Flag(fold="situation", role="circumstance")
    situations = Choices(
        lambda rules: rules.attack_modifiers,
        labels="adnd.attack_modifiers",
        hint=lambda row: row.attack,
        fold="situation",
        role="circumstance",
    )
    cover = Choice(
        lambda rules: ("none", *rules.cover),
        labels="adnd.cover",
        fold="situation",
        role="circumstance",
    )
    only_concealed = Flag(fold="situation", role="circumstance")
    polearm = Choice(
        ("by_table", "yes", "no"), labels="adnd.polearm", fold="situation", belongs_to=("weapon",)
    )

    target_action = Choice(
        TARGET_ACTIONS,
        labels="adnd.target_actions",
        fold="target",
        shown_when=_WHEN_AC_KNOWN,
        role="circumstance",
    )
    target_level = Integer(0, 100, fold="target", shown_when=_WHEN_PARRYING)
    target_warrior = Flag(fold="target", shown_when=_WHEN_PARRYING)
    target_dex_bonus = Integer(-20, 20, fold="target", shown_when=_WHEN_AC_KNOWN)
    target_shield_bonus = Integer(0, 20, fold="target", shown_when=_WHEN_AC_KNOWN)
    armour = Preset(
        lambda rules: {name: {"armour_ac": row.ac} for name, row in rules.armour.items()},
        labels="adnd.armour",
        fold="target",
        shown_when=_WHEN_AC_KNOWN,
    )
    armour_ac = optional_ac_field(fold="target", shown_when=_WHEN_AC_KNOWN)

    attacker_class = Choice(("none", *CLASSES), labels="adnd.classes", fold="class")
    level = Integer(1, 100, fold="class", shown_when={"attacker_class": CLASSES})


def read_attack(inputs: AttackInputs, rules: Rules) -> Attack:
    if inputs.charging and inputs.covering:
        raise InputError("covering", Message("adnd.error.charging_and_covering"))
    return Attack(
        thac0=_thac0(inputs, rules),
        modifier=inputs.modifier,
        range=_band(inputs),
        charging=inputs.charging,
        covering=inputs.covering,
        from_behind=inputs.from_behind,
        situations=inputs.situations,
        cover=None if inputs.cover == "none" else inputs.cover,
        only_concealed=inputs.only_concealed,
    )


def read_defence(inputs: AttackInputs) -> Defence:
    return Defence(
        ac=_ac(inputs),
        action=inputs.target_action,
        level=inputs.target_level,
        warrior=inputs.target_warrior,
        dex_bonus=inputs.target_dex_bonus,
        shield_bonus=inputs.target_shield_bonus,
    )


def ranges_of(inputs: AttackInputs) -> dict[str, int]:
    return {"short": inputs.short_range, "medium": inputs.medium_range, "long": inputs.long_range}


def _ac(inputs: AttackInputs) -> int:
    if inputs.ac is not None or inputs.armour_ac is None:
        return inputs.ac or 0
    return worn_ac(inputs.armour_ac, inputs.target_dex_bonus, inputs.target_shield_bonus)


def _thac0(inputs: AttackInputs, rules: Rules) -> int:
    if inputs.attacker_class == "none":
        return inputs.thac0
    return class_thac0(inputs.attacker_class, inputs.level, rules)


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
    band = range_band(inputs.short_range, inputs.medium_range, inputs.long_range, inputs.distance)
    if band is None:
        raise InputError("distance", Message("adnd.error.out_of_range", long=inputs.long_range))
    return band
