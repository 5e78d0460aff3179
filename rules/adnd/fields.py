"""The fields that the calculators and the fight share, and the presets that fill a form."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Unpack

from rules.adnd.equipment import Weapon
from rules.adnd.tables import Rules, Thac0
from rules.dice.notation import Dice
from rules.errors import BadValueError, InputError
from rules.fields import Choice, DiceField, Integer, Number, OptionalInteger, Preset
from rules.fields.base import Looks
from rules.fields.numbers import Ranged, read_integer, read_number
from rules.game_rules import GameRules
from rules.wording import Message

_MOST_ATTACKS = 20
_WORST_AC = 30

thac0_field = partial(Integer, -50, 500)
ac_field = partial(Integer, -_WORST_AC, _WORST_AC)
optional_ac_field = partial(OptionalInteger, -_WORST_AC, _WORST_AC)
modifier_field = partial(Integer, -100, 100)
target_size_field = partial(Choice, ("small_medium", "large"), labels="adnd.sizes")


class Rate(Number):
    """Attacks or shots a round, which may be typed as the books print them: 3/2."""

    def __init__(self, *, default: int = 1, **looks: Unpack[Looks]) -> None:
        super().__init__(0, _MOST_ATTACKS, default=default, **looks)

    def parse(self, raw: object, rules: GameRules | None) -> float:
        if isinstance(raw, str) and raw.count("/") == 1:
            attacks, rounds = (read_integer(part, 1, _MOST_ATTACKS) for part in raw.split("/"))
            raw = attacks / rounds
        return read_number(raw, self.lowest, self.highest)


class OptionalRate(Ranged[float | None]):
    whole = False
    default = None

    def __init__(self, **looks: Unpack[Looks]) -> None:
        super().__init__(0, _MOST_ATTACKS, **looks)

    def parse(self, raw: object, rules: GameRules | None) -> float:
        return Rate().parse(raw, rules)


class DamageDice(DiceField):
    def __init__(self, **looks: Unpack[Looks]) -> None:
        super().__init__(plain=True, **looks)

    def parse(self, raw: object, rules: GameRules | None) -> Dice:
        dice = super().parse(raw, rules)
        if any(pool.number < 0 for pool in dice.pools):
            raise BadValueError(Message("adnd.error.subtracted_dice"))
        return dice


def weapon_group(name: str, rules: Rules) -> Message:
    weapon = rules.weapons[name]
    held = "polearm" if weapon.polearm else "thrown" if weapon.rate_of_fire else "melee"
    return Message(f"adnd.weapon_groups.{held if weapon.melee else 'missile'}")


def weapon_preset(
    fills: Callable[[Weapon], Mapping[str, object] | None], **looks: Unpack[Looks]
) -> Preset:
    """A picker of the weapons for which `fills` gives any values."""

    def presets(rules: Rules) -> dict[str, Mapping[str, object]]:
        offered = {name: fills(weapon) for name, weapon in rules.weapons.items()}
        return {name: values for name, values in offered.items() if values is not None}

    return Preset(presets, labels="adnd.weapons", groups=weapon_group, **looks)


def damage_dice_of(weapon: Weapon) -> dict[str, object]:
    return {"dice": weapon.damage_small_medium, "dice_large": weapon.damage_large}


def dice_for_size(size: str, dice: Dice | None, dice_large: Dice | None, path: str = "") -> Dice:
    """Dice that are given only once serve for both sizes."""
    chosen = dice_large or dice if size == "large" else dice
    if chosen is None:
        field = "dice_large" if size == "large" else "dice"
        raise InputError(path + field, Message("adnd.error.no_dice"))
    return chosen


def class_thac0(character_class: str, level: int, rules: Rules, path: str = "level") -> int:
    if str(level) not in rules.thac0:
        raise InputError(path, Message("adnd.error.no_such_level", level=level))
    return dict(zip(Thac0._fields, rules.thac0[str(level)], strict=True))[character_class]
