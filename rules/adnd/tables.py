"""Every number of the game, gathered in one frozen value that a site can override."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from rules.adnd.equipment import ARMOUR, WEAPONS, Armour, Weapon
from rules.adnd.foes import FOES, Foe
from rules.adnd.rulings import Switches as Switches
from rules.game_rules import Positions


class Numbers(NamedTuple):
    """The numbers of the rules that stand in no table."""

    round_minutes: int = 1
    rounds_per_turn: int = 10
    free_actions: int = 1
    initiative_die: int = 10
    attack_die: int = 20
    automatic_hit: int = 20
    automatic_miss: int = 1
    # Feet covered in a round for each point of Move.
    half_move_feet: int = 5
    full_move_feet: int = 10
    sprint_feet: int = 20
    charge_factor: float = 1.5
    charge_bonus: int = 2
    covering_bonus: int = 2
    from_behind_bonus: int = 2
    # A higher AC is a worse one, so these two are added.
    charge_ac_penalty: int = 1
    sprint_ac_penalty: int = 1
    parry_level_divisor: int = 2
    parry_warrior_bonus: int = 1
    moving_fire_divisor: int = 2
    damage_multiplier: int = 2
    least_damage: int = 1
    unarmoured_ac: int = 10
    # The levels from which a warrior has 3/2 and 2 attacks a round.
    three_halves_level: int = 7
    two_attacks_level: int = 13


class Modifier(NamedTuple):
    """What a circumstance adds to the attack roll."""

    attack: int
    automatic: bool = False  # the attack hits with no roll


class Cover(NamedTuple):
    """What hiding this share of the target adds: behind something solid, or merely from sight."""

    cover: int
    concealment: int


class Thac0(NamedTuple):
    """The THAC0 of each class at one level."""

    warrior: int
    priest: int
    rogue: int
    wizard: int


class Action(NamedTuple):
    """Whether the action goes with no, half and full movement."""

    still: bool = False
    half: bool = False
    full: bool = False


CLASSES = ("warrior", "priest", "rogue", "wizard")

ACTIONS = {
    "melee": Action(still=True, half=True),
    "missile": Action(still=True, half=True),
    "unarmed": Action(still=True, half=True),
    "covering": Action(still=True, half=True),
    "spell": Action(still=True),
    "magic_item": Action(still=True),
    "parry": Action(still=True),
    "withdrawal": Action(half=True),
    "charge": Action(half=True, full=True),
    "move": Action(full=True),
    "flight": Action(full=True),
    "sprint": Action(full=True),
}

RANGE = {"short": Modifier(0), "medium": Modifier(-2), "long": Modifier(-5)}

ATTACK_MODIFIERS = {
    "higher_ground": Modifier(1),
    "surprised": Modifier(1),
    "off_balance": Modifier(2),
    "stunned_or_prone": Modifier(4),
    "invisible": Modifier(-4),
    "sleeping_or_held": Modifier(0, automatic=True),
}

# By the percentage of the target that is hidden.
COVER = {
    "25": Cover(-2, -1),
    "50": Cover(-4, -2),
    "75": Cover(-7, -3),
    "90": Cover(-10, -4),
}

# By level.
THAC0 = {
    "1": Thac0(20, 20, 20, 20),
    "2": Thac0(19, 20, 20, 20),
    "3": Thac0(18, 20, 19, 20),
    "4": Thac0(17, 18, 19, 19),
    "5": Thac0(16, 18, 18, 19),
    "6": Thac0(15, 18, 18, 19),
    "7": Thac0(14, 16, 17, 18),
    "8": Thac0(13, 16, 17, 18),
    "9": Thac0(12, 16, 16, 18),
    "10": Thac0(11, 14, 16, 17),
    "11": Thac0(10, 14, 15, 17),
    "12": Thac0(9, 14, 15, 17),
    "13": Thac0(8, 12, 14, 16),
    "14": Thac0(7, 12, 14, 16),
    "15": Thac0(6, 12, 13, 16),
    "16": Thac0(5, 10, 13, 15),
    "17": Thac0(4, 10, 12, 15),
    "18": Thac0(3, 10, 12, 15),
    "19": Thac0(2, 8, 11, 14),
    "20": Thac0(1, 8, 11, 14),
}


class Rules(NamedTuple):
    """Every figure and switch of the game."""

    numbers: Numbers = Numbers()
    rulings: Positions = Switches()
    actions: Mapping[str, Action] = MappingProxyType(ACTIONS)
    thac0: Mapping[str, Thac0] = MappingProxyType(THAC0)
    range: Mapping[str, Modifier] = MappingProxyType(RANGE)
    cover: Mapping[str, Cover] = MappingProxyType(COVER)
    attack_modifiers: Mapping[str, Modifier] = MappingProxyType(ATTACK_MODIFIERS)
    weapons: Mapping[str, Weapon] = MappingProxyType(WEAPONS)
    armour: Mapping[str, Armour] = MappingProxyType(ARMOUR)
    foes: Mapping[str, Foe] = MappingProxyType(FOES)


RULES = Rules()
