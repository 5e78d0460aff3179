"""The table of foes. Its own rows are made-up samples, and stored encounters hold their ids."""

from typing import NamedTuple

from rules.wording import Message, Phrase


class Foe(NamedTuple):
    """KÉ, TÉ, VÉ and CÉ are without weapon and shield. The first weapon is in hand."""

    fp: int
    ep: int
    ke: int
    te: int
    ve: int
    ce: int = 0
    weapon_skill: int = 0
    weapons: tuple[str, ...] = ()
    armour: str | None = None
    sfe: int | None = None  # In place of the armour's.
    shield: str | None = None

    # An attack that is in no table of weapons, such as a bite.
    attack: Phrase | None = None
    damage: str | None = None
    attack_size: int = 1
    segments: int = 10

    size: str = "human"
    speed: int = 12
    battle_experience: int = 0
    riding: int = 0
    skill_attacks: int = 0
    two_weapon_skill: bool = False
    shield_skill: bool = False
    magic_skill: int = 0
    spell_dice: str | None = None
    casting_segments: int = 1
    usually_casts: bool = False


_BITE, _TRUNK = Message("encounters.attacks.bite"), Message("encounters.attacks.trunk")

# The weakest first.
FOES = {
    "goblin": Foe(14, 7, 18, 28, 86, 25, 6, ("hunting_crossbow", "knife")),
    "wolf": Foe(16, 8, 28, 45, 92, 0, 6, attack=_BITE, damage="1k6", size="dog"),
    "bandit": Foe(20, 10, 14, 32, 82, 10, 6, ("short_sword",), "leather"),
    "poacher": Foe(18, 9, 16, 26, 82, 34, 7, ("short_bow", "knife")),
    "orc": Foe(24, 10, 14, 40, 82, 10, 8, ("battle_axe",), "leather"),
    "guard": Foe(26, 11, 14, 38, 86, 10, 8, ("spear", "short_sword"), "chain_shirt"),
    "mercenary": Foe(34, 12, 16, 48, 92, 10, 11, ("long_sword",), "brigandine"),
    "bandit_chief": Foe(38, 12, 20, 54, 100, 20, 13, ("sabre", "dagger"), "chain_shirt"),
    "troll": Foe(
        70, 24, 8, 70, 95, 0, 8, sfe=2, attack=_TRUNK, damage="3k6", attack_size=5, size="giant"
    ),
    "black_knight": Foe(56, 15, 18, 68, 108, 0, 16, ("bastard_sword",), "half_plate"),
}
