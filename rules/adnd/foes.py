"""The table of foes. Its own rows are made-up samples, and stored encounters hold their ids."""

from typing import NamedTuple

from rules.wording import Message, Phrase


class Foe(NamedTuple):
    """The first weapon is in hand."""

    hp: int
    character_class: str | None = None
    level: int = 1
    weapons: tuple[str, ...] = ()
    armour: str | None = None
    shield_bonus: int = 0
    ac: int | None = None  # In place of what armour and shield give.
    thac0: int | None = None  # In place of what class and level give.
    attacks: float | None = None  # Likewise, in melee.
    bonus: int = 0  # To the damage of all but missile weapons.

    # An attack that is in no table of weapons, such as a bite.
    attack: Phrase | None = None
    damage: str | None = None
    speed: int = 3

    move: float = 12
    size: str = "small_medium"
    spell_dice: str | None = None


_BITE, _TRUNK = Message("encounters.attacks.bite"), Message("encounters.attacks.trunk")

# The weakest first.
FOES = {
    "goblin": Foe(5, "warrior", 1, ("short_sword",), "leather"),
    "poacher": Foe(5, "rogue", 1, ("short_bow", "knife"), "padded"),
    "bandit": Foe(6, "warrior", 1, ("club", "dagger"), "leather"),
    "orc": Foe(8, "warrior", 2, ("battle_axe",), "scale_mail"),
    "guard": Foe(11, "warrior", 2, ("spear", "short_sword"), "ring_mail"),
    "wolf": Foe(12, "warrior", 2, ac=7, attack=_BITE, damage="1d6", move=18),
    "mercenary": Foe(18, "warrior", 3, ("long_sword", "light_crossbow"), "chain_mail"),
    "bandit_chief": Foe(25, "warrior", 4, ("scimitar", "dagger"), "studded_leather"),
    "troll": Foe(
        36, "warrior", 6, ac=5, bonus=2, attack=_TRUNK, damage="2d6", speed=9, size="large"
    ),
    "black_knight": Foe(44, "warrior", 6, ("two_handed_sword",), "plate_mail"),
}
