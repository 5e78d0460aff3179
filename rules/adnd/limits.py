"""The figures with which the rules of AD&D still work."""

from collections.abc import Iterator

from rules.adnd.fields import DamageDice
from rules.adnd.tables import CLASSES, Rules
from rules.errors import BadValueError
from rules.game import NUMBERS
from rules.game.limits import Breach, Limits, Words, foe_attacks, plain_dice, rising

_RANGED = ("rate_of_fire", "short", "medium", "long")
_DAMAGE_TYPES = frozenset("SPB")


def _damage(text: str) -> str:
    return plain_dice(text).written("d")


def _weapon_damage(text: str) -> str:
    return DamageDice().parse(_damage(text), None).written("d")


def _damage_type(text: str) -> str:
    initials = [part.strip() for part in text.upper().split("/")]
    if not _DAMAGE_TYPES.issuperset(initials):
        raise BadValueError("Write S, P or B (slashing, piercing, bludgeoning), or such as P/S.")
    return "/".join(initials)


def _breaches(rules: Rules) -> Iterator[Breach]:
    numbers = rules.numbers
    yield from rising(NUMBERS, numbers, "half_move_feet", "full_move_feet", "sprint_feet")
    if not numbers.automatic_miss < numbers.automatic_hit <= numbers.attack_die:
        cells = [f"{NUMBERS}.{name}" for name in ("attack_die", "automatic_hit", "automatic_miss")]
        message = (
            f"automatic_hit is {numbers.automatic_hit}, but must be above automatic_miss "
            f"({numbers.automatic_miss}) and at most attack_die ({numbers.attack_die})."
        )
        yield Breach(cells, message)
    for name, weapon in rules.weapons.items():
        lacking = [cell for cell in _RANGED if getattr(weapon, cell) is None]
        if lacking and (len(lacking) < len(_RANGED) or not weapon.melee):
            message = f"A weapon that is shot or thrown also needs {', '.join(lacking)}."
            yield Breach([f"weapons.{name}"], message)
        else:
            yield from rising(f"weapons.{name}", weapon, *_RANGED[1:])
    for name in rules.foes:
        yield from _unfit_foe(name, rules)


def _unfit_foe(name: str, rules: Rules) -> Iterator[Breach]:
    foe, row = rules.foes[name], f"foes.{name}"
    yield from foe_attacks(name, foe.weapons, foe.attack, foe.damage)
    if not (foe.weapons or foe.attack or foe.damage):
        yield Breach([row], f"'{name}' needs weapons, or the damage of an attack of its own.")
    if foe.thac0 is None and not foe.character_class:
        yield Breach([row], f"'{name}' needs a thac0, or a character_class and a level.")
    elif foe.thac0 is None and str(foe.level) not in rules.thac0:
        message = f"The table thac0 has no level {foe.level}, so '{name}' needs its own thac0."
        yield Breach([f"{row}.level", row], message)


LIMITS = Limits(
    closed=("actions", "range"),
    fixed=("range.automatic",),
    numbered=("thac0",),
    views={"melee_weapons": ("weapons", {}), "ranged_weapons": ("weapons", {"melee": False})},
    borrowed={
        "armour": {"unarmoured_ac": "adnd.sheet.unarmoured"},
        "attack_modifiers": {
            f"{name}_bonus": f"adnd.step.{name}" for name in ("charge", "covering", "from_behind")
        },
    },
    headings={
        "foes.hp": "adnd.fight.field.full_hp",
        "foes.move": "adnd.fight.field.move",
        "foes.shield_bonus": "adnd.fight.field.shield_bonus",
        "foes.character_class": "adnd.characters.field.character_class",
        "foes.spell_dice": "fight.spell.field.dice",
        **{f"foes.{cell}": f"adnd.field.{cell}" for cell in ("thac0", "attacks", "bonus")},
        "weapons.damage_type": "adnd.column.type",
        **{f"thac0.{name}": f"adnd.classes.{name}" for name in CLASSES},
    },
    ranges={
        "foes.hp": (1, 10_000),
        "foes.ac": (-30, 30),
        "foes.thac0": (-50, 500),
        "foes.bonus": (-100, 100),
        "foes.attacks": (0.5, 20),
        "foes.shield_bonus": (0, 20),
        "foes.move": (0, 1000),
        "foes.*": (0, 100),
        "numbers.*_die": (2, 100),
        "numbers.*_divisor": (1, 100),
        "numbers.*_feet": (1, 1000),
        "numbers.charge_factor": (1, 10),
        "numbers.damage_multiplier": (1, 10),
        "numbers.unarmoured_ac": (-30, 30),
        "numbers.round*": (1, 100),
        "numbers.*": (0, 100),
        "armour.ac": (-30, 30),
        "weapons.speed": (0, 100),
        "weapons.rate_of_fire": (0.1, 20),
        "weapons.*": (1, 1000),
    },
    words={
        "foes.weapons": Words("weapons"),
        "foes.armour": Words("armour"),
        "foes.character_class": Words("classes", CLASSES),
        "foes.size": Words("sizes", ("small_medium", "large")),
    },
    readers={
        "weapons.damage_type": _damage_type,
        "weapons.damage_*": _weapon_damage,
        **dict.fromkeys(("foes.damage", "foes.spell_dice"), _damage),
    },
    breaches=_breaches,
)
